//! Finds a program of the right version on PATH or in the cache, or installs it there.

use super::source::Source;
use crate::shell::{Shell, announce};
use anyhow::{Context, Result, bail};
use etcetera::BaseStrategy;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::{env, fmt};

/// Where installed tools are kept: outside the checkout, so that all clones share them.
pub fn cache() -> Result<PathBuf> {
    if let Some(chosen) = env::var_os("GFXLENS_CACHE").filter(|path| !path.is_empty()) {
        return Ok(std::path::absolute(chosen)?);
    }
    let home = etcetera::choose_base_strategy().context("no home folder; set GFXLENS_CACHE")?;
    Ok(home.cache_dir().join("gfxlens"))
}

pub struct Tool<'a> {
    pub program: &'a str,
    pub version: Version<'a>,
    /// Fastest first.
    pub sources: Vec<Source>,
}

impl Tool<'_> {
    /// Makes `program` on the shell's PATH a version that will do.
    pub fn provide(&self, shell: &mut Shell, cache: &Path) -> Result<()> {
        // Only the first on PATH counts, because that is the one that Trunk and npm will run.
        if shell.find(self.program).is_some_and(|found| self.accepts(shell, &found)) {
            return Ok(());
        }
        let name = format!("{}-{}", self.program, self.version.number());
        let prefix = cache.join(&name);
        if !self.is_installed_in(shell, &prefix) {
            let lock = fs::create_dir_all(cache)
                .and_then(|()| File::create(cache.join(name + ".lock")))
                .with_context(|| {
                    format!("cannot write in {}; set GFXLENS_CACHE", cache.display())
                })?;
            if lock.try_lock().is_err() {
                announce(&format!("Waiting for another task to install {self}"));
                lock.lock()?;
            }
            if !self.is_installed_in(shell, &prefix) {
                self.install(shell, &prefix)?;
            }
        }
        shell.prefer(prefix.join("bin"))
    }

    fn install(&self, shell: &Shell, prefix: &Path) -> Result<()> {
        for source in &self.sources {
            let Some(client) = source.client(shell) else { continue };
            announce(&format!("Installing {self} with {client} into {}", prefix.display()));
            if matches!(source, Source::Cargo(_)) {
                eprintln!("    This compiles it, which takes some minutes, once.");
            }
            // What an interrupted or failed attempt left would confuse this one.
            if prefix.exists() {
                fs::remove_dir_all(prefix)?;
            }
            match source.install(shell, prefix) {
                Ok(()) if self.is_installed_in(shell, prefix) => return Ok(()),
                Ok(()) => eprintln!("    What {client} installed does not run here as {self}."),
                Err(error) => eprintln!("    {client} could not install it: {error:#}"),
            }
        }
        let advice: String =
            self.sources.iter().map(|source| format!("\n    {}", source.advice())).collect();
        bail!("cannot install {self}. Put it on PATH in one of these ways:{advice}")
    }

    fn is_installed_in(&self, shell: &Shell, prefix: &Path) -> bool {
        self.accepts(shell, &prefix.join("bin").join(self.program))
    }

    fn accepts(&self, shell: &Shell, program: &Path) -> bool {
        shell.version_of(program).is_some_and(|banner| self.version.matches(&banner))
    }
}

impl fmt::Display for Tool<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.version {
            Version::Exactly(number) => write!(f, "{} {number}", self.program),
            Version::AtLeast(number) => write!(f, "{} {number} or later", self.program),
        }
    }
}

#[derive(Clone, Copy)]
pub enum Version<'a> {
    Exactly(&'a str),
    AtLeast(&'a str),
}

impl<'a> Version<'a> {
    fn number(self) -> &'a str {
        let (Version::Exactly(number) | Version::AtLeast(number)) = self;
        number
    }

    /// Judges the first version number in what `--version` printed.
    fn matches(self, banner: &str) -> bool {
        let Some(found) = banner.split_whitespace().find_map(parse_number) else { return false };
        let wanted = parse_number(self.number());
        match self {
            Version::Exactly(_) => Some(found) == wanted,
            Version::AtLeast(_) => Some(found) >= wanted,
        }
    }
}

fn parse_number(word: &str) -> Option<Vec<u32>> {
    word.trim_start_matches('v').split('.').map(|part| part.parse().ok()).collect()
}

#[cfg(all(test, unix))]
mod tests;
