//! CPU time, user and system together, and peak memory.

use anyhow::{Context, Result, ensure};
use nix::sys::resource::{Usage, UsageWho, getrusage};
use nix::sys::time::TimeValLike;
use std::env;
use std::ffi::{OsStr, OsString};
use std::io::{self, BufRead, BufReader, Seek};
use std::process::{Command, Stdio};

/// A quick function is called again until this much time has passed.
const SHORTEST_RUN_SECONDS: f64 = 0.2;

#[derive(Clone, Copy)]
pub struct Meter {
    pub runs: u32,
}

/// The least time and the most memory of some runs of a command.
#[derive(Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    pub peak_bytes: u64,
}

/// Tells the lines of a program's output that are instructions.
pub type IsInstruction = fn(&[u8]) -> bool;

impl Meter {
    /// The least of the times that `run` gives.
    pub fn best(self, mut run: impl FnMut() -> Result<f64>) -> Result<f64> {
        (0..self.runs).try_fold(f64::INFINITY, |best, _| Ok(run()?.min(best)))
    }

    /// Times `work`, which has to give `expected`.
    pub fn function(self, expected: usize, mut work: impl FnMut() -> usize) -> Result<f64> {
        self.best(|| {
            let start = seconds(getrusage(UsageWho::RUSAGE_SELF)?);
            let (mut calls, mut spent) = (0, 0.0);
            while spent < SHORTEST_RUN_SECONDS {
                let count = work();
                ensure!(count == expected, "a function counted {count} where {expected} is right");
                (calls, spent) = (calls + 1, seconds(getrusage(UsageWho::RUSAGE_SELF)?) - start);
            }
            Ok(spent / f64::from(calls))
        })
    }

    /// Times a command. The first run has to print `expected` instructions, and the others print
    /// to the null device.
    pub fn command(self, command: &Command, expected: usize, is: IsInstruction) -> Result<Cost> {
        let (mut is_first, mut peak_bytes) = (true, 0);
        let seconds = self.best(|| {
            let (cost, count) = run_watched(command, is_first.then_some(is))?;
            ensure!(
                !is_first || count == expected,
                "{command:?} printed {count} of {expected} instructions"
            );
            (is_first, peak_bytes) = (false, peak_bytes.max(cost.peak_bytes));
            Ok(cost.seconds)
        })?;
        Ok(Cost { seconds, peak_bytes })
    }
}

/// A process's peak memory starts from its parent's, so a fresh copy of this program is the parent.
fn run_watched(command: &Command, is: Option<IsInstruction>) -> Result<(Cost, usize)> {
    let mut report = tempfile::tempfile()?;
    let mut watcher = Command::new(env::current_exe()?)
        .arg("--watch")
        .arg(command.get_program())
        .args(command.get_args())
        .stdout(if is.is_some() { Stdio::piped() } else { Stdio::null() })
        .stderr(report.try_clone()?)
        .spawn()?;
    let mut count = 0;
    if let (Some(stdout), Some(is)) = (watcher.stdout.take(), is) {
        for line in BufReader::with_capacity(1 << 16, stdout).split(b'\n') {
            count += usize::from(is(&line?));
        }
    }
    let status = watcher.wait()?;
    report.rewind()?;
    let report = io::read_to_string(report)?;
    ensure!(status.success(), "{command:?} failed: {report:.2000}");
    let last_line = report.lines().last().unwrap_or_default();
    let (seconds, peak_bytes) = last_line.split_once(' ').context("no report of usage")?;
    Ok((Cost { seconds: seconds.parse()?, peak_bytes: peak_bytes.parse()? }, count))
}

/// Runs a program, and ends standard error with a line of its seconds and its peak bytes.
pub fn watch(program: &OsStr, arguments: &[OsString]) -> Result<()> {
    let status = Command::new(program).args(arguments).status()?;
    ensure!(status.success(), "{status}");
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN)?;
    let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
    eprintln!("\n{} {}", seconds(usage), usage.max_rss() * unit);
    Ok(())
}

fn seconds(usage: Usage) -> f64 {
    (usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6
}
