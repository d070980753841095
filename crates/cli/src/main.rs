//! The `gfxlens` command.

mod args;
mod caret;
mod completions;
mod contents;
mod dashes;
mod decode;
mod detect;
mod explain;
mod listing;
mod llvm_mc;
mod notes;
mod output;
mod progress;
mod reader;
mod source;
mod status;
mod terminal;

use args::{Args, Mode};
use output::Output;
use source::Source;
use status::{Failure, Status};
use std::io::ErrorKind;
use std::process::ExitCode;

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
    let source = || Source::read(args.file.as_deref()).inspect(|_| progress::start());
    let mut output = Output::new(&args.llvm_mc);
    let status = match mode {
        Mode::LlvmMcDisassemble => {
            let message = "-disassemble needs the GPU, as in `-mcpu=gfx1201`; \
                           `gfxlens --help` lists them";
            let target = target.ok_or_else(|| Failure::Refused(message.into()))?;
            llvm_mc::disassemble(&source()?, target, args, &mut output)?
        }
        Mode::LlvmMcAssemble => llvm_mc::assemble(&source()?, target, args, &mut output)?,
        Mode::Decode => decode::decode(source()?, args, &mut output)?,
        Mode::Detect => detect::detect(source()?, args, &mut output)?,
        Mode::Completions(shell) => completions::print(shell, &mut output),
        Mode::List => contents::list(source()?, args, &mut output)?,
    };
    output.finish()?;
    Ok(status)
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
