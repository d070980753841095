//! Finds or installs the browsers for the page's tests.

use super::BROWSER_TESTS;
use crate::shell::{self, Shell, announce};
use anyhow::{Context, Result, bail};
use std::env;
use std::path::PathBuf;

pub struct Browser {
    name: &'static str,
    /// The variable that names it, both from the user to xtask and from xtask to the tests.
    pub setting: &'static str,
    commands: &'static [&'static str],
    debian_package: &'static str,
    homebrew_cask: &'static str,
    /// Whether the build that Playwright downloads will do.
    from_playwright: bool,
}

pub const CHROMIUM: Browser = Browser {
    name: "Chromium",
    setting: "GFXLENS_CHROMIUM",
    commands: &[
        "chromium",
        "chromium-browser",
        "google-chrome",
        "google-chrome-stable",
        "/Applications/Chromium.app/Contents/MacOS/Chromium",
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    ],
    debian_package: "chromium",
    homebrew_cask: "google-chrome",
    from_playwright: true,
};

pub const FIREFOX: Browser = Browser {
    name: "Firefox",
    setting: "GFXLENS_FIREFOX",
    commands: &["firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox"],
    debian_package: "firefox-esr",
    homebrew_cask: "firefox",
    from_playwright: false,
};

impl Browser {
    /// The path of one that runs. The npm packages must be installed first.
    pub fn path(&self, shell: &Shell) -> Result<PathBuf> {
        let Browser { name, setting, debian_package, homebrew_cask, .. } = self;
        if let Some(chosen) = env::var(setting).ok().filter(|chosen| !chosen.is_empty()) {
            return working(shell, &chosen)
                .with_context(|| format!("{setting} is `{chosen}`, which does not run"));
        }
        if let Some(found) = self.installed(shell) {
            return Ok(found);
        }
        if shell.find("apt-get").is_some()
            && is_root(shell)
            && let Some(found) = self.install(shell, "apt-get", || from_apt(shell, debian_package))
        {
            return Ok(found);
        }
        if self.from_playwright
            && let Some(found) = self.install(shell, "Playwright", || from_playwright(shell))
        {
            return Ok(found);
        }
        bail!(
            "cannot install {name}. Set {setting} to its path, or get it in one of these ways:\n    \
             sudo apt-get install {debian_package}\n    \
             brew install --cask {homebrew_cask}"
        )
    }

    fn installed(&self, shell: &Shell) -> Option<PathBuf> {
        self.commands.iter().find_map(|name| working(shell, name)).or_else(|| {
            let query = "require('@playwright/test').chromium.executablePath()";
            let mut node = self.from_playwright.then(|| shell.command("node --print"))?;
            working(
                shell,
                &shell::output(node.arg(query).current_dir(shell::root().join(BROWSER_TESTS)))
                    .ok()?,
            )
        })
    }

    fn install(
        &self,
        shell: &Shell,
        client: &str,
        run: impl Fn() -> Result<()>,
    ) -> Option<PathBuf> {
        announce(&format!("Installing {} with {client}", self.name));
        run()
            .and_then(|()| self.installed(shell).context("what it installed does not run here"))
            .inspect_err(|error| eprintln!("    {client} could not install it: {error:#}"))
            .ok()
    }
}

/// Being there is not enough: Ubuntu's packages are stubs that ask for a snap.
fn working(shell: &Shell, name: &str) -> Option<PathBuf> {
    shell.find(name).filter(|path| shell.version_of(path).is_some())
}

fn is_root(shell: &Shell) -> bool {
    shell::output(&mut shell.command("id -u")).is_ok_and(|id| id == "0")
}

fn from_apt(shell: &Shell, package: &str) -> Result<()> {
    shell::run(&mut shell.command("apt-get update -qq"))?;
    let mut apt = shell.command("apt-get install -y -qq --no-install-recommends");
    shell::run(apt.arg(package).env("DEBIAN_FRONTEND", "noninteractive"))
}

/// Playwright keeps its browsers in a cache of its own, outside the checkout.
fn from_playwright(shell: &Shell) -> Result<()> {
    let line = "npm exec --no -- playwright install --no-shell chromium";
    shell::run(shell.command(line).current_dir(shell::root().join(BROWSER_TESTS)))
}
