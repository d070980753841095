//! gfx1250 has 1024 VGPRs and fields for 256. The high bits of each number come from the context.

use alloc::vec::Vec;

use crate::bits::Bits;
use crate::code::Code;
use crate::decode::Operation;
use crate::operand::Operand;
use crate::target::Features;
use crate::traits::Traits;
use crate::{Context, Instruction};

/// The fields that take the first, second, third and fourth pair of high bits.
const FIELDS_BY_PAIR: [&[&str]; 4] = [
    &["SRC0", "VSRC0", "SRCX0", "SRCY0", "ADDR", "VADDR", "VADDR0"],
    &["SRC1", "VSRC1", "VSRCX1", "VSRCY1", "DATA0", "VSRC", "VADDR1"],
    &["SRC2", "VSRCX2", "VSRCY2", "DATA1", "VADDR2"],
    &["VDST", "VDSTX", "VDSTY", "VDATA"],
];

/// Where MODE keeps the four pairs. There the destination's comes first.
const PLACE_IN_MODE: u32 = 12;

/// The high bits for the instruction that follows this one in memory.
#[inline]
pub(crate) fn high_bits_after(instruction: &Instruction, before: u8) -> u8 {
    let Ok(operations) = &instruction.outcome else { return before };
    let traits = operations.traits();
    if traits.has(Traits::SETS_VGPR_BITS) {
        instruction.bytes()[0]
    } else if traits.has(Traits::ENDS_BLOCK) && !traits.has(Traits::READS_CONDITION) {
        // Only a jump leads to what follows, and compilers clear the bits before each jump.
        0
    } else if instruction.code.literal_size > 0 {
        written_to_mode(operations.first, &instruction.code, before).unwrap_or(before)
    } else {
        before
    }
}

/// The high bits after an operation that writes its literal to MODE.
fn written_to_mode(operation: Operation, code: &Code, before: u8) -> Option<u8> {
    let Operand::HardwareRegister(register) = operation.form.operands().next()? else {
        return None;
    };
    let (field, literal) = (register.bits_of_mode(code)?, code.literal() as u32);
    let mode = if code.target.features().contains(Features::SETREG_SETS_VGPR_BITS) {
        literal
    } else {
        let (old, mask) = (u32::from(before.rotate_left(2)), field.max() << field.low);
        old << PLACE_IN_MODE & !mask | literal << field.low & mask
    };
    Some(((mode >> PLACE_IN_MODE) as u8).rotate_right(2))
}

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
