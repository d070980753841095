//! Another assembler's bytes for the same program.

use crate::{Input, Region};
use gfxlens_decoder::Target;

impl Input {
    /// This assembly, in which each instruction has the bytes at its place in `bytes` if those
    /// differ only in bits that its text cannot say, such as the filler of an unused source.
    /// `bytes` stand for all the regions, joined.
    #[must_use]
    pub fn with_equivalent_bytes(&self, mut bytes: &[u8], target: Target) -> Input {
        let mut input = self.clone();
        for region in &mut input.regions {
            let others = bytes.split_off(..region.bytes.len().min(bytes.len())).unwrap_or_default();
            region.bytes = self.merged(region, others, target).into();
        }
        input
    }

    fn merged(&self, region: &Region, others: &[u8], target: Target) -> Vec<u8> {
        let (own_target, mut merged) = (region.target(target), Vec::new());
        for (at, instruction) in region.instructions(target) {
            let own = instruction.bytes();
            // Data says every bit.
            let is_equivalent = |other: &&[u8]| {
                *other != own
                    && self.program.has_instruction_at(at.address())
                    && own_target.decode(other).encoding().is_some_and(|usual| *usual == *own)
            };
            let other = others.get(merged.len()..merged.len() + own.len());
            merged.extend_from_slice(other.filter(is_equivalent).unwrap_or(own));
        }
        merged
    }
}
