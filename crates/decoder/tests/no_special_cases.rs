//! What an instruction does is in its row, so no code may know a mnemonic by its spelling.

use std::fs;
use std::path::{Path, PathBuf};

const MNEMONIC_PREFIXES: [&str; 9] =
    ["v_", "s_", "ds_", "buffer_", "tbuffer_", "flat_", "global_", "scratch_", "image_"];
/// Strings that look like mnemonics but are registers or modifiers.
const NOT_MNEMONICS: [&str; 1] = ["flat_scratch"];

fn rust_files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { rust_files(&path) } else { vec![path] }).collect()
}

fn mnemonics_in(code: &str) -> Vec<&str> {
    let lines = code
        .lines()
        .take_while(|line| *line != "#[cfg(test)]")
        .filter(|line| !line.trim_start().starts_with("//"));
    let strings = lines.flat_map(|line| line.split('"').skip(1).step_by(2));
    let is_mnemonic = |text: &&str| {
        MNEMONIC_PREFIXES.iter().any(|prefix| text.starts_with(prefix)) && !text.contains(' ')
    };
    strings.filter(is_mnemonic).filter(|text| !NOT_MNEMONICS.contains(text)).collect()
}

#[test]
fn no_code_spells_a_mnemonic() {
    assert_eq!(mnemonics_in(r#"if name.starts_with("v_cmpx") {"#), ["v_cmpx"]);
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    for path in ["src", "build"].iter().flat_map(|folder| rust_files(&root.join(folder))) {
        assert_eq!(
            mnemonics_in(&fs::read_to_string(&path).unwrap()),
            [""; 0],
            "in {}",
            path.display()
        );
    }
}
