//! The command line.

use crate::llvm_mc::LlvmMcOptions;
use crate::source::Source;
use crate::status::Failure;
use crate::{dashes, link, terminal};
use clap::{ArgGroup, CommandFactory, Parser, ValueEnum};
use clap_complete::Shell;
use gfxlens_decoder::{Cpu, StructureKind, Target};
use gfxlens_input::{ByteOrder, Options};
use std::path::{Path, PathBuf};

const READING: &str = "Choosing what is read";
const HANGS: &str = "Reading a hang";
const RUNNING: &str = "Seeing what the code does";

const NOT_WITH_ANALYSIS: [&str; 6] =
    ["list", "detect", "explain", "lines", "each_line", "disassemble"];

const EXAMPLES: &str = "  echo 060a0501 bfb00000 | gfxlens --mcpu gfx1201
  echo 0x01,0x05,0x0a,0x06 | gfxlens --mcpu gfx1200 --explain
  echo 'v_add_f32 v5, v1, v2' | gfxlens --assemble --mcpu gfx1200
  gfxlens kernels.hsaco --symbol saxpy
  gfxlens kernels.hsaco --lines
  gfxlens kernel.s --check
  gfxlens kernels.hsaco --stats
  gfxlens old.hsaco --diff new.hsaco
  echo 'v_mov_b32_dpp v0, v1 row_shr:1' | gfxlens --lanes --mcpu gfx1201
  echo 'v_add_f32 v0, v1, v2' | gfxlens --run --set v1=1.5 --set v2=0.5*lane
  echo 40001000 00107f12 00000400 00027fac | gfxlens --as buffer --mcpu gfx900
  gfxlens kernels.hsaco --dump hang.log
  gfxlens kernels.hsaco --symbol saxpy --link
  gfxlens --opcodes --mcpu gfx1201
  gfxlens libapp.so --list
  gfxlens hang.log --detect
  gfxlens code.bin --mcpu gfx1030 --mattr +wavefrontsize64 --json
  gfxlens -triple=amdgcn -mcpu=gfx1200 -disassemble -show-encoding < test.txt";

const EXIT_STATUS: &str = "  0  the input was read, even if some words are not instructions
  1  assembly has errors, --check or --strict found fault, --diff found a change, --dump found
     no PC in the code, or with -disassemble, a [ … ] block did not decode
  2  bad usage, or input that could not be read, in whole or in part";

/// Disassembles and assembles AMD GPU machine code as LLVM does, and explains every bit.
#[derive(Debug, Parser)]
#[command(name = "gfxlens", version, args_override_self = true)]
#[command(override_usage = "gfxlens [FILE]... [OPTIONS]")]
#[command(group(ArgGroup::new("valued").args(["lanes", "run", "edge_cases"])))]
pub struct Args {
    /// Pasted text, assembly, a code object, a bundle, a HIP program, a library or raw code; none or - is standard input
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,

    /// The GPU that the code is for, such as gfx1201, fiji or gfx90a:xnack+ [default: the one that
    /// the input names, or else a guess]
    #[arg(long, value_name = "CPU")]
    mcpu: Option<String>,

    /// Attributes to switch on or off, such as +wavefrontsize64,-real-true16
    #[arg(long, value_name = "+A,-B", allow_hyphen_values = true)]
    mattr: Vec<String>,

    /// Read the input as assembly, whatever it looks like
    #[arg(long, conflicts_with_all = ["list", "disassemble", "object", "byte_order"])]
    assemble: bool,

    /// Show the fields of each instruction
    #[arg(long)]
    pub explain: bool,

    /// Show the source line wherever it changes, from a code object's debug information
    #[arg(long, conflicts_with_all = ["list", "detect", "disassemble"])]
    pub lines: bool,

    /// Print one JSON object per instruction, one a line
    #[arg(long)]
    pub json: bool,

    /// Treat every line as a separate input
    #[arg(long)]
    pub each_line: bool,

    /// Exit with 1 if a word does not decode or the input draws a warning
    #[arg(long)]
    pub strict: bool,

    /// Rank the CPUs by how well the code fits them
    #[arg(long, conflicts_with_all = ["list", "explain"])]
    detect: bool,

    /// List the file's code objects and their functions
    #[arg(long, conflicts_with_all = ["each_line", "explain", "symbol", "address", "skip"])]
    list: bool,

    /// Find missing waits and hazards, and exit with 1 if there are any
    #[arg(long, group = "analysis", conflicts_with_all = NOT_WITH_ANALYSIS)]
    check: bool,

    /// Report each function's occupancy, registers, loops and instruction mix
    #[arg(long, group = "analysis", conflicts_with_all = NOT_WITH_ANALYSIS)]
    stats: bool,

    /// Compare FILE with a newer build, and exit with 1 if the code differs
    #[arg(long, value_name = "NEW", group = "analysis", conflicts_with_all = NOT_WITH_ANALYSIS)]
    diff: Option<PathBuf>,

    /// With --diff, take no notice of the numbers of registers
    #[arg(long, requires = "diff")]
    pub ignore_registers: bool,

    /// List the formats and opcodes of the GPU that --mcpu names
    #[arg(long, group = "analysis", conflicts_with_all = NOT_WITH_ANALYSIS)]
    #[arg(conflicts_with_all = ["files", "dump", "object", "symbol", "byte_order", "address", "skip"])]
    opcodes: bool,

    /// Print a link that opens the input in the playground at this address
    #[arg(long, value_name = "BASE_URL", num_args = 0..=1, default_missing_value = link::DEFAULT_SITE)]
    #[arg(value_parser = link::site, group = "analysis")]
    #[arg(conflicts_with_all = ["list", "detect", "explain", "each_line", "disassemble", "dump"])]
    link: Option<String>,

    /// Print the script with which a shell completes options and CPU names
    #[arg(long, value_name = "SHELL", exclusive = true)]
    completions: Option<Shell>,

    /// Show where each instruction's lanes, bytes and matrix elements go
    #[arg(long, value_name = "FORMAT", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "text", help_heading = RUNNING)]
    #[arg(group = "analysis", conflicts_with_all = NOT_WITH_ANALYSIS)]
    lanes: Option<LanesFormat>,

    /// Run a function on one wave, and show its registers
    #[arg(long, help_heading = RUNNING, group = "analysis", conflicts_with_all = NOT_WITH_ANALYSIS)]
    pub run: bool,

    /// Give a register a value, as in `v1=0x10`, `v1=1,2,3`, `v2=0.5*lane`, `s[0:1]=1.5` or `exec=0xff`
    #[arg(long, value_name = "REG=VALUE", help_heading = RUNNING, requires = "valued")]
    pub set: Vec<String>,

    /// With --run, stop after so many instructions [default: 100000]
    #[arg(long, value_name = "N", help_heading = RUNNING, requires = "run")]
    pub max_steps: Option<u64>,

    /// Show each instruction's exact rule, as pseudo-code
    #[arg(long, help_heading = RUNNING, group = "analysis", conflicts_with_all = NOT_WITH_ANALYSIS)]
    rule: bool,

    /// Run each instruction on NaNs, zeros, infinities, denormals, overflows and ties
    #[arg(long, value_name = "FORMAT", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "table", help_heading = RUNNING)]
    #[arg(group = "analysis", conflicts_with_all = NOT_WITH_ANALYSIS)]
    edge_cases: Option<EdgeCasesFormat>,

    /// Read the words as a descriptor or a register: buffer, image, sampler, dispatch, mode, status, trapsts, …
    #[arg(long = "as", value_name = "KIND", value_parser = structure_kind, help_heading = HANGS, group = "analysis")]
    #[arg(conflicts_with_all = ["list", "detect", "lines", "each_line", "disassemble", "assemble"])]
    #[arg(conflicts_with_all = ["object", "symbol", "byte_order", "address", "skip"])]
    kind: Option<StructureKind>,

    /// Find the waves of a hang dump in FILE, or without one in the dump's own code
    #[arg(long, value_name = "DUMP", help_heading = HANGS, conflicts_with_all = NOT_WITH_ANALYSIS)]
    #[arg(conflicts_with_all = ["check", "stats", "diff", "lanes", "rule", "edge_cases", "kind"])]
    dump: Option<PathBuf>,

    /// With --dump, the wave to look at or to run, by its name
    #[arg(long, value_name = "NAME", help_heading = HANGS, requires = "dump")]
    pub wave: Option<String>,

    /// The code object to open, by its number in --list or by its target
    #[arg(long, value_name = "N|TARGET", help_heading = READING, conflicts_with = "each_line")]
    pub object: Option<String>,

    /// The one function to show, by its symbol, its demangled name or a part of either
    #[arg(long, value_name = "NAME", help_heading = READING, conflicts_with = "each_line")]
    symbol: Option<String>,

    /// How groups of hex digits become bytes: memory, halfwords, dwords or qwords
    #[arg(long, value_name = "ORDER", help_heading = READING, value_parser = byte_order)]
    byte_order: Option<ByteOrder>,

    /// The address of the first byte, in hex
    #[arg(long, value_name = "HEX", help_heading = READING, value_parser = address)]
    address: Option<u64>,

    /// How many bytes to leave out at the start, in decimal or with 0x
    #[arg(long, value_name = "BYTES", help_heading = READING, value_parser = byte_count)]
    skip: Option<usize>,

    #[command(flatten)]
    pub llvm_mc: LlvmMcOptions,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum LanesFormat {
    Text,
    Csv,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum EdgeCasesFormat {
    Table,
    C,
}

/// What the run does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode<'a> {
    /// Prints a listing or JSON.
    Decode,
    /// Ranks the CPUs.
    Detect,
    /// Finds faults in the code.
    Check,
    /// Measures each function.
    Stats,
    /// Compares the input with this file.
    Diff(&'a Path),
    /// Shows lane maps and matrix layouts.
    Lanes(LanesFormat),
    /// Runs a function.
    Run,
    /// Shows each instruction's rule.
    Rule,
    /// Tries each instruction on awkward values.
    EdgeCases(EdgeCasesFormat),
    /// Reads words as a descriptor or a register.
    As(StructureKind),
    /// Finds the waves of this dump in the code.
    Dump(&'a Path),
    /// Lists a target's opcodes.
    Opcodes,
    /// Prints a link to the page at this address.
    Link(&'a str),
    /// Lists code objects and functions.
    List,
    /// Stands in for `llvm-mc -disassemble`.
    LlvmMcDisassemble,
    /// Stands in for llvm-mc's assembler.
    LlvmMcAssemble,
    /// Prints a script for a shell.
    Completions(Shell),
}

impl Args {
    /// Parses the process's arguments. A request for help or the version is an error too.
    pub fn from_command_line() -> Result<Args, clap::Error> {
        let command = Args::command().after_help(after_help());
        let arguments = dashes::respell(std::env::args_os(), &command);
        clap::FromArgMatches::from_arg_matches(&command.try_get_matches_from(arguments)?)
    }

    pub fn mode(&self) -> Result<Mode<'_>, Failure> {
        if let Some(shell) = self.completions {
            return Ok(Mode::Completions(shell));
        }
        if let Some(mode) = self.dump.as_deref().map(Mode::Dump).or(self.kind.map(Mode::As)) {
            return Ok(mode);
        }
        if let Some(mode) =
            self.link.as_deref().map(Mode::Link).or(self.opcodes.then_some(Mode::Opcodes))
        {
            return Ok(mode);
        }
        if self.check {
            return Ok(Mode::Check);
        }
        if self.stats {
            return Ok(Mode::Stats);
        }
        if let Some(new) = &self.diff {
            return Ok(Mode::Diff(new));
        }
        if self.json
            && (self.lanes == Some(LanesFormat::Csv) || self.edge_cases == Some(EdgeCasesFormat::C))
        {
            return Err(Failure::Refused("choose either --json or another format".into()));
        }
        if let Some(mode) = self.lanes.map(Mode::Lanes).or(self.edge_cases.map(Mode::EdgeCases)) {
            return Ok(mode);
        }
        if self.run || self.rule {
            return Ok(if self.run { Mode::Run } else { Mode::Rule });
        }
        if self.list || self.detect {
            return Ok(if self.list { Mode::List } else { Mode::Detect });
        }
        if self.json || self.explain || self.lines {
            return Ok(Mode::Decode);
        }
        if !self.llvm_mc.disassemble {
            let is_llvm_mc = self.llvm_mc.has_triple() || self.llvm_mc.show_encoding;
            if is_llvm_mc && self.symbol.is_some() {
                let message = "in place of llvm-mc, gfxlens prints all of a program, so it does not take --symbol";
                return Err(Failure::Refused(message.into()));
            }
            return Ok(if is_llvm_mc { Mode::LlvmMcAssemble } else { Mode::Decode });
        }
        let reading = [
            ("--object", self.object.is_some()),
            ("--symbol", self.symbol.is_some()),
            ("--byte-order", self.byte_order.is_some()),
            ("--address", self.address.is_some()),
            ("--skip", self.skip.is_some()),
        ];
        match reading.iter().find(|(_, is_given)| *is_given) {
            Some((name, _)) => Err(Failure::Refused(format!(
                "-disassemble reads its input as llvm-mc does, so it does not take {name}"
            ))),
            None => Ok(Mode::LlvmMcDisassemble),
        }
    }

    /// Whether the work is on whole functions, so that a file cannot be read in parts.
    pub fn analyses(&self) -> bool {
        let shows_effects =
            self.run || self.rule || self.lanes.is_some() || self.edge_cases.is_some();
        self.check
            || self.stats
            || self.diff.is_some()
            || self.dump.is_some()
            || self.link.is_some()
            || shows_effects
    }

    /// Whether the input is assembly by the user's word, rather than by its looks.
    pub fn assembles(&self) -> bool {
        let is_implied = self.llvm_mc.has_triple() || self.llvm_mc.show_encoding && !self.json;
        self.assemble || is_implied && !self.llvm_mc.disassemble
    }

    /// The user's choices, but for `--object`, which only the file can give a meaning.
    pub fn options(&self) -> Options {
        let mut options = Options::default().with_byte_order(self.byte_order);
        options.address = self.address;
        options.skip = self.skip;
        options.compact_labels = !self.analyses();
        options.source_lines = self.lines || self.dump.is_some();
        options.symbol = self.symbol.clone();
        let mcpu = self.mcpu.clone().filter(|name| !name.is_empty());
        options.mcpu = mcpu.or_else(|| Some(self.llvm_mc.cpu()?.name().into()));
        options.mattr = (!self.mattr.is_empty()).then(|| self.mattr.join(","));
        options
    }

    /// The same, with the folders in which `source` finds the files that it includes.
    pub fn options_for(&self, source: &Source) -> Options {
        let (mut options, given) = (self.options(), self.llvm_mc.include.iter().cloned());
        options.include_path =
            [PathBuf::new()].into_iter().chain(given).chain(source.folder.clone()).collect();
        options
    }

    /// Each item of each `--mattr`.
    pub fn attributes(&self) -> Vec<&str> {
        self.mattr.iter().flat_map(|list| list.split(',')).collect()
    }

    /// The target that `--mcpu` or the triple gives, with `--mattr`.
    pub fn target(&self) -> Result<Option<Target>, Failure> {
        self.options().mcpu.map(|mcpu| self.target_for(&mcpu)).transpose()
    }

    /// The CPU with `--mattr`, after warning of whatever has no effect.
    pub fn target_for(&self, mcpu: &str) -> Result<Target, Failure> {
        let mut attributes = self.attributes();
        attributes.retain(|attribute| !self.llvm_mc.is_id_setting(attribute));
        let (target, warnings) = Target::parse(mcpu, &attributes.join(","))?;
        for warning in warnings {
            terminal::say(format_args!("gfxlens: warning: {warning}"));
        }
        Ok(target)
    }
}

/// `le` and `be` are not taken, since people mean opposite things by them.
fn byte_order(name: &str) -> Result<ByteOrder, &'static str> {
    let name = name.to_ascii_lowercase();
    let name = if name == "bytes" { "memory" } else { &name };
    let order = ByteOrder::from_name(name).or_else(|| ByteOrder::from_name(&format!("{name}s")));
    order.ok_or("the orders are memory, halfwords, dwords and qwords")
}

fn structure_kind(name: &str) -> Result<StructureKind, String> {
    let all = || StructureKind::all().map(StructureKind::name).collect::<Vec<_>>().join(", ");
    StructureKind::from_name(name).ok_or_else(|| format!("the kinds are {}", all()))
}

fn address(text: &str) -> Result<u64, &'static str> {
    let digits = hex_digits(text).unwrap_or(text);
    u64::from_str_radix(digits, 16).map_err(|_| "an address has up to 16 hex digits, as in 0x1600")
}

fn byte_count(text: &str) -> Result<usize, &'static str> {
    let count = hex_digits(text).map_or_else(|| text.parse(), |hex| usize::from_str_radix(hex, 16));
    count.map_err(|_| "give a number of bytes, as in 256 or 0x100")
}

fn hex_digits(text: &str) -> Option<&str> {
    text.strip_prefix("0x").or_else(|| text.strip_prefix("0X"))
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
