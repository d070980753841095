//! Finds or installs a Chromium for the browser tests.

use super::browser_tests;
use crate::shell::{self, Shell, announce};
use anyhow::{Context, Result, bail};
use std::env;
use std::path::PathBuf;

/// The variable that names the browser, both from the user to xtask and from xtask to the tests.
pub const CHROMIUM_SETTING: &str = "GFXLENS_CHROMIUM";

const USUAL_NAMES: [&str; 6] = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
];

/// The path of a Chromium that runs. The npm packages must be installed first.
pub fn chromium(shell: &Shell) -> Result<PathBuf> {
    if let Some(chosen) = env::var(CHROMIUM_SETTING).ok().filter(|name| !name.is_empty()) {
        return working(shell, &chosen)
            .with_context(|| format!("{CHROMIUM_SETTING} is `{chosen}`, which does not run"));
    }
    if let Some(found) = installed(shell) {
        return Ok(found);
    }
    if shell.find("apt-get").is_some()
        && is_root(shell)
        && let Some(found) = install(shell, "apt-get", from_apt)
    {
        return Ok(found);
    }
    if let Some(found) = install(shell, "Playwright", from_playwright) {
        return Ok(found);
    }
    bail!(
        "cannot install Chromium. Set {CHROMIUM_SETTING} to the path of a Chromium or Chrome, \
         or get one in one of these ways:\n    \
         sudo apt-get install chromium\n    \
         brew install --cask google-chrome\n    \
         cd tests && npx playwright install --with-deps chromium"
    )
}

fn installed(shell: &Shell) -> Option<PathBuf> {
    USUAL_NAMES.iter().find_map(|name| working(shell, name)).or_else(|| {
        let query = "require('@playwright/test').chromium.executablePath()";
        let mut node = shell.command("node --print");
        working(shell, &shell::output(node.arg(query).current_dir(browser_tests())).ok()?)
    })
}

/// Being there is not enough: Ubuntu's package is a stub that asks for a snap.
fn working(shell: &Shell, name: &str) -> Option<PathBuf> {
    shell.find(name).filter(|path| shell.version_of(path).is_some())
}

fn install(shell: &Shell, client: &str, installer: fn(&Shell) -> Result<()>) -> Option<PathBuf> {
    announce(&format!("Installing Chromium with {client}"));
    installer(shell)
        .and_then(|()| installed(shell).context("what it installed does not run here"))
        .inspect_err(|error| eprintln!("    {client} could not install it: {error:#}"))
        .ok()
}

fn is_root(shell: &Shell) -> bool {
    shell::output(&mut shell.command("id -u")).is_ok_and(|id| id == "0")
}

fn from_apt(shell: &Shell) -> Result<()> {
    shell::run(&mut shell.command("apt-get update -qq"))?;
    let mut apt = shell.command("apt-get install -y -qq --no-install-recommends chromium");
    shell::run(apt.env("DEBIAN_FRONTEND", "noninteractive"))
}

/// Playwright keeps its browsers in a cache of its own, outside the checkout.
fn from_playwright(shell: &Shell) -> Result<()> {
    let line = "npm exec --no -- playwright install --no-shell chromium";
    shell::run(shell.command(line).current_dir(browser_tests()))
}
