//! What an operand sees of the instruction that it is part of.

use crate::Target;
use crate::isa::{Bits, Words};
use crate::target::Generation;

/// An instruction's words on a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Code {
    pub words: Words,
    pub target: Target,
    /// The size without the literal, which is where the literal starts.
    pub fixed_size: u8,
    /// 0, 4 or 8. All operands share one literal.
    pub literal_size: u8,
}

impl Code {
    #[inline]
    pub fn get(&self, bits: Bits) -> u32 {
        self.words.get(bits)
    }

    #[inline]
    pub fn is_set(&self, bits: Bits) -> bool {
        self.get(bits) != 0
    }

    #[inline]
    pub fn generation(&self) -> Generation {
        self.target.generation()
    }

    /// The literal's low and high dwords. The high one exists only in a 64-bit literal.
    #[inline]
    pub fn literal_bits(&self) -> [Bits; 2] {
        let low = Bits::new(8 * self.fixed_size, 32);
        [low, if self.literal_size == 8 { low.part(32, 32) } else { Bits::NONE }]
    }

    #[inline]
    pub fn literal(&self) -> u64 {
        let [low, high] = self.literal_bits();
        u64::from(self.get(high)) << 32 | u64::from(self.get(low))
    }

    /// Whether the hardware takes a literal after an ALU form of this size. LLVM decodes one after any.
    #[inline]
    pub fn may_have_literal(&self) -> bool {
        self.fixed_size <= if self.generation() >= Generation::Gfx10 { 8 } else { 4 }
    }

    /// Whether LLVM looks far enough to find a 32-bit literal.
    #[inline]
    pub fn has_room_for_literal(&self) -> bool {
        self.fixed_size == 4 || self.fixed_size + 4 <= self.target.longest_instruction()
    }

    /// Sets the literal, unless an earlier operand has.
    pub fn offer_literal(&mut self, value: u64, size: u8) {
        if self.literal_size == 0 {
            self.literal_size = size;
            let [low, high] = self.literal_bits();
            self.words.set(low, value as u32);
            self.words.set(high, (value >> 32) as u32);
        }
    }

    #[inline]
    pub fn size(&self) -> u8 {
        self.fixed_size + self.literal_size
    }
}
