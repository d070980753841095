//! `cargo xtask bench`: gfxlens and LLVM side by side, in CPU time.
//!
//! `tools` finds LLVM, `workload` compiles the code, `tasks` runs both sides on it through `meter`,
//! `wave` times execution, and `table` prints the results.

mod meter;
mod table;
mod tasks;
mod tools;
mod wave;
mod workload;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use gfxlens_decoder::{Cpu, Target};
use meter::Meter;
use std::ffi::OsString;
use std::num::NonZeroU32;
use tools::Tools;
use workload::Workload;

/// Measures gfxlens beside LLVM 23, and prints the results as Markdown.
#[derive(Parser)]
#[command(bin_name = "cargo xtask bench")]
struct Options {
    /// The CPUs to compile the workload for
    #[arg(long, value_delimiter = ',', default_value = "gfx900,gfx942,gfx1100,gfx1201")]
    #[arg(value_parser = comparable_cpu)]
    cpu: Vec<Cpu>,

    /// About how much code to measure on. The least is one copy of the library, under 1 MB
    #[arg(long, default_value_t = 8, value_parser = clap::value_parser!(u8).range(1..=20))]
    megabytes: u8,

    /// How often to run everything. The median counts
    #[arg(long, default_value = "3")]
    runs: NonZeroU32,

    /// Run this command and report what it used
    #[arg(long, hide = true, num_args = 1.., allow_hyphen_values = true)]
    watch: Vec<OsString>,
}

fn comparable_cpu(name: &str) -> Result<Cpu> {
    let cpu = Cpu::from_name(name).context("`gfxlens --help` lists the CPUs")?;
    ensure!(cpu.has_llvm_disassembler(), "LLVM cannot disassemble it");
    Ok(cpu)
}

fn main() -> Result<()> {
    let options = Options::parse();
    if let [program, arguments @ ..] = &options.watch[..] {
        return meter::watch(program, arguments);
    }
    let (tools, meter) = (Tools::find()?, Meter { runs: options.runs.get() });
    let mut columns = Vec::new();
    for cpu in options.cpu {
        let workload = Workload::build(&tools, Target::new(cpu), options.megabytes.into())?;
        eprintln!("==> Measuring {}", cpu.name());
        columns.push(tasks::measure(&tools, &workload, meter).context(cpu.name())?);
    }
    print!("{}", table::markdown(&columns, &tools.llvm_version, meter.runs));
    Ok(())
}
