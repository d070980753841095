//! What would work in the place of a word that is no mnemonic, or not yet a whole one.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::{Index, SUFFIXES};
use crate::explain::wording;
use crate::tables::Entry;
use crate::target::edit_distance;
use crate::{Cpu, Target};

/// Longer than any mnemonic. The rest of a word is neither compared nor repeated.
const LONGEST_WORD: usize = 64;
const MOST_COMPLETIONS: usize = 32;

impl Index {
    /// Each mnemonic that starts with `prefix`, with its summary.
    pub fn completions(&self, prefix: &str) -> Vec<(&'static str, &'static str)> {
        let prefix = prefix.to_ascii_lowercase();
        let order = |entry: &Entry| {
            let name = entry.mnemonic.as_str();
            (name != prefix, entry.rarity, name)
        };
        let mut best: Vec<&Entry> = Vec::new();
        for entry in self.entries().filter(|entry| entry.mnemonic.as_str().starts_with(&prefix)) {
            best.insert(best.partition_point(|old| order(old) <= order(entry)), entry);
            best.truncate(MOST_COMPLETIONS);
        }
        best.iter().map(|entry| (entry.mnemonic.as_str(), entry.summary())).collect()
    }

    /// The message for a word that means nothing on `target`.
    pub(super) fn advice(&self, word: &str, target: Target) -> String {
        let cpu = target.cpu().name();
        if let Some((end, _)) = word.char_indices().nth(LONGEST_WORD) {
            return format!("{}… is too long for a mnemonic", &word[..end]);
        }
        let suffix = SUFFIXES.iter().map(|(suffix, _)| *suffix).find(|each| word.ends_with(each));
        let stem = &word[..word.len() - suffix.map_or(0, str::len)];
        if self.forms(stem).is_some() {
            return format!("LLVM takes no {word} on {cpu}; write {stem}");
        }
        if Entry::named(stem).next().is_none() {
            return match self.nearest(stem) {
                Some(name) => format!("unknown instruction {word}; the nearest on {cpu} is {name}"),
                None => format!("unknown instruction {word}"),
            };
        }
        if let Some(setting) = setting_for(stem, target) {
            return format!("{stem} needs {setting} on {cpu}");
        }
        let owners: Vec<Cpu> = Entry::named(stem).flat_map(Entry::cpus).collect();
        let mut message = format!("{cpu} has no {stem}, which is on {}", wording::cpus(&owners));
        let renamed = Entry::named(stem).filter_map(|entry| self.name_of(entry).map(String::from));
        let names = wording::distinct(renamed);
        if !names.is_empty() {
            message += &format!("; here it is {}", names.join(" or "));
        }
        message
    }

    /// Of equally near names, the most common. One that is far off would only mislead.
    fn nearest(&self, word: &str) -> Option<&'static str> {
        let limit = 1 + word.len() / 4;
        let near =
            self.entries().filter(|own| own.mnemonic.as_str().len().abs_diff(word.len()) <= limit);
        let scored = near.map(|own| {
            (edit_distance(word, own.mnemonic.as_str()), own.rarity, own.mnemonic.as_str())
        });
        scored.min().filter(|(distance, ..)| *distance <= limit).map(|(.., name)| name)
    }
}

/// The change of attributes, as `--mattr` spells it, that would give `target` this mnemonic.
fn setting_for(mnemonic: &str, target: Target) -> Option<String> {
    let cpu = target.cpu();
    let undoes_a_choice = |attribute| Target::new(cpu).has(attribute) != target.has(attribute);
    let mut changes = cpu.attributes().filter(|&each| each.is_mode() || undoes_a_choice(each));
    let attribute = changes.find(|&each| !target.toggled(each).opcodes_named(mnemonic).is_empty());
    attribute.map(|attribute| target.toggle_text(attribute))
}
