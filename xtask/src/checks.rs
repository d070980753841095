//! `cargo xtask test`: every check that a change must pass.

use crate::shell::{self, Shell, announce};
use crate::{bindings, package, setup, site};
use anyhow::Result;
use std::process::Command;

/// The fuzz targets are a workspace of their own.
const FUZZ: &str = "--manifest-path fuzz/Cargo.toml";

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Stage {
    /// rustfmt, clippy, ESLint and tsc
    Lint,
    /// The tests of every crate
    Rust,
    /// The published crates, built and documented from their archives
    Package,
    /// The npm, Python and C packages, linted, built and installed outside the checkout
    Bindings,
    /// The built site, in Chromium and Firefox
    Browser,
}

/// Runs the chosen stages, or all of them if none is chosen.
pub fn run(shell: &mut Shell, chosen: &[Stage]) -> Result<()> {
    let wanted = |stage| chosen.is_empty() || chosen.contains(&stage);
    if wanted(Stage::Lint) {
        lint(shell)?;
    }
    if wanted(Stage::Rust) {
        announce("Running the Rust tests");
        shell::run(&mut shell.command("cargo test --workspace --all-features --locked"))?;
    }
    if wanted(Stage::Package) {
        package::check(shell)?;
    }
    if wanted(Stage::Bindings) {
        bindings::check(shell)?;
    }
    if wanted(Stage::Browser) {
        browser(shell)?;
    }
    announce("All checks passed");
    Ok(())
}

fn lint(shell: &mut Shell) -> Result<()> {
    setup::rust_component(shell, "rustfmt", "cargo fmt --version")?;
    setup::rust_component(shell, "clippy", "cargo clippy --version")?;
    setup::wasm_target(shell)?;
    setup::npm_packages(shell, setup::BROWSER_TESTS)?;

    announce("Checking the format");
    shell::run(&mut shell.command("cargo fmt --all --check"))?;
    shell::run(&mut shell.command(&format!("cargo fmt {FUZZ} --check")))?;
    announce("Running clippy");
    let page = format!("--package gfxlens-playground --target {}", setup::WASM);
    for scope in ["--workspace --all-targets --all-features", &page, FUZZ] {
        shell::run(&mut shell.command(&format!("cargo clippy {scope} --locked -- -D warnings")))?;
    }
    announce("Running ESLint and tsc on the browser tests");
    shell::run(&mut npm_script(shell, "lint"))?;
    shell::run(&mut npm_script(shell, "typecheck"))
}

fn browser(shell: &mut Shell) -> Result<()> {
    setup::npm_packages(shell, setup::BROWSER_TESTS)?;
    let mut tests = npm_script(shell, "test");
    for browser in [setup::CHROMIUM, setup::FIREFOX] {
        tests.env(browser.setting, browser.path(shell)?);
    }
    site::dist(shell)?;
    announce("Running the browser tests");
    shell::run(&mut tests)
}

fn npm_script(shell: &Shell, name: &str) -> Command {
    let mut command = shell.command(&format!("npm run {name}"));
    command.current_dir(shell::root().join(setup::BROWSER_TESTS));
    command
}
