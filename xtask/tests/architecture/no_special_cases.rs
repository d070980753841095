//! What an instruction does is in its row, so no code may know a mnemonic by its spelling.

use crate::source::{files, inside, root, tokens, tokens_of};
use proc_macro2::TokenTree;
use std::fs;

const MNEMONIC_PREFIXES: [&str; 9] =
    ["v_", "s_", "ds_", "buffer_", "tbuffer_", "flat_", "global_", "scratch_", "image_"];
/// Strings that look like mnemonics but are registers or modifiers.
const NOT_MNEMONICS: [&str; 1] = ["flat_scratch"];

fn mnemonics_in(tokens: &[TokenTree]) -> Vec<String> {
    let of_token = |token: &TokenTree| match token {
        TokenTree::Literal(literal) => {
            let literal = literal.to_string();
            let text = literal.split('"').nth(1).unwrap_or_default();
            let is_mnemonic = MNEMONIC_PREFIXES.iter().any(|prefix| text.starts_with(prefix))
                && !text.contains(' ')
                && !NOT_MNEMONICS.contains(&text);
            Vec::from_iter(is_mnemonic.then(|| text.to_owned()))
        }
        _ => mnemonics_in(&inside(token)),
    };
    tokens.iter().flat_map(of_token).collect()
}

#[test]
fn a_mnemonic_is_seen_after_a_test_but_not_in_one() {
    let code = r#"
        #[cfg(test)] mod tests { const A: &str = "s_nop"; }
        /// "v_nop"
        fn f() { name.starts_with(b"v_cmpx"); }
    "#;
    assert_eq!(mnemonics_in(&tokens(code)), ["v_cmpx"]);
}

#[test]
fn no_code_spells_a_mnemonic() {
    let crates = fs::read_dir(root().join("crates")).unwrap().map(|entry| entry.unwrap().path());
    let folders = crates.chain([root().into()]).flat_map(|at| [at.join("src"), at.join("build")]);
    let found: Vec<String> = (folders.filter(|folder| folder.is_dir()))
        .flat_map(|folder| files(&folder))
        .map(|file| (mnemonics_in(&tokens_of(&file)), file))
        .filter(|(mnemonics, _)| !mnemonics.is_empty())
        .map(|(mnemonics, file)| format!("{}: {mnemonics:?}", file.display()))
        .collect();
    assert!(found.is_empty(), "{}", found.join("\n"));
}
