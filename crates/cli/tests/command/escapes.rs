//! Whatever a user's text holds, it reaches the terminal as text, in every mode and on both streams.

use crate::{Run, command, finish, run};
use serde_json::Value;

/// Escapes of seven and eight bits, other controls, and what breaks a line or turns it around.
const HOSTILE: [char; 14] = [
    '\x1b', '\u{9b}', '\x07', '\x08', '\x7f', '\r', '\u{85}', '\u{61c}', '\u{200e}', '\u{200f}',
    '\u{2028}', '\u{202e}', '\u{2066}', '\u{2069}',
];

/// It stands beside the hostile characters, to show that a test reached the place that prints them.
const WITNESS: &str = "Qz";

const MODES: [&str; 14] = [
    "",
    "--explain",
    "--json",
    "--json --explain",
    "--each-line",
    "--each-line --json",
    "--detect",
    "--detect --json",
    "--list",
    "--list --json",
    "--assemble",
    "--assemble --json",
    "-show-encoding",
    "-disassemble",
];

/// Gives whether the witness was printed.
#[track_caller]
fn is_shown_safely(run: &Run) -> bool {
    let output = [&run.stdout[..], &run.stderr].concat();
    assert!(!output.contains(HOSTILE) && run.status <= 2, "{run:?}");
    output.contains(WITNESS)
}

#[track_caller]
fn assert_safe_in_every_mode(run: impl Fn(&str) -> Run) {
    let shown = MODES.map(|mode| is_shown_safely(&run(&format!("--mcpu gfx1100 {mode}"))));
    assert!(shown.contains(&true), "no mode printed the text");
}

/// A carriage return would end the line.
fn within_a_line() -> String {
    HOSTILE.iter().filter(|&&c| c != '\r').collect::<String>() + WITNESS
}

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../input/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// The file with every `name` in it overwritten by `c` and the witness.
fn renamed(mut file: Vec<u8>, name: &str, c: char) -> Vec<u8> {
    let mut new = format!("{c}{WITNESS}").into_bytes();
    assert!(new.len() <= name.len());
    new.resize(name.len(), b'_');
    while let Some(at) = file.windows(name.len()).position(|bytes| bytes == name.as_bytes()) {
        file[at..at + name.len()].copy_from_slice(&new);
    }
    file
}

#[test]
fn in_a_paste() {
    let padding = "060a0501 060a0501\n".repeat(20);
    for text in [
        "060a0501 060a0501 060a0501 @",
        "255 # @",
        "0000000000001000 <a@>:\n  s_branch 65535 // 000000001000: BFA0FFFF",
        "# RUN: llvm-mc -mcpu=gfx1100 -mattr=+a@\n0x01,0x05,0x0a,0x06 @",
    ] {
        let text = format!("{}\n{padding}", text.replace('@', &within_a_line()));
        assert_safe_in_every_mode(|arguments| run(arguments, &text));
    }
}

#[test]
fn in_assembly() {
    for text in
        ["\"@\": s_branch \"@\"", "s_mov_b32 s0, \"@\"", "s_nop @", "@ v0", ".a@", "s_oops ; @"]
    {
        let text = format!("{}\n{}", text.replace('@', &within_a_line()), "s_nop 0\n".repeat(30));
        assert_safe_in_every_mode(|arguments| run(arguments, &text));
    }
}

#[test]
fn in_the_names_of_symbols_sections_and_bundles() {
    // In the first, a section's name ends in a symbol's. In the last, a section's name is an id.
    let names = [
        ("sections.o", "first"),
        ("gfx1100.hsaco", "saxpy"),
        ("plain.hipfb", "hipv4"),
        ("bitcode.o", "amdgcn-amd"),
    ];
    for (file, name) in names {
        for c in HOSTILE {
            let file = renamed(fixture(file), name, c);
            is_shown_safely(&run("--list", &file));
            is_shown_safely(&run("--list --json", &file));
            if matches!(c, '\x1b' | '\u{9b}' | '\u{202e}') {
                assert_safe_in_every_mode(|arguments| run(arguments, &file));
            }
        }
    }
}

#[test]
fn json_still_gives_the_name_as_it_is() {
    for c in HOSTILE {
        let run = run("--list --json", renamed(fixture("sections.o"), "first", c));
        let record: Value = serde_json::from_str(run.stdout.lines().next().unwrap()).unwrap();
        let name = record["functions"][0]["name"].as_str().unwrap();
        assert!(name.starts_with(&format!("{c}{WITNESS}")), "{run:?}");
    }
}

#[cfg(unix)]
#[test]
fn in_the_name_of_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(String::from_iter(HOSTILE) + WITNESS);
    assert_safe_in_every_mode(|arguments| finish(command(arguments, "").arg(&path)));
    for contents in
        [b"060a0501 060a0501 oops".to_vec(), b"s_nop oops".to_vec(), fixture("bitcode.o")]
    {
        std::fs::write(&path, contents).unwrap();
        assert_safe_in_every_mode(|arguments| finish(command(arguments, "").arg(&path)));
    }
}

#[test]
fn in_an_argument() {
    let options = "-- --mcpu= --mcpu=gfx1100: --mattr= --arch= --triple= --symbol= --object= \
                   --byte-order= --address= --skip=";
    for option in options.split(' ') {
        for c in HOSTILE {
            let argument = format!("{option}{WITNESS}{c}a");
            let run = finish(command("", fixture("sections.o")).arg(argument));
            assert!(is_shown_safely(&run), "{option}: {run:?}");
        }
    }
}
