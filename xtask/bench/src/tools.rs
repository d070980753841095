//! The programs that are measured, and those that build the workload.

use anyhow::{Context, Result, ensure};
use std::env;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const ADVICE: &str = "On Debian: `sudo apt-get install llvm-23-dev lld-23 libclc-23 gcc`. \
                      Elsewhere, GFXLENS_LLVM names the folder in which LLVM 23 is installed, \
                      and GFXLENS_LIBCLC names libclc's bitcode for amdgcn-amd-amdhsa.";
const DEBIAN_PREFIX: &str = "/usr/lib/llvm-23";
const LIBCLC_IN_PREFIX: &str = "lib/clang/23/lib/amdgcn-amd-amdhsa-llvm/libclc.bc";
const LLVM_PROGRAMS: [&str; 6] =
    ["llc", "ld.lld", "llvm-extract", "llvm-mc", "llvm-objcopy", "llvm-objdump"];

pub struct Tools {
    pub llvm_version: String,
    /// The bitcode of the OpenCL library.
    pub libclc: PathBuf,
    /// Where the workload is kept.
    pub cache: PathBuf,
    llvm_prefix: PathBuf,
    gfxlens: PathBuf,
}

impl Tools {
    /// Names everything that is missing at once.
    pub fn find() -> Result<Tools> {
        let setting = |name| env::var_os(name).map(PathBuf::from);
        let llvm_prefix = setting("GFXLENS_LLVM").unwrap_or(DEBIAN_PREFIX.into());
        let libclc = setting("GFXLENS_LIBCLC").unwrap_or(llvm_prefix.join(LIBCLC_IN_PREFIX));

        let mut missing = LLVM_PROGRAMS.map(|name| llvm_program(&llvm_prefix, name)).to_vec();
        missing.extend([llvm_prefix.join("include/llvm-c/Disassembler.h"), libclc.clone()]);
        missing.retain(|file| !file.exists());
        missing.extend(output(Command::new("cc").arg("--version")).err().map(|_| "cc".into()));
        ensure!(missing.is_empty(), "these are missing: {missing:?}. {ADVICE}");
        let llvm_version = version_of(&llvm_program(&llvm_prefix, "llvm-mc"))?;

        // xtask builds both programs into target/release.
        let own = env::current_exe()?;
        let gfxlens = own.with_file_name("gfxlens");
        ensure!(gfxlens.exists(), "{gfxlens:?} is missing; run this as `cargo xtask bench`");
        let cache = own.with_file_name(format!("bench-llvm-{llvm_version}"));
        fs::create_dir_all(&cache)?;

        let tools = Tools { llvm_version, libclc, cache, llvm_prefix, gfxlens };
        tools.build_libllvm()?;
        Ok(tools)
    }

    fn build_libllvm(&self) -> Result<()> {
        let source = self.cache.join("libllvm.c");
        fs::write(&source, include_str!("libllvm.c"))?;
        let prefix = self.llvm_prefix.display();
        output(
            Command::new("cc")
                .args([format!("-I{prefix}/include"), format!("-L{prefix}/lib")])
                .arg(format!("-Wl,-rpath,{prefix}/lib"))
                .args(env::var("LDFLAGS").unwrap_or_default().split_whitespace())
                .arg(&source)
                .args(["-O2", "-lLLVM", "-o"])
                .arg(self.libllvm().get_program()),
        )?;
        Ok(())
    }

    pub fn llvm(&self, program: &str) -> Command {
        Command::new(llvm_program(&self.llvm_prefix, program))
    }

    /// The program in `libllvm.c`.
    pub fn libllvm(&self) -> Command {
        Command::new(self.cache.join("libllvm"))
    }

    pub fn gfxlens(&self) -> Command {
        Command::new(&self.gfxlens)
    }
}

/// `NAME-23` if that is on PATH, and otherwise the installation's own.
fn llvm_program(prefix: &Path, name: &str) -> PathBuf {
    let folders = env::var_os("PATH").unwrap_or_default();
    let mut on_path = env::split_paths(&folders).map(|folder| folder.join(format!("{name}-23")));
    on_path.find(|file| file.exists()).unwrap_or(prefix.join("bin").join(name))
}

fn version_of(program: &Path) -> Result<String> {
    let banner = output(Command::new(program).arg("--version"))?;
    let version = banner.split_whitespace().skip_while(|&word| word != "version").nth(1);
    let version = version.filter(|version| version.starts_with("23."));
    Ok(version.with_context(|| format!("{program:?} is not of LLVM 23. {ADVICE}"))?.into())
}

/// Runs a command quietly for its standard output.
pub fn output(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| format!("cannot run {command:?}"))?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{command:?} failed ({}): {complaint}", output.status);
    Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}
