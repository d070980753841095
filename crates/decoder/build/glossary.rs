//! What each field is for.

use crate::source::{Block, Line};

#[derive(Default)]
pub struct Glossary {
    /// The role that heads each line's block, and the line.
    lines: Vec<(String, Line)>,
}

impl Glossary {
    pub fn add(&mut self, block: &Block) {
        let [_, role] = &block.head.words[..] else { block.head.fail("expected a role") };
        let role = role[..1].to_uppercase() + &role[1..];
        self.lines.extend(block.body.iter().map(|line| (role.clone(), line.clone())));
    }

    /// The number of the most exact line on the field that `line` defines in `format`.
    pub fn find(&self, format: &str, name: &str, line: &Line) -> usize {
        let key = &line.words[0];
        let pieces: Vec<&str> = key.split(|letter: char| letter.is_ascii_digit()).collect();
        let numbered = pieces.join("%").replace("%%", "%");
        let names = [
            format!("{key}={name}"),
            format!("{format}.{key}"),
            format!("{format}.{numbered}"),
            key.clone(),
            numbered,
        ];
        let found = names
            .iter()
            .find_map(|name| self.lines.iter().position(|(_, entry)| entry.words[0] == *name));
        found.unwrap_or_else(|| line.fail("is not in the glossary"))
    }

    pub fn rows(&self) -> Vec<String> {
        self.lines
            .iter()
            .map(|(role, line)| format!("(FieldRole::{role}, {:?})", line.prose_after(1)))
            .collect()
    }
}
