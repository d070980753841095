//! Long inputs: what is printed where they are read in parts, and the memory that they take.

use crate::{command, run};

const S_BRANCH: u32 = 0xbfa0_0000;
const S_ENDPGM: u32 = 0xbfb0_0000;

/// An object for gfx1100 whose code is cut into functions `f0`, `f1`, … of `size` bytes each.
fn object(code: &[u32], size: usize) -> Vec<u8> {
    object_with_labels(code, size, size)
}

/// The same with a symbol every `step` bytes. Those within a function are local labels.
fn object_with_labels(code: &[u32], size: usize, step: usize) -> Vec<u8> {
    object_with_names(code, size, step, |index| format!("f{index}"))
}

fn object_with_names(code: &[u32], size: usize, step: usize, name: fn(usize) -> String) -> Vec<u8> {
    let text: Vec<u8> = code.iter().flat_map(|dword| dword.to_le_bytes()).collect();
    let (mut names, mut symbols) = (vec![0], vec![0; 24]);
    for (index, offset) in (0..text.len()).step_by(step).enumerate() {
        symbols.extend((names.len() as u32).to_le_bytes());
        // A global function or a label, in the first section.
        symbols.extend([if offset % size == 0 { 0x12 } else { 0 }, 0, 1, 0]);
        symbols.extend([offset as u64, size as u64].map(u64::to_le_bytes).as_flattened());
        names.extend(name(index).bytes().chain([0]));
    }
    let (mut file, mut headers) = (vec![0; 64], vec![0; 64]);
    for (kind, flags, link, bytes) in [(1, 6, 0, text), (2, 0, 3, symbols), (3, 0, 0, names)] {
        let entry_size = if kind == 2 { 24 } else { 0 };
        let (offset, size) = (file.len() as u64, bytes.len() as u64);
        let fields = [kind << 32, flags, 0, offset, size, link, 1, entry_size];
        headers.extend(fields.map(u64::to_le_bytes).as_flattened());
        file.extend(bytes);
    }
    let headers_at = file.len() as u64;
    file[..24].copy_from_slice(b"\x7fELF\x02\x01\x01\x40\x03\0\0\0\0\0\0\0\x01\0\xe0\0\x01\0\0\0");
    file[40..48].copy_from_slice(&headers_at.to_le_bytes());
    file[48..64].copy_from_slice(&[0x41, 0, 0, 0, 64, 0, 0, 0, 0, 0, 64, 0, 4, 0, 3, 0]);
    [file, headers].concat()
}

fn branch(dwords: i16) -> u32 {
    S_BRANCH | u32::from(dwords.cast_unsigned())
}

#[test]
fn thousands_of_functions_list_as_one_input() {
    // Each has 32 bytes, and branches as far back and as far on as it can.
    const COUNT: usize = 15_000;
    let mut function = [S_ENDPGM; 8];
    (function[0], function[1]) = (branch(i16::MIN), branch(i16::MAX));
    let file = object(&function.repeat(COUNT), 32);
    let listing = run("", &file);
    assert_eq!((listing.status, listing.stderr.lines().count()), (0, 1), "{}", listing.stderr);
    let functions: Vec<&str> = listing.stdout.split("\n\n").collect();
    assert_eq!(functions.len(), COUNT);
    for (index, text) in functions.into_iter().enumerate() {
        let lines: Vec<&str> = text.lines().collect();
        assert_eq!((lines[0], lines.len()), (&format!("f{index}:")[..], 9));
        for (line, other) in [(lines[1], index.wrapping_sub(4096)), (lines[2], index + 4096)] {
            let name = match other {
                ..COUNT => format!("f{other}+0x4"),
                _ => format!("{:#x}", (other as isize * 32 + 4) as i64),
            };
            let name = if line == lines[1] { name + " (-32768 dwords)" } else { name };
            assert_eq!(line.split_once("; -> ").map(|halves| halves.1), Some(&name[..]));
        }
    }

    let moved = run("--json --address 1000 --skip 200000", &file);
    let addresses = moved.stdout.lines().map(|line| line.split('"').nth(3).unwrap().to_owned());
    let expected = (200_000..32 * COUNT).step_by(4).map(|at| format!("{:#x}", 0x1000 + at));
    assert!(addresses.eq(expected));
    assert_eq!(run("--detect", &file).stdout.matches("rank").count(), 1);
}

#[test]
fn each_function_is_listed_once_with_its_whole_size() {
    let code = [S_ENDPGM; 160_000];
    // The last has functions whose labels go on far past the end of a part.
    for (size, step) in [(32, 32), (160, 32), (320_000, 32)] {
        let file = object_with_labels(&code, size, step);
        let record: serde_json::Value =
            serde_json::from_str(&run("--list --json", &file).stdout).unwrap();
        let function = |offset: usize| {
            let (name, address) = (format!("f{}", offset / step), format!("{offset:#x}"));
            serde_json::json!({ "name": name, "address": address, "size": size, "kernel": false })
        };
        let expected: Vec<_> = (0..4 * code.len()).step_by(size).map(function).collect();
        assert!(record["functions"].as_array() == Some(&expected), "functions of {size} bytes");
        assert_eq!(run("--list", &file).stdout.lines().count(), 1 + expected.len());
    }
}

#[test]
fn a_huge_table_of_symbols_is_read_in_the_order_of_the_code() {
    // So many are merged from batches. The first half of the table is in order, and the rest not.
    const COUNT: usize = 600_000;
    let mut file = object(&vec![S_ENDPGM; COUNT], 4);
    let table = file[64 + 4 * COUNT + 24..].as_chunks_mut::<24>().0;
    table[COUNT / 2..COUNT].reverse();
    let list = run("--list", &file).stdout;
    let names = list.lines().skip(1).map(|line| line.rsplit(' ').next().unwrap());
    assert!(names.eq((0..COUNT).map(|index| format!("f{index}"))));
}

#[test]
fn every_target_in_a_long_function_has_one_label() {
    let offsets = (0..150_000_u32).map(|index| (index.wrapping_mul(0x9e37_79b9) >> 16) as i16);
    let offsets: Vec<i16> = offsets.collect();
    let targets = (1..).zip(&offsets).map(|(next, &offset)| 4 * (next + i64::from(offset)));
    let targets: std::collections::BTreeSet<i64> = targets.collect();
    let code: Vec<u32> = offsets.into_iter().map(branch).collect();
    let listing = run("", object(&code, 4 * code.len())).stdout;
    let labels = listing.lines().filter(|line| line.starts_with(".L"));
    assert!(labels.eq(targets.range(1..4 * code.len() as i64).map(|at| format!(".L{at:x}:"))));
}

/// How far the command's resident memory rises above the size of its input, in MiB.
#[cfg(target_os = "linux")]
fn excess_memory(arguments: &str, input: &[u8]) -> usize {
    use std::io::Read;
    let mut child = command(arguments, input).stderr(std::process::Stdio::null()).spawn().unwrap();
    let (mut stdout, mut buffer) = (child.stdout.take().unwrap(), vec![0; 1 << 16]);
    // It cannot end while its pipe is full, so the figure is known to within a few buffers of output.
    let mut peak = None;
    while stdout.read(&mut buffer).unwrap() > 0 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
        let kib = line.map(|line| line.trim_end_matches("kB").trim().parse::<usize>().unwrap());
        peak = peak.max(kib);
    }
    assert!(child.wait().unwrap().success());
    (1024 * peak.unwrap()).saturating_sub(input.len()) >> 20
}

#[test]
#[cfg(target_os = "linux")]
fn memory_stays_within_32_mib_of_the_inputs_size() {
    let functions = object(&[S_ENDPGM; 8].repeat(150_000), 32);
    let one_function = object_with_labels(&[S_ENDPGM; 8].repeat(200_000), 32 * 200_000, 32);
    let labels: String = (0..400_000).map(|index| format!("label{index}:\n")).collect();
    let labels = (labels + "s_endpgm").into_bytes();
    let paste = b"bfb00000 bfb00000 bfb00000 bfb00000\n".repeat(200_000);
    let bytes = b"0 0 176 191\n".repeat(1 << 20);
    for (arguments, input) in [
        ("", &functions),
        ("--json", &functions),
        ("--list", &functions),
        ("--list --json", &functions),
        ("--symbol f0", &one_function),
        ("--assemble --mcpu gfx1100", &labels),
        ("-show-encoding -mcpu=gfx1100", &labels),
        ("--mcpu gfx1100", &paste),
        ("-disassemble -show-encoding -mcpu=gfx1100", &bytes),
    ] {
        let excess = excess_memory(arguments, input);
        assert!(excess < 32, "{excess} MiB with {arguments:?}");
    }
}

#[test]
fn the_output_is_the_same_on_any_number_of_threads() {
    // A literal and a load with no wait, so that pieces are cut beside long instructions and there are findings.
    let mut function =
        [0x7e00_02ff, 0x4049_0fdb, 0xf400_0000, 0xf800_0000, 0xbe81_0000, branch(-6)].repeat(20);
    function.push(S_ENDPGM);
    let code = function.repeat(500);
    let (short, long) = (
        object(&code, 4 * function.len()),
        object_with_labels(&code, 4 * code.len(), 4 * function.len()),
    );
    let raw: Vec<u8> = code.iter().flat_map(|dword| dword.to_le_bytes()).collect();
    for (arguments, input) in [
        ("", &short),
        ("", &long),
        ("--mcpu gfx1100", &raw),
        ("--json", &short),
        ("--json", &long),
        ("--explain --skip 232320", &short),
        ("--check", &short),
        ("--check --json", &short),
        ("--stats", &short),
    ] {
        let [alone, shared] = ["1", "7"].map(|threads| {
            let output =
                command(arguments, input).env("RAYON_NUM_THREADS", threads).output().unwrap();
            (output.status.code(), output.stdout)
        });
        assert!(alone == shared && alone.1.len() > 50_000, "{arguments:?}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_long_name_that_many_branches_go_to_is_not_held_for_each() {
    // Each branch goes to the start of the function, and so repeats its name.
    let code: Vec<u32> = (0..60_000)
        .map(|index| if index < 2000 { branch(-1 - index as i16) } else { S_ENDPGM })
        .collect();
    let file = object_with_names(&code, 4 * code.len(), 4 * code.len(), |_| "n".repeat(50_000));
    assert!(excess_memory("", &file) < 32);
    assert_eq!(run("", &file).stdout.matches(&"n".repeat(50_000)).count(), 2001);
}
