//! The built command, run as a user runs it.

mod assembly;
mod choices;
mod completions;
mod escapes;
mod explain;
mod files;
mod json;
mod limits;
mod listing;
mod llvm_mc;
#[cfg(unix)]
mod progress;
mod scale;
mod targets;
mod usage;

use std::io::{Seek, Write};
use std::process::{Command, Stdio};

/// What a run printed, and its exit status.
#[derive(Debug, PartialEq)]
struct Run {
    stdout: String,
    stderr: String,
    status: i32,
}

/// The command with `arguments`, split at spaces, and `input` on standard input.
fn command(arguments: &str, input: impl AsRef<[u8]>) -> Command {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input.as_ref()).unwrap();
    file.rewind().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_gfxlens"));
    command.args(arguments.split_whitespace()).env_remove("CLICOLOR_FORCE");
    command.stdin(file).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn finish(command: &mut Command) -> Run {
    let output = command.output().unwrap();
    Run {
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
        status: output.status.code().unwrap(),
    }
}

fn run(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    finish(&mut command(arguments, input))
}
