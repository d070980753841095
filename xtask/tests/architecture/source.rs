//! The product's source as tokens, without its tests and its documentation.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use std::fs;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// The Rust files under a folder, except those that hold only tests.
pub fn files(folder: &Path) -> Vec<PathBuf> {
    let entries = WalkDir::new(folder).into_iter();
    let entries = entries.filter_entry(|entry| entry.path().file_stem().unwrap() != "tests");
    let paths = entries.map(|entry| entry.unwrap().into_path());
    paths.filter(|path| path.extension().is_some_and(|ending| ending == "rs")).collect()
}

pub fn tokens_of(file: &Path) -> Vec<TokenTree> {
    tokens(&fs::read_to_string(file).unwrap())
}

pub fn tokens(code: &str) -> Vec<TokenTree> {
    without_tests(code.parse().unwrap())
}

/// Leaves out attributes, and the items that are marked `#[cfg(test)]`.
fn without_tests(stream: TokenStream) -> Vec<TokenTree> {
    let (mut stream, mut kept) = (stream.into_iter().peekable(), Vec::new());
    while let Some(token) = stream.next() {
        if is(&token, "#") {
            stream.next_if(|token| is(token, "!"));
            let attribute = stream.next().unwrap();
            if attribute.to_string().replace(' ', "") == "[cfg(test)]" {
                stream.find(|token| is(token, ";") || braces(token).is_some());
            }
        } else if let TokenTree::Group(group) = token {
            let inside = without_tests(group.stream()).into_iter().collect();
            kept.push(Group::new(group.delimiter(), inside).into());
        } else {
            kept.push(token);
        }
    }
    kept
}

/// Whether it is this word or this sign.
pub fn is(token: &TokenTree, text: &str) -> bool {
    !matches!(token, TokenTree::Group(_)) && token.to_string() == text
}

pub fn braces(token: &TokenTree) -> Option<Vec<TokenTree>> {
    match token {
        TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => Some(inside(token)),
        _ => None,
    }
}

/// What is in any kind of brackets. Other tokens have nothing.
pub fn inside(token: &TokenTree) -> Vec<TokenTree> {
    match token {
        TokenTree::Group(group) => group.stream().into_iter().collect(),
        _ => Vec::new(),
    }
}
