//! Shortens the module's JavaScript glue, and the names by which the module imports from it.

use walrus::Module;

const HASH_DIGITS: usize = 16;

/// Renames the imports, and gives the glue that fits them.
///
/// wasm-bindgen ends each name in a hash. Hashes do not compress, and both files hold every one.
pub fn shorten_imports(module: &mut Module, mut glue: String) -> String {
    for (number, import) in module.imports.iter_mut().enumerate() {
        if import.name.rsplit_once('_').is_some_and(|(_, hash)| hash.len() == HASH_DIGITS) {
            let short = format!("i{number}");
            glue = glue.replace(&import.name, &short);
            import.name = short;
        }
    }
    without_layout(&glue)
}

/// Leaves out indentation and doc comments. The glue has no string that spans lines.
fn without_layout(glue: &str) -> String {
    let is_comment = |line: &str| ["/**", "* ", "*/"].iter().any(|start| line.starts_with(start));
    let lines = glue.lines().map(str::trim_start).filter(|line| !is_comment(line));
    lines.collect::<Vec<_>>().join("\n")
}
