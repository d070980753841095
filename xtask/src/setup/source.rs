//! The package managers that tools come from.

use crate::shell::{self, Shell};
use anyhow::{Context, Result};
use std::path::Path;

/// One way to get a tool.
pub enum Source {
    /// A conda-forge package, as `name=version`.
    Conda(String),
    /// An npm package, as `name@version`.
    Npm(&'static str),
    /// The arguments of `cargo install`. It compiles for minutes, so it is the last resort.
    Cargo(String),
    /// Something that only the user can do.
    User(&'static str),
}

impl Source {
    /// The package manager for this source, if the machine has one.
    pub fn client(&self, shell: &Shell) -> Option<&'static str> {
        let clients: &[&str] = match self {
            Source::Conda(_) => &["micromamba", "mamba", "conda"],
            Source::Npm(_) => &["npm"],
            Source::Cargo(_) => &["cargo"],
            Source::User(_) => &[],
        };
        clients.iter().copied().find(|client| shell.find(client).is_some())
    }

    /// Installs the tool's programs into `prefix/bin`.
    pub fn install(&self, shell: &Shell, prefix: &Path) -> Result<()> {
        let client = self.client(shell).context("its package manager is not installed")?;
        match self {
            Source::Conda(package) => {
                let options = "--yes --quiet --override-channels --channel conda-forge";
                let line = format!("{client} create {options} {package} --prefix");
                shell::output(shell.command(&line).arg(prefix)).map(drop)
            }
            Source::Npm(package) => {
                let line = format!("npm install --global --no-audit --no-fund {package} --prefix");
                shell::output(shell.command(&line).arg(prefix)).map(drop)
            }
            Source::Cargo(arguments) => {
                // Optimising would take far longer than it ever saves.
                let line = format!("cargo install --debug {arguments} --root");
                let mut cargo = shell.command(&line);
                cargo.env("CARGO_PROFILE_DEV_DEBUG", "false").env("CARGO_INCREMENTAL", "0");
                shell::run(cargo.arg(prefix))
            }
            Source::User(advice) => anyhow::bail!("{advice}"),
        }
    }

    /// How to get the tool onto PATH from this source by hand.
    pub fn advice(&self) -> String {
        match self {
            Source::Conda(package) => format!("conda install --channel conda-forge '{package}'"),
            Source::Npm(package) => format!("npm install --global {package}"),
            Source::Cargo(arguments) => format!("cargo install {arguments}"),
            Source::User(advice) => (*advice).to_owned(),
        }
    }
}
