//! The other names that LLVM takes for an instruction.

use super::{Candidate, Index};
use crate::Target;
use crate::tables::{Alias, Entry};

impl Index {
    /// The forms of a mnemonic without a suffix, or of an alias.
    pub(super) fn resolve(&self, word: &str, target: Target) -> Option<&[Candidate]> {
        self.forms(word).or_else(|| match Alias::of(word, target.generation()) {
            Some(alias) => self.forms(alias.meaning?),
            None => Entry::named(word)
                .filter(|entry| entry.cpus().any(|cpu| cpu.generation() < target.generation()))
                .find_map(|entry| self.forms(self.name_of(entry)?)),
        })
    }

    /// What this target calls an instruction of any generation.
    pub(super) fn name_of(&self, entry: &Entry) -> Option<&'static str> {
        self.entries().find(|own| own.row() == entry.row()).map(|own| own.mnemonic.as_str())
    }
}
