//! The project's chores, run as `cargo xtask TASK`.

mod bindings;
mod checks;
mod package;
mod setup;
mod shell;
mod site;

use anyhow::Result;
use clap::Parser;
use shell::Shell;
use std::process::ExitCode;

/// Serves, tests and builds gfxlens. Each task installs the tools that it lacks.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Serve the playground, and rebuild it on every edit
    Serve(site::ServeOptions),
    /// Run the linters and all tests
    Test {
        /// Run only these stages
        stages: Vec<checks::Stage>,
    },
    /// Build the static site into dist/, and an archive of it into target/
    Dist,
    /// Build the npm, Python and C packages into target/packages/
    Packages,
    /// Bring the records' schema, the Python types and the C header up to date with the Rust source
    Generate,
    /// Compare the decoder with llvm-mc-23 on fresh input
    #[command(disable_help_flag = true)]
    Conformance(Forwarded),
    /// Bring the decoder's golden vectors up to date with llvm-mc-23
    #[command(disable_help_flag = true)]
    Golden(Forwarded),
    /// Measure speed and memory beside LLVM 23
    #[command(disable_help_flag = true)]
    Bench(Forwarded),
    /// Decode all 2^32 first dwords, to show that none panics
    #[command(disable_help_flag = true)]
    Sweep(Forwarded),
}

/// Arguments that a task's own package reads, `--help` included.
#[derive(clap::Args)]
struct Forwarded {
    #[arg(allow_hyphen_values = true)]
    arguments: Vec<String>,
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
    let mut shell = Shell::new();
    match task {
        Task::Serve(options) => site::serve(&mut shell, &options),
        Task::Test { stages } => checks::run(&mut shell, &stages),
        Task::Dist => site::dist(&mut shell),
        Task::Packages => bindings::release(&mut shell),
        Task::Generate => bindings::generate(&mut shell),
        Task::Conformance(forwarded) => with_llvm(&shell, "conformance", &forwarded),
        Task::Golden(forwarded) => with_llvm(&shell, "golden", &forwarded),
        Task::Bench(forwarded) => bench(&shell, &forwarded),
        Task::Sweep(forwarded) => shell::run(
            shell
                .command("cargo run --package gfxlens-sweep --profile sweep --")
                .args(&forwarded.arguments),
        ),
    }
}

/// One build makes both the benchmark and the command that it measures.
fn bench(shell: &Shell, forwarded: &Forwarded) -> Result<()> {
    shell::announce("Building the command and the benchmark");
    let build = "cargo build --release --package gfxlens --package gfxlens-bench";
    shell::run(&mut shell.command(build))?;
    let program = shell::target_directory()?.join("release/gfxlens-bench");
    shell::run(shell.program(&program).args(&forwarded.arguments))
}

/// These tasks are a package of their own because they link the decoder and need optimising,
/// and the other tasks should wait for neither.
fn with_llvm(shell: &Shell, task: &str, forwarded: &Forwarded) -> Result<()> {
    shell::run(
        shell
            .command("cargo run --package gfxlens-conformance --profile conformance --")
            .arg(task)
            .args(&forwarded.arguments),
    )
}
