//! The Python package. `pyproject.toml`, at the root, has the settings of its tools.

use super::readme::Readme;
use super::{Build, fixtures};
use crate::setup;
use crate::shell::{self, Shell, announce};
use anyhow::{Context, Result};
use std::fs;
use std::path::{Path, PathBuf};

const FOLDER: &str = "bindings/python";

pub fn build(shell: &mut Shell, build: Build, output: &Path) -> Result<PathBuf> {
    setup::python_tools(shell)?;
    announce("Building the Python package");
    let profile = if build == Build::Quick { "dev" } else { "release" };
    shell::run(shell.command(&format!("maturin build --profile {profile} --out")).arg(output))?;
    // The rest of its name depends on the machine.
    let mut files = fs::read_dir(output)?.flatten().map(|entry| entry.path());
    let wheel = files.find(|file| file.extension().is_some_and(|ending| ending == "whl"));
    wheel.context("maturin wrote no wheel")
}

pub fn generate(shell: &mut Shell) -> Result<()> {
    setup::python_tools(shell)?;
    announce("Writing the Python types of the records");
    shell::run(&mut shell.command("datamodel-codegen"))
}

pub fn lint(shell: &Shell) -> Result<()> {
    announce("Running ruff and mypy");
    for line in ["ruff format --check", "ruff check", "mypy"] {
        shell::run(&mut shell.command(line))?;
    }
    shell::run(&mut shell.command("datamodel-codegen --check"))
        .context("the Python types are not those of the schema; run `cargo xtask generate`")
}

/// Installs the wheel in an empty folder, and uses it from there.
pub fn test(shell: &Shell, wheel: &Path, project: &Path) -> Result<()> {
    announce("Testing the installed Python package");
    let command = |line: &str| {
        let mut command = shell.command(line);
        command.current_dir(project).env("PYTHONPATH", project.join("site"));
        command.env("GFXLENS_FIXTURES", fixtures());
        command
    };
    shell::output(command("pip install --no-index --target site").arg(wheel))?;

    let readme = Readme::of(FOLDER)?;
    readme.save("python", &project.join("example.py"))?;
    readme.expect_output(&mut command("python -W error example.py"))?;
    shell::run(&mut command("mypy --strict example.py"))?;
    shell::run(&mut command("stubtest gfxlens._native"))?;

    let tests = shell::root().join(FOLDER).join("tests");
    shell::run(command("pytest --quiet -W error -p no:cacheprovider").arg(tests))
}
