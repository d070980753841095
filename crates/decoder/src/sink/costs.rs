//! How rare the values of an instruction's fields are in real code, in bits.

use crate::isa::Bits;

/// The cost of what LLVM decodes but would not assemble.
pub(crate) const REFUSED: u32 = 16;

/// Where operands put the cost of their fields. Fields that none of them weighs cost by a general rule.
#[derive(Default)]
pub(crate) struct Costs {
    pub writes_exec: bool,
    pub total: u32,
    pub weighed: u128,
    /// The codes of the first scalar values that the instruction reads.
    scalars: [u32; 3],
    pub scalar_count: usize,
    /// The last two that the instruction named.
    vgprs: [Option<u16>; 2],
}

impl Costs {
    /// Says that the value of `field` occurs about once in 2^`cost` times.
    #[inline]
    pub fn charge(&mut self, field: Bits, cost: u32) {
        self.weighed |= field.mask();
        self.total += cost;
    }

    /// Compilers allocate nearby registers to values that are used together.
    #[inline]
    pub fn distance_to_named_vgprs(&mut self, index: u16) -> Option<u16> {
        let distance = self.vgprs.iter().flatten().map(|named| named.abs_diff(index)).min();
        self.vgprs = [self.vgprs[1], Some(index)];
        distance
    }

    /// Says that the instruction reads a scalar register or the literal, by its operand code.
    pub fn reads_scalar(&mut self, operand_code: u32) {
        let count = self.scalar_count;
        if count < self.scalars.len() && !self.scalars[..count].contains(&operand_code) {
            self.scalars[count] = operand_code;
            self.scalar_count += 1;
        }
    }
}
