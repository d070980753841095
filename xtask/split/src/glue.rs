//! Shortens the names by which the module imports from its JavaScript glue.
//!
//! wasm-bindgen ends each in a hash. Hashes do not compress, and both files hold every one.

use walrus::Module;

const HASH_DIGITS: usize = 16;

/// Renames the imports, and gives the glue that fits them.
pub fn shorten_imports(module: &mut Module, mut glue: String) -> String {
    for (number, import) in module.imports.iter_mut().enumerate() {
        if import.name.rsplit_once('_').is_some_and(|(_, hash)| hash.len() == HASH_DIGITS) {
            let short = format!("i{number}");
            glue = glue.replace(&import.name, &short);
            import.name = short;
        }
    }
    glue
}
