//! The command refuses what is past a limit without first taking it all in.

#![cfg(target_os = "linux")]

use crate::{Run, finish, run};
use std::process::Command;

/// Runs a shell's command line, in which `$0` is gfxlens, with this much address space.
fn within(mebibytes: usize, line: &str) -> Run {
    let script = format!("ulimit -v {} && {line}", mebibytes << 10);
    finish(Command::new("sh").args(["-c", &script, env!("CARGO_BIN_EXE_gfxlens")]))
}

#[test]
fn endless_text_is_refused() {
    for mode in ["", "--each-line", "--assemble", "-disassemble", "--detect"] {
        let run = within(300, &format!("yes 0x00 | \"$0\" --mcpu gfx1200 {mode}"));
        assert!(run.status == 2 && run.stderr.contains("the limit of 64 MiB"), "{mode}: {run:?}");
    }
}

#[test]
fn a_file_past_its_limit_is_refused_without_being_read() {
    for (start, size, limit) in [(b' ', 1 << 30, "64 MiB"), (0, 3 << 30, "2 GiB")] {
        // Past its start the file is a hole, which takes no room on the disk.
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, [start; 8192]).unwrap();
        file.as_file().set_len(size).unwrap();
        let run = within(300, &format!("\"$0\" --mcpu gfx1200 '{}'", file.path().display()));
        assert!(
            run.status == 2 && run.stderr.contains(&format!("the limit of {limit}")),
            "{run:?}"
        );
    }
}

#[test]
fn a_warning_echoes_only_a_part_of_a_long_line() {
    let bytes = "0x00,0x00,0x80,0xbf,".repeat(1000);
    let run = run("-mcpu=gfx1200 -disassemble", format!("{bytes}0xff,0xff,0xff,0xff,{bytes}"));
    assert_eq!(run.stderr.lines().map(str::len).max(), Some(1000), "{}", run.stderr);
}
