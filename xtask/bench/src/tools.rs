//! The programs that are measured, and those that build the workload.

use anyhow::{Context, Result, ensure};
use std::env;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const ADVICE: &str = "On Debian: `sudo apt-get install llvm-22-dev lld-22 libclc-22 gcc`. \
                      Elsewhere, GFXLENS_LLVM_CONFIG names llvm-config 22, \
                      and GFXLENS_LIBCLC names libclc's amdgcn-amd-amdhsa.bc.";
const LLVM_PROGRAMS: [&str; 6] =
    ["llc", "ld.lld", "llvm-extract", "llvm-mc", "llvm-objcopy", "llvm-objdump"];

pub struct Tools {
    pub llvm_version: String,
    /// The bitcode of the OpenCL library.
    pub libclc: PathBuf,
    /// Where the workload is kept.
    pub cache: PathBuf,
    llvm_directory: PathBuf,
    gfxlens: PathBuf,
}

impl Tools {
    /// Names everything that is missing at once.
    pub fn find() -> Result<Tools> {
        let setting = |name, default: &str| env::var_os(name).unwrap_or(default.into());
        let config = setting("GFXLENS_LLVM_CONFIG", "llvm-config-22");
        let ask = |question: &str| output(Command::new(&config).arg(question));
        let llvm_version = ask("--version").ok().filter(|version| version.starts_with("22."));
        let llvm_version =
            llvm_version.with_context(|| format!("{config:?} is not llvm-config 22. {ADVICE}"))?;
        let (llvm_directory, headers) = (PathBuf::from(ask("--bindir")?), ask("--includedir")?);
        let libclc = setting("GFXLENS_LIBCLC", "/usr/lib/clc/amdgcn-amd-amdhsa.bc").into();

        let mut missing = LLVM_PROGRAMS.map(|name| llvm_directory.join(name)).to_vec();
        missing
            .extend([Path::new(&headers).join("llvm-c/Disassembler.h"), PathBuf::clone(&libclc)]);
        missing.retain(|file| !file.exists());
        missing.extend(output(Command::new("cc").arg("--version")).err().map(|_| "cc".into()));
        ensure!(missing.is_empty(), "these are missing: {missing:?}. {ADVICE}");

        // xtask builds both programs into target/release.
        let own = env::current_exe()?;
        let gfxlens = own.with_file_name("gfxlens");
        ensure!(gfxlens.exists(), "{gfxlens:?} is missing; run this as `cargo xtask bench`");
        let cache = own.with_file_name(format!("bench-llvm-{llvm_version}"));
        fs::create_dir_all(&cache)?;

        let (source, libraries) = (cache.join("libllvm.c"), ask("--libdir")?);
        fs::write(&source, include_str!("libllvm.c"))?;
        output(
            Command::new("cc")
                .args(["-O2", "-I", &headers, "-L", &libraries, &format!("-Wl,-rpath,{libraries}")])
                .arg(&source)
                .args(ask("--libs")?.split_whitespace())
                .arg("-o")
                .arg(cache.join("libllvm")),
        )?;
        Ok(Tools { llvm_version, libclc, cache, llvm_directory, gfxlens })
    }

    pub fn llvm(&self, program: &str) -> Command {
        Command::new(self.llvm_directory.join(program))
    }

    /// The program in `libllvm.c`.
    pub fn libllvm(&self) -> Command {
        Command::new(self.cache.join("libllvm"))
    }

    pub fn gfxlens(&self) -> Command {
        Command::new(&self.gfxlens)
    }
}

/// Runs a command quietly for its standard output.
pub fn output(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| format!("cannot run {command:?}"))?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{command:?} failed ({}): {complaint}", output.status);
    Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}
