//! The built command, run as a user runs it.

mod annotations;
mod assembly;
mod check;
mod choices;
mod completions;
mod diff;
mod escapes;
mod explain;
mod files;
mod hangs;
mod json;
mod limits;
mod links;
mod listing;
mod llvm_mc;
mod llvm_mc_assembly;
#[cfg(unix)]
mod opcodes;
mod progress;
mod refusals;
mod running;
mod scale;
mod stats;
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

/// Standard output and standard error together, as under `2>&1`.
fn merged_output(arguments: &str, input: &str) -> String {
    let mut file = tempfile::tempfile().unwrap();
    let [stdout, stderr] = [(); 2].map(|()| file.try_clone().unwrap());
    command(arguments, input).stdout(stdout).stderr(stderr).status().unwrap();
    file.rewind().unwrap();
    std::io::read_to_string(file).unwrap()
}

fn run(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    finish(&mut command(arguments, input))
}
