//! Real compiler output: a part of libclc, compiled for one CPU and linked to itself for size.

use crate::tools::{Tools, output};
use anyhow::{Result, ensure};
use gfxlens_decoder::{Context, Target};
use std::fs;
use std::path::{Path, PathBuf};

/// Every built-in function whose first argument is a float3, a double3 or an int3.
const FUNCTIONS: &str = "^_Z[0-9]+[a-z0-9_]+Dv3_[fdi]";
/// The slow tasks get this much less code.
const SLICE_DIVISOR: usize = 8;
/// How much more code shows how the command's time grows.
pub const SCALE: usize = 10;

pub struct Workload {
    pub target: Target,
    pub whole: Object,
    pub slice: Object,
    /// [`SCALE`] times the whole. It is too large to keep, so it lasts as long as this does.
    pub scaled: PathBuf,
}

/// An object file with some copies of the library.
pub struct Object {
    pub path: PathBuf,
    /// Its code alone, as a file and in memory.
    pub code_path: PathBuf,
    pub code: Vec<u8>,
    pub instructions: usize,
}

impl Workload {
    pub fn build(tools: &Tools, target: Target, megabytes: usize) -> Result<Workload> {
        let library = compile(tools, target.cpu().name())?;
        let size = Object::read(tools, target, library.clone())?.code.len();
        let copies = ((megabytes * 1_000_000 + size / 2) / size).max(1);
        let linked = |name: &str, copies: usize| -> Result<PathBuf> {
            let path = tools.cache.join(name);
            output(
                tools.llvm("ld.lld").arg("-r").args(vec![&library; copies]).arg("-o").arg(&path),
            )?;
            Ok(path)
        };
        Ok(Workload {
            target,
            whole: Object::read(tools, target, linked("whole.o", copies)?)?,
            slice: Object::read(
                tools,
                target,
                linked("slice.o", (copies / SLICE_DIVISOR).max(1))?,
            )?,
            scaled: linked("scaled.o", SCALE * copies)?,
        })
    }
}

impl Drop for Workload {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.scaled);
    }
}

impl Object {
    fn read(tools: &Tools, target: Target, path: PathBuf) -> Result<Object> {
        let code_path = path.with_extension("bin");
        let extract = ["--output-target=binary", "--only-section=.text"];
        output(tools.llvm("llvm-objcopy").args(extract).args([&path, &code_path]))?;
        let code = fs::read(&code_path)?;
        ensure!(!code.is_empty(), "{path:?} has no code");
        let instructions = target.instructions(&code, Context::at(0)).count();
        Ok(Object { path, code_path, code, instructions })
    }

    /// Writes `text` to a file beside it.
    pub fn write_beside(&self, extension: &str, text: &str) -> Result<PathBuf> {
        let path = self.path.with_extension(extension);
        fs::write(&path, text)?;
        Ok(path)
    }
}

/// One copy of the library, which is compiled only once.
fn compile(tools: &Tools, cpu: &str) -> Result<PathBuf> {
    let [bitcode, draft, library] =
        ["bc", "draft", "o"].map(|extension| tools.cache.join(format!("{cpu}.{extension}")));
    if library.exists() {
        return Ok(library);
    }
    eprintln!("==> Compiling libclc for {cpu}");
    let run = |program: &str, options: &[&str], from: &Path, to: &Path| {
        output(tools.llvm(program).args(options).arg(from).arg("-o").arg(to))
    };
    let (functions, mcpu) = (format!("--rfunc={FUNCTIONS}"), format!("-mcpu={cpu}"));
    run("llvm-extract", &["--recursive", &functions], &tools.libclc, &bitcode)?;
    run("llc", &["-O2", "-filetype=obj", &mcpu], &bitcode, &draft)?;
    // Copies then link with no clash of symbols, and with no padding to count as instructions.
    let linkable = ["--wildcard", "--localize-symbol=*", "--set-section-alignment=.text=4"];
    output(tools.llvm("llvm-objcopy").args(linkable).args([&draft, &library]))?;
    Ok(library)
}
