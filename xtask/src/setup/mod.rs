//! What the tasks need besides Rust, and where each thing comes from.
//!
//! Every function here returns at once, and silently, when its tool is already there.

mod browser;
mod source;
mod tool;

pub use browser::{CHROMIUM, FIREFOX};

use crate::shell::{self, Shell, announce};
use anyhow::{Context, Result};
use source::Source;
use std::fs;
use std::path::{Path, PathBuf};
use tool::{Tool, Version};

pub const WASM: &str = "wasm32-unknown-unknown";

pub fn trunk(shell: &mut Shell) -> Result<()> {
    let version = "0.21.14";
    let tool = Tool {
        program: "trunk",
        version: Version::AtLeast(version),
        sources: vec![
            Source::Conda(format!("trunk={version}")),
            Source::Cargo(format!("trunk@{version} --locked")),
        ],
    };
    tool.provide(shell, &tool::cache()?)
}

/// The command only reads modules that were built with the library of its own version.
pub fn wasm_bindgen(shell: &mut Shell) -> Result<()> {
    let id = shell::output(&mut shell.command("cargo pkgid wasm-bindgen"))?;
    let (_, version) = id.rsplit_once('@').context("Cargo.lock has no version of wasm-bindgen")?;
    let tool = Tool {
        program: "wasm-bindgen",
        version: Version::Exactly(version),
        // Not `--locked`: it does not build with the lock file that it ships. Its default features
        // are for its test runner, and take minutes to compile.
        sources: vec![Source::Cargo(format!(
            "wasm-bindgen-cli@{version} --bin wasm-bindgen --no-default-features"
        ))],
    };
    tool.provide(shell, &tool::cache()?)
}

/// Old versions, such as Debian 12's, report no error and break the page.
pub fn wasm_opt(shell: &mut Shell) -> Result<()> {
    let tool = Tool {
        program: "wasm-opt",
        version: Version::AtLeast("121"),
        sources: vec![
            Source::Conda("binaryen>=121".into()),
            Source::Npm("binaryen@132.0.0"),
            Source::User("brew install binaryen"),
        ],
    };
    tool.provide(shell, &tool::cache()?)
}

fn node(shell: &mut Shell) -> Result<()> {
    let tool = Tool {
        program: "node",
        version: Version::AtLeast("20"),
        sources: vec![
            Source::Conda("nodejs>=20".into()),
            Source::User("get it from https://nodejs.org, or run `brew install node`"),
        ],
    };
    tool.provide(shell, &tool::cache()?)
}

pub fn wasm_target(shell: &Shell) -> Result<()> {
    let query = format!("rustc --print target-libdir --target {WASM}");
    if Path::new(&shell::output(&mut shell.command(&query))?).is_dir() {
        return Ok(());
    }
    rustup_add(shell, "target", WASM)
}

/// Adds a component to the toolchain unless the command `probe` already works.
pub fn rust_component(shell: &Shell, name: &str, probe: &str) -> Result<()> {
    if shell::output(&mut shell.command(probe)).is_ok() {
        return Ok(());
    }
    rustup_add(shell, "component", name)
}

fn rustup_add(shell: &Shell, kind: &str, name: &str) -> Result<()> {
    announce(&format!("Installing the Rust {kind} {name}"));
    let line = format!("rustup {kind} add {name}");
    shell::run(&mut shell.command(&line)).with_context(|| {
        format!("cannot install {name}; with rustup (https://rustup.rs), run `{line}`")
    })
}

/// The folder of the browser tests, which is an npm package.
pub fn browser_tests() -> PathBuf {
    shell::root().join("tests")
}

/// Node, and the packages of the browser tests as their lock file has them now.
pub fn npm_packages(shell: &mut Shell) -> Result<()> {
    node(shell)?;
    let tests = browser_tests();
    let lock = fs::read(tests.join("package-lock.json")).context("tests/package-lock.json")?;
    let installed_lock = tests.join("node_modules/.installed-lock.json");
    if fs::read(&installed_lock).is_ok_and(|installed| installed == lock) {
        return Ok(());
    }
    announce("Installing the npm packages of the browser tests");
    shell::run(shell.command("npm ci --no-audit --no-fund --prefer-offline").current_dir(&tests))
        .context("cannot install the npm packages; with npm, run `npm ci` in tests/")?;
    Ok(fs::write(installed_lock, lock)?)
}
