//! Splits the page's wasm into a core, which the first decode needs, and an extension.
//!
//! The page's source knows nothing of the split. Where the core calls a function of the extension,
//! a stub first has the extension loaded if it has not arrived. So any division works, and
//! `deferred.txt` only decides what is downloaded when.

mod columns;
mod division;
mod glue;
mod graph;
mod modules;
mod relocations;

use anyhow::{Context, Result};
use clap::Parser;
use division::Division;
use graph::Graph;
use relocations::Relocations;
use std::fs;
use std::path::{Path, PathBuf};
use walrus::{Module, ModuleConfig};

#[derive(Parser)]
struct Arguments {
    /// The output of the linker, with its relocations
    linked: PathBuf,
    /// What wasm-bindgen made of it, with the names of its functions left mangled
    whole: PathBuf,
    /// The JavaScript that goes with that, which is rewritten
    glue: PathBuf,
    core: PathBuf,
    extension: PathBuf,
}

fn main() -> Result<()> {
    let Arguments { linked, whole, glue, core, extension } = Arguments::parse();
    let bytes = fs::read(&linked).with_context(|| linked.display().to_string())?;
    let relocations = Relocations::read(&bytes).with_context(|| linked.display().to_string())?;
    let mut module = open(&whole)?;
    fs::write(&glue, glue::shorten_imports(&mut module, fs::read_to_string(&glue)?))?;
    let graph = Graph::of(&module, &relocations);
    let division = Division::of(&module, &graph, include_str!("../deferred.txt"))?;
    let mut module = modules::core(module, &division)?;
    columns::store_by_column(&mut module, &graph.pieces)?;
    module.emit_wasm_file(core)?;
    modules::extension(open(&whole)?, &division)?.emit_wasm_file(extension)
}

fn open(path: &Path) -> Result<Module> {
    let mut module =
        ModuleConfig::new().parse_file(path).with_context(|| path.display().to_string())?;
    // wasm-bindgen passes the linker's notes on, although they no longer fit the code.
    let notes = module.customs.iter().filter(|(_, section)| section.name() != "target_features");
    for section in Vec::from_iter(notes.map(|(id, _)| id)) {
        module.customs.delete(section);
    }
    Ok(module)
}
