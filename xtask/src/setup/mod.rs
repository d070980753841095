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
use std::path::Path;
use tool::{Tool, Version};

pub const WASM: &str = "wasm32-unknown-unknown";
/// The folder of the browser tests, which is an npm package.
pub const BROWSER_TESTS: &str = "tests";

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

/// Node, and the packages that the lock file in this folder of the checkout has now.
pub fn npm_packages(shell: &mut Shell, folder: &str) -> Result<()> {
    node(shell)?;
    let path = shell::root().join(folder);
    let lock = fs::read(path.join("package-lock.json"))
        .with_context(|| format!("{folder}/package-lock.json"))?;
    let installed_lock = path.join("node_modules/.installed-lock.json");
    if fs::read(&installed_lock).is_ok_and(|installed| installed == lock) {
        return Ok(());
    }
    announce(&format!("Installing the npm packages of {folder}/"));
    shell::run(shell.command("npm ci --no-audit --no-fund --prefer-offline").current_dir(&path))
        .with_context(|| {
            format!("cannot install the npm packages; with npm, run `npm ci` in {folder}/")
        })?;
    Ok(fs::write(installed_lock, lock)?)
}

/// Python, and a virtual environment with the tools that the Python package asks for now.
pub fn python_tools(shell: &mut Shell) -> Result<()> {
    const REQUIREMENTS: &str = "bindings/python/requirements-dev.txt";
    let environment = shell::target_directory()?.join("python-tools");
    let wanted = fs::read(shell::root().join(REQUIREMENTS)).context(REQUIREMENTS)?;
    let installed = environment.join("installed-requirements.txt");
    if !fs::read(&installed).is_ok_and(|installed| installed == wanted) {
        python(shell)?;
        announce(&format!("Installing the tools in {REQUIREMENTS}"));
        shell::run(shell.command("python3 -m venv --clear").arg(&environment))
            .context("cannot make a virtual environment; on Debian, install python3-venv")?;
        let mut pip = shell.program(&environment.join("bin/pip"));
        shell::run(pip.args(["install", "-q", "--disable-pip-version-check", "-r", REQUIREMENTS]))?;
        fs::write(installed, wanted)?;
    }
    shell.prefer(environment.join("bin"))
}

fn python(shell: &mut Shell) -> Result<()> {
    let tool = Tool {
        program: "python3",
        version: Version::AtLeast("3.11"),
        sources: vec![
            Source::Conda("python>=3.11".into()),
            Source::User("apt install python3-venv, or brew install python"),
        ],
    };
    tool.provide(shell, &tool::cache()?)
}

pub fn cmake(shell: &mut Shell) -> Result<()> {
    let tool = Tool {
        program: "cmake",
        version: Version::AtLeast("3.16"),
        sources: vec![
            Source::Conda("cmake>=3.16".into()),
            Source::User("apt install cmake, or brew install cmake"),
        ],
    };
    tool.provide(shell, &tool::cache()?)
}

pub fn pkg_config(shell: &mut Shell) -> Result<()> {
    let tool = Tool {
        program: "pkg-config",
        version: Version::AtLeast("0.29"),
        sources: vec![
            Source::Conda("pkg-config".into()),
            Source::User("apt install pkgconf, or brew install pkgconf"),
        ],
    };
    tool.provide(shell, &tool::cache()?)
}
