//! The command line.

use crate::status::{Failure, Status};
use crate::terminal;
use clap::{CommandFactory, Parser};
use gfxlens_decoder::{Cpu, Target};
use std::ffi::OsString;
use std::path::PathBuf;

const LLVM_MC: &str = "Options of llvm-mc (with one dash or two, as are --mcpu and --mattr)";

const EXAMPLES: &str = "  echo 060a0501 bfb00000 | gfxlens --mcpu gfx1201
  echo 0x01,0x05,0x0a,0x06 | gfxlens --mcpu gfx1200 --explain
  gfxlens code.bin --mcpu gfx1030 --mattr +wavefrontsize64 --json
  gfxlens -triple=amdgcn -mcpu=gfx1200 -disassemble -show-encoding < test.txt";

const EXIT_STATUS: &str = "  0  the input was read, even if some words are not instructions
  1  --strict found fault, or with -disassemble, a [ … ] block did not decode
  2  bad usage, or input that could not be read, in whole or in part";

/// Disassembles AMD GPU machine code as LLVM does, and explains every bit.
#[derive(Debug, Parser)]
#[command(name = "gfxlens", version, args_override_self = true)]
#[command(override_usage = "gfxlens [FILE] --mcpu <CPU> [OPTIONS]")]
pub struct Args {
    /// Hex text (bytes, dwords or unbroken hex) or raw code; none or - is standard input
    pub file: Option<PathBuf>,

    /// The GPU that the code is for, such as gfx1201, fiji or gfx90a:xnack+
    #[arg(long, value_name = "CPU")]
    mcpu: Option<String>,

    /// Attributes to switch on or off, such as +wavefrontsize64,-real-true16
    #[arg(long, value_name = "+A,-B", allow_hyphen_values = true)]
    mattr: Vec<String>,

    /// Show the fields of each instruction
    #[arg(long)]
    pub explain: bool,

    /// Print one JSON object per instruction, one a line
    #[arg(long)]
    pub json: bool,

    /// Treat every line as a separate input
    #[arg(long)]
    pub each_line: bool,

    /// Exit with 1 if a word does not decode or the input draws a warning
    #[arg(long)]
    pub strict: bool,

    /// Read and print exactly as llvm-mc does
    #[arg(long, help_heading = LLVM_MC)]
    disassemble: bool,

    /// With -disassemble, print each instruction's canonical bytes
    #[arg(long, help_heading = LLVM_MC)]
    pub show_encoding: bool,

    /// Accepted if its architecture is amdgcn
    #[arg(long, help_heading = LLVM_MC, value_parser = amdgcn_only)]
    triple: Option<String>,

    /// Accepted if it is amdgcn
    #[arg(long, help_heading = LLVM_MC, value_parser = amdgcn_only)]
    arch: Option<String>,
}

/// What the run does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Prints a listing or JSON.
    Decode,
    /// Stands in for `llvm-mc -disassemble`.
    LlvmMc,
}

impl Args {
    /// Parses the process's arguments, or prints help or an error and gives the exit status.
    pub fn from_command_line() -> Result<Args, Status> {
        let command = Args::command().after_help(after_help());
        let arguments = with_two_dashes(std::env::args_os(), &command);
        let matches = command.try_get_matches_from(arguments);
        matches.and_then(|matches| clap::FromArgMatches::from_arg_matches(&matches)).map_err(|e| {
            if e.use_stderr() {
                // clap would echo a bad argument as it is.
                e.to_string().lines().for_each(|line| terminal::say(format_args!("{line}")));
                Status::BadUsageOrInput
            } else {
                // Help into a closed pipe is no failure.
                let _ = e.print();
                Status::Success
            }
        })
    }

    pub fn mode(&self) -> Result<Mode, Failure> {
        if self.show_encoding && !self.disassemble && !self.json {
            let message = "-show-encoding alone asks to assemble, which is not available; \
                           add -disassemble to decode";
            return Err(Failure::Refused(message.into()));
        }
        let is_llvm_mc = self.disassemble && !self.json && !self.explain;
        Ok(if is_llvm_mc { Mode::LlvmMc } else { Mode::Decode })
    }

    /// The target, after warning of any attributes that have no effect.
    pub fn target(&self) -> Result<Target, Failure> {
        let Some(mcpu) = self.mcpu.as_deref().filter(|name| !name.is_empty()) else {
            let message = "say which GPU the code is for, as in `--mcpu gfx1201`; \
                           `gfxlens --help` lists them";
            return Err(Failure::Refused(message.into()));
        };
        let (target, warnings) = Target::parse(mcpu, &self.mattr.join(","))
            .map_err(|error| Failure::Refused(error.to_string()))?;
        for warning in warnings {
            terminal::say(format_args!("gfxlens: warning: {warning}"));
        }
        Ok(target)
    }
}

fn amdgcn_only(triple: &str) -> Result<String, &'static str> {
    match triple.split('-').next() {
        Some("amdgcn") => Ok(triple.into()),
        _ => Err("gfxlens decodes amdgcn only"),
    }
}

/// Respells llvm-mc's `-mcpu=x` as `--mcpu=x`, for every long option.
fn with_two_dashes(
    arguments: impl Iterator<Item = OsString>,
    command: &clap::Command,
) -> Vec<OsString> {
    let names = command.get_arguments().filter_map(clap::Arg::get_long);
    let names: Vec<&str> = names.chain(["help", "version"]).collect();
    let mut only_files_follow = false;
    let respell = |argument: OsString| {
        only_files_follow |= argument == "--";
        let option = argument.to_str().and_then(|text| text.strip_prefix('-'));
        match option.filter(|option| names.contains(&option.split('=').next().unwrap_or(option))) {
            Some(option) if !only_files_follow => format!("--{option}").into(),
            _ => argument,
        }
    };
    arguments.map(respell).collect()
}

fn after_help() -> String {
    let cpus: Vec<Cpu> = Cpu::all().collect();
    let width = cpus.iter().map(|cpu| cpu.family().len()).max().unwrap_or_default();
    let mut families = String::new();
    for family in cpus.chunk_by(|a, b| a.family() == b.family()) {
        let names: Vec<&str> = family.iter().map(|cpu| cpu.name()).collect();
        families += &format!("  {:width$}  {}\n", family[0].family(), names.join(" "));
        let aliases: Vec<&str> = family.iter().flat_map(|cpu| cpu.aliases()).copied().collect();
        if !aliases.is_empty() {
            families += &format!("  {:width$}  {}\n", "", aliases.join(" "));
        }
    }
    let heading = |text: &str| {
        let style = *clap::builder::Styles::default().get_header();
        format!("{style}{text}:{style:#}")
    };
    let [cpus, examples, status] = ["CPUs", "Examples", "Exit status"].map(heading);
    format!("{cpus}\n{families}\n{examples}\n{EXAMPLES}\n\n{status}\n{EXIT_STATUS}")
}
