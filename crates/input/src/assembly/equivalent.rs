//! Another assembler's bytes for the same program.

use crate::{Input, Region};
use gfxlens_decoder::Target;

impl Input {
    /// This assembly with `bytes` in place of those of all its regions, if they differ only in bits
    /// that its text cannot say. Assemblers fill an unused source field in different ways.
    pub fn with_equivalent_bytes(&self, mut bytes: &[u8], target: Target) -> Option<Input> {
        let mut input = self.is_assembly().then(|| self.clone())?;
        for region in &mut input.regions {
            let other = bytes.split_off(..region.bytes.len())?;
            self.is_equivalent(region, other, target).then_some(())?;
            region.bytes = other.to_vec().into();
        }
        bytes.is_empty().then_some(input)
    }

    fn is_equivalent(&self, region: &Region, mut bytes: &[u8], target: Target) -> bool {
        let decode = |bytes: &[u8]| region.target(target).decode(bytes);
        region.instructions(target).all(|(at, own)| {
            let other = bytes.split_off(..own.bytes().len()).unwrap_or_default();
            // Data says every bit.
            other == own.bytes()
                || self.statement_at(at.address()).is_some()
                    && decode(other).encoding().is_some_and(|canonical| *canonical == *own.bytes())
        })
    }
}
