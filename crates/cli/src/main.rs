//! The `gfxlens` command.

mod args;
mod caret;
mod check;
mod completions;
mod contents;
mod dashes;
mod decode;
mod detect;
mod diff;
mod dump;
mod explain;
mod grid;
mod lanes;
mod link;
mod listing;
mod llvm_mc;
mod notes;
mod opcodes;
mod output;
mod parallel;
mod progress;
mod reader;
mod rules;
mod run;
mod source;
mod stats;
mod status;
mod steps;
mod structure;
mod terminal;

use args::{Args, Mode};
use gfxlens_decoder::Target;
use output::Output;
use source::Source;
use status::{Failure, Status};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Once;

fn main() -> ExitCode {
    let outcome = match Args::from_command_line() {
        Ok(args) => run(&args),
        Err(error) => print_usage(&error),
    };
    let status = outcome.unwrap_or_else(report);
    progress::stop();
    ExitCode::from(status as u8)
}

/// Prints the help or the version, or what is wrong with the arguments.
fn print_usage(error: &clap::Error) -> Result<Status, Failure> {
    if error.use_stderr() {
        // clap would echo a bad argument as it is.
        error.to_string().lines().for_each(|line| terminal::say(format_args!("{line}")));
        return Ok(Status::BadUsageOrInput);
    }
    error.print()?;
    Ok(Status::Success)
}

fn run(args: &Args) -> Result<Status, Failure> {
    let mode = args.mode()?;
    let target = args.target()?;
    let mut output = Output::new(&args.llvm_mc);
    let status = match &args.files[..] {
        [_, _, ..] if matches!(mode, Mode::LlvmMcAssemble | Mode::LlvmMcDisassemble) => {
            return Err(Failure::Refused(
                "in place of llvm-mc, gfxlens takes only one file".into(),
            ));
        }
        paths @ [_, _, ..] => {
            let mut status = Status::Success;
            for path in paths {
                status = status.max(match run_on(Some(path), mode, target, args, &mut output) {
                    // One file that cannot be read does not keep the others from being listed.
                    Err(refusal @ Failure::Refused(_)) => {
                        output.flush().map(|()| report(refusal))?
                    }
                    outcome => outcome?,
                });
            }
            status
        }
        paths => run_on(paths.first().map(PathBuf::as_path), mode, target, args, &mut output)?,
    };
    output.finish()?;
    Ok(status)
}

/// Does the work for one file, or for standard input. `target` is the one that the user chose.
fn run_on(
    path: Option<&Path>,
    mode: Mode,
    target: Option<Target>,
    args: &Args,
    output: &mut Output,
) -> Result<Status, Failure> {
    static PROGRESS: Once = Once::new();
    let read = |output: &mut Output| {
        let source = Source::read(path)?;
        PROGRESS.call_once(progress::start);
        if args.files.len() > 1 {
            output.start_file(&source.name, args.json)?;
        }
        Ok::<_, Failure>(source)
    };
    let needed_by = |option: &str, example: &str| {
        let message =
            format!("{option} needs the GPU, as in `{example}`; `gfxlens --help` lists them");
        target.ok_or(Failure::Refused(message))
    };
    match mode {
        Mode::Opcodes => opcodes::opcodes(needed_by("--opcodes", "--mcpu gfx1201")?, args, output),
        Mode::Link(site) => link::link(read(output)?, site, args, output),
        Mode::LlvmMcDisassemble => {
            let target = needed_by("-disassemble", "-mcpu=gfx1201")?;
            llvm_mc::disassemble(&read(output)?, target, args, output)
        }
        Mode::LlvmMcAssemble => llvm_mc::assemble(&read(output)?, target, args, output),
        Mode::Decode => {
            let source = read(output)?;
            structure::offer(&source, target);
            decode::decode(source, args, output)
        }
        Mode::As(kind) => structure::read_as(read(output)?, kind, target, args, output),
        Mode::Dump(dump) => dump::dump(path.map(|_| read(output)).transpose()?, dump, args, output),
        Mode::Check => check::check(read(output)?, args, output),
        Mode::Stats => stats::stats(read(output)?, args, output),
        Mode::Diff(new) => diff::diff(read(output)?, new, args, output),
        Mode::Lanes(format) => lanes::lanes(read(output)?, format, args, output),
        Mode::Run => run::run(read(output)?, args, output),
        Mode::Rule => rules::rules(read(output)?, args, output),
        Mode::EdgeCases(format) => rules::edge_cases(read(output)?, format, args, output),
        Mode::Detect => detect::detect(read(output)?, args, output),
        Mode::Completions(shell) => Ok(completions::print(shell, output)),
        Mode::List => contents::list(read(output)?, args, output),
    }
}

fn report(failure: Failure) -> Status {
    match failure {
        // The reader, such as `head`, has all that it wants.
        Failure::Output(error) if error.kind() == ErrorKind::BrokenPipe => return Status::Success,
        Failure::Output(error) => {
            terminal::say(format_args!("gfxlens: error: cannot write the output: {error}"));
        }
        Failure::Refused(message) => terminal::say(format_args!("gfxlens: error: {message}")),
    }
    Status::BadUsageOrInput
}
