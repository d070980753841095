//! Opcode rows: a mnemonic, its shape, and its number wherever that changes.

use crate::condition::{self, Needs};
use crate::generation::Generation;
use crate::properties::Properties;
use crate::property_words;
use crate::source::Line;

/// A row as one generation has it.
pub struct Row<'a> {
    pub line: &'a Line,
    pub mnemonic: &'a str,
    pub shape: &'a str,
    /// The words after the shape that choose its forms.
    pub traits: Vec<&'a str>,
    /// What the other words say.
    pub properties: Properties,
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
            properties: Properties::NONE,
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
                    (name, _) => match property_words::parse(name) {
                        Some(kept) => row.properties = row.properties.with(kept),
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
