//! The other names that LLVM takes for an instruction.

use super::{Candidate, Index, SUFFIXES};
use crate::Target;
use crate::tables::{Alias, Entry};

impl Index {
    /// The forms of a mnemonic without a suffix, or of an alias.
    pub(super) fn resolve(&self, word: &str, target: Target) -> Option<&[Candidate]> {
        self.forms(word).or_else(|| match Alias::of(word, target.generation()) {
            Some(alias) => self.forms(alias.meaning?),
            // No mnemonic has a suffix, and the search below reads every entry.
            None if has_suffix(word) => None,
            None => Entry::named(word)
                .filter(|entry| entry.cpus().any(|cpu| cpu < target.cpu()))
                .find_map(|entry| self.forms(self.name_of(entry)?)),
        })
    }

    /// What this target calls an instruction of any generation.
    pub(super) fn name_of(&self, entry: &Entry) -> Option<&'static str> {
        self.entries().filter(|own| own.row() == entry.row()).map(|own| own.mnemonic.as_str()).min()
    }
}

fn has_suffix(word: &str) -> bool {
    SUFFIXES.iter().any(|(suffix, _)| word.ends_with(suffix))
}

#[cfg(test)]
mod tests {
    use super::has_suffix;
    use crate::tables::Entry;

    #[test]
    fn no_mnemonic_has_a_suffix() {
        for entry in Entry::all() {
            assert!(!has_suffix(entry.mnemonic.as_str()), "{}", entry.mnemonic.as_str());
        }
    }
}
