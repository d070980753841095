//! Seeds from the tests' own fixtures and golden vectors.
//!
//! A target calls its function here as it starts, which is before libFuzzer reads the corpus.

use crate::Settings;
use gfxlens_decoder::Target;
use std::fs;
use std::ops::Range;
use std::path::Path;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

const MACROS: [&str; 4] = [
    ".macro m a:req, b=2, c:vararg\nl\\@: s_nop \\a\\()\\b\n.ifb \\c\n.exitm\n.endif\nm \\c\n.endm\nm 1, b=3\n.purgem m\n",
    ".irp r, 1, 2\n.irpc c, 01\nv_mov_b32 v\\r, \\c\n.endr\n.endr\n",
    ".set i, 0\n.rept 3\n.if i == 1\ns_nop i\n.elseif i\n.ifdef j\n.endif\n.else\n.ifc a, b\n.error \"no\"\n.endif\n.endif\ni = i + 1\n.endr\n",
    ".altmacro\n.macro n x\nv_mov_b32 v\\x, 0\n.endm\nn %(1+2)\nn <3>\n.noaltmacro\n",
];
const KERNEL: &str = "k: s_load_dword s0, s[0:1], 8\ns_endpgm\n.amdhsa_kernel k\n.amdhsa_next_free_vgpr 1\n\
                      .amdhsa_next_free_sgpr 2\n.amdhsa_user_sgpr_kernarg_segment_ptr 1\n.end_amdhsa_kernel\n";
const OBJECT: &[u8] = include_bytes!("../../crates/input/tests/fixtures/names.hsaco");

pub fn decoder() {
    write("decoder", golden_code());
}

pub fn assembler() {
    let vectors = golden_vectors();
    let lines = vectors.iter().map(|(settings, _, text)| settings.before(text.as_bytes()));
    let mut programs = Vec::new();
    for folder in ["programs", "fixtures", "mutated"] {
        for (name, text) in files(&format!("input/tests/{folder}"), &["s"]) {
            let target = Target::parse(&name, "").or_else(|_| Target::parse("gfx1100", ""));
            let settings = Settings::of(target.unwrap().0);
            let lines: Vec<&[u8]> = text.split_inclusive(|&byte| byte == b'\n').collect();
            programs.extend(lines.chunks(20).map(|lines| settings.before(&lines.concat())));
        }
    }
    programs.extend(MACROS.map(|text| Settings::default().before(text.as_bytes())));
    write("assembler", lines.chain(programs));
}

pub fn container() {
    let files =
        files("input/tests/fixtures", &["hsaco", "o", "so", "hipfb", "offload", "a", "dll", "obj"]);
    write("container", files.iter().map(|(_, file)| Settings::default().before(file)));
}

pub fn paste() {
    let settings = Settings::of(Target::parse("gfx1100", "").unwrap().0);
    let layouts = fs::read_to_string(format!("{ROOT}/crates/input/tests/layouts.txt")).unwrap();
    let texts = layouts.split("\n=== ").filter_map(|case| case.split_once('\n'));
    write("paste", texts.map(|(_, text)| settings.before(text.as_bytes())));
}

/// Single instructions, and pieces of compiled programs with so many bytes.
pub fn code(target: &str, size: usize) {
    let mut seeds: Vec<Vec<u8>> = golden_code().step_by(8).collect();
    for (cpu, code) in files("input/tests/programs", &["bin"]) {
        let settings = Settings::of(Target::parse(&cpu, "").unwrap().0);
        seeds.extend(code.chunks(size).map(|piece| settings.before(piece)));
    }
    write(target, seeds.into_iter());
}

pub fn dump() {
    let seeds = files("dump/tests/fixtures", &["txt"]).into_iter().flat_map(|(_, text)| {
        [("gfx90a", 0), ("gfx90a", 1 << 5), ("gfx1030", 0), ("gfx1200", 0)].map(|(cpu, choices)| {
            Settings { choices, ..Settings::of(Target::parse(cpu, "").unwrap().0) }.before(&text)
        })
    });
    write("dump", seeds);
}

pub fn metadata() {
    let program =
        fs::read_to_string(format!("{ROOT}/crates/input/tests/fixtures/names.s")).unwrap();
    let yaml =
        &program[program.find("---").unwrap()..program.find(".end_amdgpu_metadata").unwrap()];
    let yaml = yaml.replace("_ZN5image5scaleIfEEvPT_S1_", "k");
    let settings = Settings::of(Target::parse("gfx900", "").unwrap().0);
    write(
        "metadata",
        [yaml.as_bytes(), &OBJECT[note()]].map(|each| settings.before(each)).into_iter(),
    );
}

pub fn assembly_with_metadata(yaml: &str) -> String {
    format!("{KERNEL}.amdgpu_metadata\n{yaml}\n.end_amdgpu_metadata\n")
}

/// As much of it as fits takes the place of the fixture's own.
pub fn object_with_metadata(metadata: &[u8]) -> Vec<u8> {
    let mut object = OBJECT.to_vec();
    object[note()].iter_mut().zip(metadata).for_each(|(old, new)| *old = *new);
    object
}

/// Where the fixture has its metadata, which follows the note's size, type and owner.
fn note() -> Range<usize> {
    let owner = OBJECT.windows(8).position(|bytes| bytes == b"AMDGPU\0\0").unwrap();
    let size = u32::from_le_bytes(*OBJECT[owner - 8..].first_chunk().unwrap());
    owner + 8..owner + 8 + size as usize
}

pub fn link() {
    let links = fs::read_to_string(format!("{ROOT}/src/link/tests/links.txt")).unwrap();
    write("link", links.lines().map(Vec::from));
}

fn golden_code() -> impl Iterator<Item = Vec<u8>> {
    let vectors = golden_vectors().into_iter();
    vectors.map(|(settings, hex, _)| settings.before(&const_hex::decode(hex).unwrap()))
}

/// The first target, the hex and the text of each.
fn golden_vectors() -> Vec<(Settings, String, String)> {
    let (mut vectors, mut settings) = (Vec::new(), Settings::default());
    for (_, file) in files("decoder/tests/golden", &["tsv"]) {
        for line in str::from_utf8(&file).unwrap().lines().filter(|line| !line.starts_with('#')) {
            if let Some(names) = line.strip_prefix("@ ") {
                let name = names.split(' ').next().unwrap();
                let (cpu, attributes) = name.split_once(':').unwrap_or((name, ""));
                settings = Settings::of(Target::parse(cpu, attributes).unwrap().0);
            } else if let [hex, text, ..] = line.split('\t').collect::<Vec<_>>()[..] {
                vectors.push((settings, hex.into(), text.into()));
            }
        }
    }
    vectors
}

/// The stems and contents of some files in a folder under `crates`, in order.
fn files(folder: &str, extensions: &[&str]) -> Vec<(String, Vec<u8>)> {
    let entries = fs::read_dir(format!("{ROOT}/crates/{folder}")).unwrap();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| extensions.iter().any(|&wanted| path.extension() == Some(wanted.as_ref())));
    paths.sort();
    let stem = |path: &Path| path.file_stem().unwrap().display().to_string();
    paths.iter().map(|path| (stem(path), fs::read(path).unwrap())).collect()
}

fn write(target: &str, seeds: impl Iterator<Item = Vec<u8>>) {
    let corpus = format!("{ROOT}/fuzz/corpus/{target}");
    fs::create_dir_all(&corpus).unwrap();
    for (index, seed) in seeds.enumerate() {
        fs::write(format!("{corpus}/seed-{index}"), seed).unwrap();
    }
}
