//! Runs programs from the root of the checkout, with the installed tools on their PATH.

use anyhow::{Context, Result, ensure};
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// The root of the checkout.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies inside the checkout")
}

/// Cargo's target directory, in a folder of which xtask itself lies.
pub fn target_directory() -> Result<PathBuf> {
    let xtask = env::current_exe()?;
    Ok(xtask.ancestors().nth(2).context("xtask is not in a target directory")?.to_owned())
}

/// Says what happens next.
pub fn announce(step: &str) {
    eprintln!("==> {step}");
}

/// A search path for programs, which grows as tools are installed.
pub struct Shell {
    path: OsString,
}

impl Shell {
    /// Starts from the user's PATH.
    pub fn new() -> Shell {
        Shell::with_path(env::var_os("PATH").unwrap_or_default())
    }

    pub fn with_path(path: OsString) -> Shell {
        Shell { path }
    }

    /// Lets the programs in `directory` hide all others of their names.
    pub fn prefer(&mut self, directory: PathBuf) -> Result<()> {
        self.path = env::join_paths([directory].into_iter().chain(env::split_paths(&self.path)))?;
        Ok(())
    }

    /// The file that running `program` would run.
    pub fn find(&self, program: &str) -> Option<PathBuf> {
        which::which_in(program, Some(&self.path), root()).ok()
    }

    /// A command from a program's name and its first arguments, separated by spaces.
    pub fn command(&self, line: &str) -> Command {
        let mut words = line.split(' ');
        let mut command = self.program(Path::new(words.next().unwrap_or_default()));
        command.args(words);
        command
    }

    pub fn program(&self, program: &Path) -> Command {
        let mut command = Command::new(program);
        command.current_dir(root()).env("PATH", &self.path);
        // `cargo run` describes xtask's own package in these. Build scripts that watch them would
        // rebuild whenever cargo is run by hand after xtask, or the other way round.
        for (name, _) in env::vars_os() {
            let text = name.to_string_lossy();
            if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
                command.env_remove(&name);
            }
        }
        command
    }

    /// What `program --version` prints, if it runs.
    pub fn version_of(&self, program: &Path) -> Option<String> {
        output(self.program(program).arg("--version")).ok()
    }
}

/// Runs a command in the user's sight, and fails if it does.
pub fn run(command: &mut Command) -> Result<()> {
    let line = describe(command);
    let status = command.status().with_context(|| format!("cannot run `{line}`"))?;
    ensure!(status.success(), "`{line}` failed ({status})");
    Ok(())
}

/// Runs a command quietly for its standard output.
pub fn output(command: &mut Command) -> Result<String> {
    let line = describe(command);
    let output =
        command.stdin(Stdio::null()).output().with_context(|| format!("cannot run `{line}`"))?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "`{line}` failed ({}): {}", output.status, complaint.trim());
    Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

fn describe(command: &Command) -> String {
    let words = [command.get_program()].into_iter().chain(command.get_args());
    words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ")
}
