//! Builds and checks the npm, Python and C packages, whose sources are in `bindings/`.

mod c;
mod npm;
mod python;
mod readme;

use crate::shell::{self, Shell, announce};
use anyhow::Result;
use std::fs;
use std::path::PathBuf;

const VERSION: &str = env!("CARGO_PKG_VERSION");

#[derive(Clone, Copy, PartialEq, Eq)]
enum Build {
    /// For the tests, which need not wait for link-time optimisation.
    Quick,
    Optimised,
}

/// `cargo xtask packages`
pub fn release(shell: &mut Shell) -> Result<()> {
    let output = empty_folder("packages")?;
    for build in [npm::build, python::build, c::build] {
        let archive = build(shell, Build::Optimised, &output)?;
        announce(&format!("Wrote {}", archive.display()));
    }
    Ok(())
}

/// The `bindings` stage of the tests.
pub fn check(shell: &mut Shell) -> Result<()> {
    let output = empty_folder("test-packages")?;

    let archive = npm::build(shell, Build::Quick, &output)?;
    npm::lint(shell)?;
    npm::test(shell, &archive, tempfile::tempdir()?.path())?;

    let wheel = python::build(shell, Build::Quick, &output)?;
    python::lint(shell)?;
    python::test(shell, &wheel, tempfile::tempdir()?.path())?;

    let archive = c::build(shell, Build::Quick, &output)?;
    c::test(shell, &archive, tempfile::tempdir()?.path())
}

/// `cargo xtask generate`
pub fn generate(shell: &mut Shell) -> Result<()> {
    announce("Writing the records' schema and the C header");
    // The tests that compare these with the source write them instead.
    let tests = "--package gfxlens-api --test schema --package gfxlens-c --test header";
    let mut cargo = shell.command(&format!("cargo test --quiet --all-features {tests}"));
    shell::run(cargo.env("UPDATE_EXPECT", "1"))?;
    python::generate(shell)
}

/// A folder of the target directory, without what an earlier run left in it.
fn empty_folder(name: &str) -> Result<PathBuf> {
    let folder = shell::target_directory()?.join(name);
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir_all(&folder)?;
    Ok(folder)
}

/// The code objects that the packages' tests open, which they find through `GFXLENS_FIXTURES`.
fn fixtures() -> PathBuf {
    shell::root().join("crates/input/tests/fixtures")
}
