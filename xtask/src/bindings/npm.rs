//! The npm package.

use super::readme::Readme;
use super::{Build, VERSION, fixtures};
use crate::setup::{self, WASM};
use crate::shell::{self, Shell, announce};
use anyhow::{Result, ensure};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const FOLDER: &str = "bindings/js";

pub fn build(shell: &mut Shell, build: Build, output: &Path) -> Result<PathBuf> {
    setup::wasm_target(shell)?;
    setup::wasm_bindgen(shell)?;
    setup::npm_packages(shell, FOLDER)?;

    announce("Building the npm package");
    let (profile, folder) = match build {
        Build::Quick => ("dev", "debug"),
        Build::Optimised => ("wasm-release", "wasm-release"),
    };
    let cargo = format!("cargo build --locked -p gfxlens-js --target {WASM} --profile {profile}");
    shell::run(&mut shell.command(&cargo))?;
    let module = shell::target_directory()?.join(WASM).join(folder).join("gfxlens_js.wasm");
    let bindgen = "wasm-bindgen --target web --out-dir wasm --out-name gfxlens";
    shell::run(in_folder(shell, bindgen).arg(module))?;
    if build == Build::Optimised {
        setup::wasm_opt(shell)?;
        let file = "wasm/gfxlens_bg.wasm";
        shell::run(&mut in_folder(shell, &format!("wasm-opt -O1 {file} -o {file}")))?;
    }
    shell::run(&mut in_folder(shell, "npm run --silent build"))?;
    shell::output(in_folder(shell, "npm pack --pack-destination").arg(output))?;

    let archive = output.join(format!("gfxlens-{VERSION}.tgz"));
    ensure!(archive.exists(), "the version in {FOLDER}/package.json must be {VERSION}");
    Ok(archive)
}

/// The types come from a build, so this follows one.
pub fn lint(shell: &Shell) -> Result<()> {
    announce("Running tsc and ESLint on the npm package");
    shell::run(&mut in_folder(shell, "npm run --silent lint"))
}

/// Installs the archive in an empty folder, and uses it from there.
pub fn test(shell: &Shell, archive: &Path, project: &Path) -> Result<()> {
    announce("Testing the installed npm package");
    let command = |line: &str| {
        let mut command = shell.command(line);
        command.current_dir(project).env("GFXLENS_FIXTURES", fixtures());
        command
    };
    fs::write(project.join("package.json"), r#"{"type": "module"}"#)?;
    shell::output(command("npm install --offline --no-audit --no-fund").arg(archive))?;

    let readme = Readme::of(FOLDER)?;
    readme.save("js", &project.join("example.js"))?;
    readme.expect_output(&mut command("node example.js"))?;

    // As TypeScript, the example shows that the archive's types are found, and are whole.
    readme.save("js", &project.join("example.ts"))?;
    let folder = shell::root().join(FOLDER);
    let mut tsc = shell.program(&folder.join("node_modules/.bin/tsc"));
    tsc.args(["--strict", "--noEmit", "--module", "nodenext", "example.ts"]);
    shell::run(tsc.current_dir(project))?;

    fs::copy(folder.join("test/package.test.js"), project.join("package.test.js"))?;
    shell::run(&mut command("node --test --test-reporter spec package.test.js"))
}

fn in_folder(shell: &Shell, line: &str) -> Command {
    let mut command = shell.command(line);
    command.current_dir(shell::root().join(FOLDER));
    command
}
