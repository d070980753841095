//! Compiles the tables in `isa/` to static arrays.
//!
//! `source` reads lines; `format`, `shape` and `row` give them meaning; `valu` composes the forms of
//! vector ALU rows; `term`, `glossary` and `summary` hold the wording of explanations; `form` binds a shape to a format's bits; `compile` does that for every row in
//! every generation; `priors` says how rare each mnemonic is; `emit` writes the result as Rust.

mod aliases;
mod catalogue;
mod compile;
mod condition;
mod emit;
mod form;
mod format;
mod glossary;
mod priors;
mod row;
mod shape;
mod source;
mod summary;
mod term;
mod valu;

// The library and this script must agree on the numbering, so both compile these files.
#[allow(dead_code)]
#[path = "../src/target/cpu_table.rs"]
mod cpu_table;
#[allow(dead_code)]
#[path = "../src/target/feature.rs"]
mod feature;
#[allow(dead_code)]
#[path = "../src/target/generation.rs"]
mod generation;
#[allow(dead_code)]
#[path = "../src/traits.rs"]
mod traits;

use std::path::Path;
use std::{env, fs};

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=isa");
    let isa = compile::Isa::parse(&source::read_blocks(Path::new("isa"))?);
    let out_dir = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    let summaries = summary::Summaries::read(Path::new("isa/summaries"))?;
    let path = Path::new("isa/priors.txt");
    let priors = priors::Priors::of(&isa, &source::parse_blocks(path, &fs::read_to_string(path)?));
    let path = Path::new("isa/renames.txt");
    let renames = source::parse_blocks(path, &fs::read_to_string(path)?);
    let catalogue = catalogue::Catalogue::of(&isa, &summaries, &renames);
    let path = Path::new("isa/aliases.txt");
    let aliases =
        aliases::rust(&source::parse_blocks(path, &fs::read_to_string(path)?), &catalogue);
    let tables = emit::rust(&isa, &catalogue, &priors) + &aliases;
    fs::write(Path::new(&out_dir).join("tables.rs"), tables)
}
