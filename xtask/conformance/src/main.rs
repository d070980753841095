//! The tasks that need LLVM, run as `cargo xtask conformance` and `cargo xtask golden`.
//!
//! `search` finds one probe of every instruction form, `sample` varies them, `oracle` asks
//! llvm-mc about the result, and `compare` or `golden` uses the answers. None of them knows an
//! opcode or a format, so a new generation needs no change here.

mod assembler;
mod case;
mod compare;
mod configuration;
mod decoder;
mod figure;
mod form;
mod golden;
mod llvm_mc;
mod mutate;
mod oracle;
mod sample;
mod search;
mod vectors;

use anyhow::Result;
use clap::Parser;
use std::process::ExitCode;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Compare the decoder with llvm-mc-23 on fresh input
    Conformance(compare::Options),
    /// Bring the decoder's golden vectors up to date with llvm-mc-23
    Golden(golden::Options),
}

fn main() -> ExitCode {
    match run(Task::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(task: Task) -> Result<()> {
    let llvm_mc = llvm_mc::LlvmMc::find()?;
    match task {
        Task::Conformance(options) => compare::run(&llvm_mc, &options),
        Task::Golden(options) => golden::run(&llvm_mc, &options),
    }
}
