//! What an unused source holds: 0x80 from LLVM 23 on, and 0 from older compilers. Both are ordinary.

use crate::Instruction;

impl Instruction {
    /// This instruction, with the filler of `other` in the sources that neither of them uses.
    #[must_use]
    pub fn with_filler_of(&self, other: &Instruction) -> Instruction {
        let (shared, mut words) = (self.filler() & other.filler(), self.code.words);
        if shared == 0 {
            return *self;
        }
        words.set_head(words.head() & !shared | other.code.words.head() & shared);
        self.code.target.decode(&words.0[..self.bytes().len()])
    }

    /// Whether its bytes are its [`encoding`](Self::encoding), with either filler in unused sources.
    pub fn is_canonical(&self) -> bool {
        self.encoding().is_some_and(|encoding| {
            *encoding == *self.bytes()
                || self.code.target.decode(&encoding).with_filler_of(self).bytes() == self.bytes()
        })
    }

    fn filler(&self) -> u128 {
        self.outcome.map_or(0, |operations| operations.first.form.filler())
    }
}
