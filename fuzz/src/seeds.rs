//! Seeds from the tests' own fixtures and golden vectors.
//!
//! A target calls its function here as it starts, which is before libFuzzer reads the corpus.

use crate::Settings;
use gfxlens_decoder::Target;
use std::fs;
use std::path::Path;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

pub fn decoder() {
    let seed = |(settings, hex, _): (Settings, String, String)| {
        let byte = |at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap();
        settings.before(&(0..hex.len()).step_by(2).map(byte).collect::<Vec<_>>())
    };
    write("decoder", golden_vectors().into_iter().map(seed));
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
    write("assembler", lines.chain(programs));
}

pub fn container() {
    let files = files("input/tests/fixtures", &["hsaco", "o", "so", "hipfb", "offload"]);
    write("container", files.iter().map(|(_, file)| Settings::default().before(file)));
}

pub fn paste() {
    let settings = Settings::of(Target::parse("gfx1100", "").unwrap().0);
    let layouts = fs::read_to_string(format!("{ROOT}/crates/input/tests/layouts.txt")).unwrap();
    let texts = layouts.split("\n=== ").filter_map(|case| case.split_once('\n'));
    write("paste", texts.map(|(_, text)| settings.before(text.as_bytes())));
}

pub fn link() {
    let links = fs::read_to_string(format!("{ROOT}/src/link/tests/links.txt")).unwrap();
    write("link", links.lines().map(Vec::from));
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
