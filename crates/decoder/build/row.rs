//! Opcode rows: a mnemonic, its shape, and its number wherever that changes.

use crate::condition::{self, Needs};
use crate::generation::Generation;
use crate::source::Line;
use crate::traits::Traits;

/// A row as one generation has it.
pub struct Row<'a> {
    pub line: &'a Line,
    pub mnemonic: &'a str,
    pub shape: &'a str,
    /// The words after the shape that choose its forms.
    pub traits: Vec<&'a str>,
    /// Those that the decoder keeps.
    pub kept_traits: Traits,
    pub opcode: u32,
    pub needs: Needs,
}

impl Row<'_> {
    /// `None` where the generation lacks the instruction.
    pub fn of(line: &Line, generation: Generation) -> Option<Row<'_>> {
        let [mnemonic, shape, rest @ ..] = &line.words[..] else {
            line.fail("expected a mnemonic and a shape")
        };
        let mut row = Row {
            line,
            mnemonic,
            shape,
            traits: Vec::new(),
            kept_traits: Traits::default(),
            opcode: 0,
            needs: Needs::default(),
        };
        let mut present = false;
        let mut words = rest.iter();
        while let Some(word) = words.next() {
            if let Some((since, number)) = word.split_once('=') {
                if condition::generation(line, since) > generation {
                    break;
                }
                present = number != "-";
                row.opcode = if present { line.number(number) } else { 0 };
            } else if word == "as" {
                row.mnemonic = words.next().unwrap_or_else(|| line.fail("`as` needs a mnemonic"));
            } else {
                match word.split_once('@').unwrap_or((word, "..")) {
                    (_, ranges) if !condition::covers(line, ranges, generation) => {}
                    (feature, _) if feature.starts_with(['+', '-']) => row.needs.add(line, feature),
                    (name, _) => match Traits::named(name) {
                        Some(kept) => row.kept_traits = row.kept_traits.with(kept),
                        None => row.traits.push(name),
                    },
                }
            }
        }
        present.then_some(row)
    }

    pub fn has(&self, name: &str) -> bool {
        self.traits.contains(&name)
    }
}
