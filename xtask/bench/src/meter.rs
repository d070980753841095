//! CPU time, user and system together, time by the clock, and peak memory.

use anyhow::{Result, bail, ensure};
use nix::sys::resource::{Usage, UsageWho, getrusage};
use nix::sys::time::TimeValLike;
use std::env;
use std::ffi::{OsStr, OsString};
use std::io::{self, BufRead, BufReader, Seek};
use std::process::{Command, Stdio};
use std::time::Instant;

/// A quick function is called again until this much time has passed.
const SHORTEST_RUN_SECONDS: f64 = 0.2;

#[derive(Clone, Copy)]
pub struct Meter {
    pub runs: u32,
}

/// What one run of a command used.
#[derive(Clone, Copy)]
struct Cost {
    seconds: f64,
    clock_seconds: f64,
    peak_bytes: u64,
}

/// Tells the lines of a program's output that are instructions.
pub type IsInstruction = fn(&[u8]) -> bool;

/// Does a task once more, and gives its seconds.
type Trial<'a> = &'a mut dyn FnMut() -> Result<f64>;

impl Meter {
    /// The median time of each trial. They take turns, since a shared machine's speed drifts.
    /// The least would flatter the shortest, which is likelier to fit in a quiet moment.
    pub fn in_turn<const N: usize>(self, mut trials: [Trial; N]) -> Result<[f64; N]> {
        let mut times = [const { Vec::new() }; N];
        for _ in 0..self.runs {
            for (trial, times) in trials.iter_mut().zip(&mut times) {
                times.push(trial()?);
            }
        }
        Ok(times.map(|mut times| {
            times.sort_by(f64::total_cmp);
            times[(times.len() - 1) / 2]
        }))
    }
}

/// Times `work`, which has to give `expected`.
pub fn time_function(expected: usize, mut work: impl FnMut() -> usize) -> Result<f64> {
    let start = seconds(getrusage(UsageWho::RUSAGE_SELF)?);
    let (mut calls, mut spent) = (0, 0.0);
    while spent < SHORTEST_RUN_SECONDS {
        let count = work();
        ensure!(count == expected, "a function counted {count} where {expected} is right");
        (calls, spent) = (calls + 1, seconds(getrusage(UsageWho::RUSAGE_SELF)?) - start);
    }
    Ok(spent / f64::from(calls))
}

/// A command whose first run has to print all the instructions. The others print to the null device.
pub struct Timed {
    command: Command,
    unchecked: Option<(usize, IsInstruction)>,
    /// The most of any run.
    pub peak_bytes: u64,
}

impl Timed {
    pub fn new(command: Command, instructions: usize, is: IsInstruction) -> Timed {
        Timed { command, unchecked: Some((instructions, is)), peak_bytes: 0 }
    }

    /// Gives its seconds of CPU time.
    pub fn run(&mut self) -> Result<f64> {
        Ok(self.cost()?.seconds)
    }

    pub fn run_by_the_clock(&mut self) -> Result<f64> {
        Ok(self.cost()?.clock_seconds)
    }

    fn cost(&mut self) -> Result<Cost> {
        let (command, check) = (&self.command, self.unchecked.take());
        let (cost, count) = run_watched(command, check.map(|(_, is)| is))?;
        if let Some((expected, _)) = check {
            ensure!(count == expected, "{command:?} printed {count} of {expected} instructions");
        }
        self.peak_bytes = self.peak_bytes.max(cost.peak_bytes);
        Ok(cost)
    }
}

/// A process's peak memory starts from its parent's, so a fresh copy of this program is the parent.
fn run_watched(command: &Command, is: Option<IsInstruction>) -> Result<(Cost, usize)> {
    let mut report = tempfile::tempfile()?;
    let mut watcher = Command::new(env::current_exe()?)
        .arg("--watch")
        .arg(command.get_program())
        .args(command.get_args())
        .envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))))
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
    let figures: Vec<&str> = last_line.split(' ').collect();
    let [cpu, clock, peak] = figures[..] else { bail!("no report of usage") };
    Ok((
        Cost { seconds: cpu.parse()?, clock_seconds: clock.parse()?, peak_bytes: peak.parse()? },
        count,
    ))
}

/// Runs a program, and ends standard error with a line of its [`Cost`].
pub fn watch(program: &OsStr, arguments: &[OsString]) -> Result<()> {
    let start = Instant::now();
    let status = Command::new(program).args(arguments).status()?;
    let clock_seconds = start.elapsed().as_secs_f64();
    ensure!(status.success(), "{status}");
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN)?;
    let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
    eprintln!("\n{} {clock_seconds} {}", seconds(usage), usage.max_rss() * unit);
    Ok(())
}

fn seconds(usage: Usage) -> f64 {
    (usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6
}

#[cfg(test)]
mod tests {
    use super::Meter;
    use std::cell::RefCell;

    #[test]
    fn trials_take_turns_and_the_median_counts() {
        let times = RefCell::new([3.0, 10.0, 1.0, 30.0, 2.0, 20.0].into_iter());
        let next = || Ok(times.borrow_mut().next().unwrap());
        let medians = Meter { runs: 3 }.in_turn([&mut { next }, &mut { next }]);
        assert_eq!(medians.unwrap(), [2.0, 20.0]);
    }
}
