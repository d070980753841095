//! Reads the files that `cargo xtask golden` writes.

use gfxlens_decoder::Target;
use std::fs;
use std::sync::{Arc, LazyLock};

#[allow(dead_code, reason = "each test reads the fields that it needs")]
pub struct Line {
    pub place: String,
    pub targets: Arc<[Target]>,
    pub bytes: Vec<u8>,
    /// All columns, the bytes included.
    pub text: String,
}

pub static LINES: LazyLock<Vec<Line>> = LazyLock::new(|| {
    let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/golden")).unwrap();
    let mut paths: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "tsv"));
    paths.sort();
    let mut lines = Vec::new();
    for path in paths {
        let mut targets: Arc<[Target]> = Arc::new([]);
        for (number, line) in (1..).zip(fs::read_to_string(&path).unwrap().lines()) {
            let place = format!("{}:{number}", path.file_name().unwrap().display());
            if let Some(names) = line.strip_prefix("@ ") {
                targets = names.split(' ').flat_map(with_twins).map(target_named).collect();
            } else if !line.is_empty() && !line.starts_with('#') {
                assert!(!targets.is_empty(), "{place}: no targets are named above this line");
                let bytes = unhex(line.split('\t').next().unwrap());
                lines.push(Line { place, targets: targets.clone(), bytes, text: line.into() });
            }
        }
    }
    lines
});

fn with_twins(name: &str) -> impl Iterator<Item = &str> {
    let mut rows = include_str!("../golden/twins.txt").lines();
    rows.find(|row| row.split(' ').next() == Some(name)).unwrap_or(name).split(' ')
}

fn target_named(name: &str) -> Target {
    let (cpu, attributes) = name.split_once(':').unwrap_or((name, ""));
    let (target, warnings) = Target::parse(cpu, attributes).unwrap();
    assert_eq!(warnings, [], "{name}");
    target
}

fn unhex(text: &str) -> Vec<u8> {
    let byte = |at| u8::from_str_radix(&text[at..at + 2], 16).unwrap();
    (0..text.len()).step_by(2).map(byte).collect()
}
