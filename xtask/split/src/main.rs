//! Splits the page's wasm into a core, which the first decode needs, and an extension.
//!
//! The page's source knows nothing of the split. Where the core calls a function of the extension,
//! a stub first has the extension loaded if it has not arrived. So any division works, and
//! `deferred.txt` only decides what is downloaded when.

mod division;
mod modules;

use anyhow::{Context, Result};
use clap::Parser;
use division::Division;
use std::path::PathBuf;
use walrus::ModuleConfig;

#[derive(Parser)]
struct Arguments {
    /// The output of wasm-bindgen, with the names of its functions
    whole: PathBuf,
    core: PathBuf,
    extension: PathBuf,
}

fn main() -> Result<()> {
    let Arguments { whole, core, extension } = Arguments::parse();
    let open =
        || ModuleConfig::new().parse_file(&whole).with_context(|| whole.display().to_string());
    let module = open()?;
    let division = Division::of(&module, include_str!("../deferred.txt"))?;
    modules::core(module, &division)?.emit_wasm_file(core)?;
    modules::extension(open()?, &division).emit_wasm_file(extension)
}
