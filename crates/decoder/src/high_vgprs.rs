//! gfx1250 has 1024 VGPRs and fields for 256. The high bits of each number come from the context.

use alloc::vec::Vec;

use crate::bits::Bits;
use crate::traits::Traits;
use crate::{Context, Instruction};

/// The fields that take the first, second, third and fourth pair of high bits.
const FIELDS_BY_PAIR: [&[&str]; 4] = [
    &["SRC0", "VSRC0", "SRCX0", "SRCY0", "ADDR", "VADDR", "VADDR0"],
    &["SRC1", "VSRC1", "VSRCX1", "VSRCY1", "DATA0", "VSRC", "VADDR1"],
    &["SRC2", "VSRCX2", "VSRCY2", "DATA1", "VADDR2"],
    &["VDST", "VDSTX", "VDSTY", "VDATA"],
];

/// What to add to the VGPR numbers in some fields.
#[derive(Default)]
pub(crate) struct HighVgprs(Vec<(Bits, u16)>);

impl HighVgprs {
    pub const NONE: &HighVgprs = &HighVgprs(Vec::new());

    #[inline]
    pub fn of(instruction: &Instruction, context: Context) -> HighVgprs {
        match context.vgpr_high_bits {
            0 => HighVgprs::default(),
            high_bits => HighVgprs::with(instruction, high_bits),
        }
    }

    #[cold]
    fn with(instruction: &Instruction, high_bits: u8) -> HighVgprs {
        let mut offsets = Vec::new();
        let operations = instruction.outcome.iter().flat_map(|operations| operations.iter());
        for operation in operations.filter(|each| !each.form.traits().has(Traits::LOW_VGPRS)) {
            let has_addend_in_src1 = operation.form.traits().has(Traits::ADDEND_IN_SRC1);
            for field in operation.form.layout().fields() {
                let name = field.name.as_str();
                let pair = match FIELDS_BY_PAIR.iter().position(|names| names.contains(&name)) {
                    Some(1) if has_addend_in_src1 => 2,
                    Some(pair) => pair,
                    None => continue,
                };
                offsets.push((field.bits.low, 256 * u16::from(high_bits >> (2 * pair) & 3)));
            }
        }
        HighVgprs(offsets)
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub fn offset(&self, field: Bits) -> u16 {
        self.0.iter().find(|(bits, _)| bits.overlaps(field)).map_or(0, |&(_, offset)| offset)
    }
}
