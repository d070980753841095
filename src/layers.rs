//! Checks that each folder of `src/` uses only those below it.

use std::fs;
use std::path::{Path, PathBuf};

/// From the lowest to the highest.
const LAYERS: [&str; 5] = ["model", "link", "browser", "state", "components"];

fn source_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

/// The Rust files at or under `path`. Tests are left out, since they may use any layer.
fn sources(path: PathBuf) -> Vec<PathBuf> {
    if path.file_stem().is_some_and(|name| name == "tests") {
        Vec::new()
    } else if path.is_dir() {
        entries(&path).into_iter().flat_map(sources).collect()
    } else {
        path.extension().is_some_and(|kind| kind == "rs").then_some(path).into_iter().collect()
    }
}

/// Whether a line of code has a path that ends in `layer` or goes through it.
fn uses(line: &str, layer: &str) -> bool {
    let is_import = line.split_whitespace().take(2).any(|word| word == "use");
    let code = line.split("//").next().unwrap_or_default();
    let mut paths = code.split(|c: char| !(c.is_alphanumeric() || c == '_' || c == ':'));
    paths.any(|path| (is_import || path.contains("::")) && path.split("::").any(|s| s == layer))
}

#[test]
fn every_folder_is_a_layer() {
    for folder in entries(&source_folder()).iter().filter(|path| path.is_dir()) {
        let is_known = LAYERS.iter().chain(&["bin"]).any(|name| folder.ends_with(name));
        assert!(is_known, "{} needs a place in LAYERS", folder.display());
    }
}

#[test]
fn no_layer_uses_a_higher_one() {
    for (level, layer) in LAYERS.iter().enumerate() {
        let files = sources(source_folder().join(layer));
        assert!(!files.is_empty(), "the layer {layer} has no files");
        for file in files {
            for line in fs::read_to_string(&file).unwrap().lines() {
                let higher = LAYERS[level + 1..].iter().find(|higher| uses(line, higher));
                assert_eq!(higher, None, "{} has `{line}`", file.display());
            }
        }
    }
}

#[test]
fn a_use_is_seen_however_it_is_written() {
    for line in ["use crate::state::State;", "use crate::{link, state};", "f(super::state::X)"] {
        assert!(uses(line, "state"), "{line}");
    }
    for line in ["let state = State::get();", "// crate::state", "web_sys::History::push_state"] {
        assert!(!uses(line, "state"), "{line}");
    }
}
