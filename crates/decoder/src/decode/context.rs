//! Walking through code, with what the bytes alone do not say.

use super::high_vgprs::high_bits_after;
use crate::target::Generation;
use crate::{Instruction, Target};

/// What the bytes alone do not say: the address, and state that earlier instructions set.
///
/// It is small, so an index of contexts gives random access to a long listing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Context {
    address: u64,
    /// Two bits for each of three sources and the destination, on gfx1250.
    pub(crate) vgpr_high_bits: u8,
    /// How many dwords from here on are the end of an instruction that started earlier.
    pub(crate) leftover_dwords: u8,
}

impl Context {
    /// The context at the start of a region.
    pub fn at(address: u64) -> Context {
        Context { address, ..Context::default() }
    }

    /// This context for code that was cut inside an instruction, of which `dwords` are left.
    /// [`Target::instructions`] gives each of them as truncated, whatever it looks like.
    #[must_use]
    pub fn with_leftover(self, dwords: u8) -> Context {
        Context { leftover_dwords: dwords, ..self }
    }

    /// This context after a jump to `address`.
    #[must_use]
    pub fn moved_to(self, address: u64) -> Context {
        Context { address, leftover_dwords: 0, ..self }
    }

    /// The address of the instruction.
    pub fn address(self) -> u64 {
        self.address
    }

    /// The context of the instruction that follows this one.
    #[inline]
    pub fn after(self, instruction: &Instruction) -> Context {
        let vgpr_high_bits = match instruction.code.generation() {
            Generation::Gfx1250 => high_bits_after(instruction, self.vgpr_high_bits),
            _ => 0,
        };
        Context {
            address: self.address.wrapping_add(instruction.bytes().len() as u64),
            vgpr_high_bits,
            leftover_dwords: self.leftover_dwords.saturating_sub(1),
        }
    }
}

/// The iterator of [`Target::instructions`].
#[derive(Clone, Debug)]
pub struct Instructions<'a> {
    /// The last that was decoded.
    instruction: Instruction,
    rest: &'a [u8],
    context: Context,
    /// It ends once no more bytes than these are left.
    spared: usize,
}

impl Target {
    /// Decodes all of `bytes`, which start at `context`.
    pub fn instructions(self, bytes: &[u8], context: Context) -> Instructions<'_> {
        Instructions { instruction: Instruction::blank(self), rest: bytes, context, spared: 0 }
    }
}

impl Instructions<'_> {
    /// Only those that start within so many bytes. They decode as they do with the rest after them.
    #[must_use]
    pub fn ending_after(self, bytes: usize) -> Self {
        Instructions { spared: self.rest.len().saturating_sub(bytes), ..self }
    }

    /// Does what [`next`](Iterator::next) does, but lends the instruction, which saves copying it.
    #[inline(always)]
    pub fn advance(&mut self) -> Option<(Context, &Instruction)> {
        if self.rest.len() <= self.spared {
            return None;
        }
        let (context, instruction) = (self.context, &mut self.instruction);
        match context.leftover_dwords {
            0 => instruction.decode(self.rest),
            _ => instruction.decode_leftover(self.rest),
        }
        self.rest = &self.rest[instruction.bytes().len()..];
        self.context = context.after(instruction);
        Some((context, instruction))
    }
}

impl Iterator for Instructions<'_> {
    type Item = (Context, Instruction);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.advance().map(|(context, instruction)| (context, *instruction))
    }
}
