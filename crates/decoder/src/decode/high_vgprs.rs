//! gfx1250 has 1024 VGPRs and fields for 256. The high bits of each number come from the context.

use crate::decode::Operation;
use crate::isa::Code;
use crate::isa::{Flow, Quirks};
use crate::operand::OperandSlot;
use crate::sink::HighVgprs;
use crate::target::Features;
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
    let properties = operations.properties();
    if properties.has(Quirks::SETS_VGPR_BITS) {
        instruction.bytes()[0]
    } else if matches!(properties.flow, Flow::Jump | Flow::End) {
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
    let OperandSlot::HardwareRegister(register) = operation.form.operands().next()? else {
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

impl Instruction {
    /// What to add to the VGPR numbers in its fields.
    #[inline]
    pub(crate) fn high_vgprs(&self, context: Context) -> HighVgprs {
        match context.vgpr_high_bits {
            0 => HighVgprs::default(),
            pairs => HighVgprs { pairs, fields: self.fields_by_pair() },
        }
    }

    #[cold]
    fn fields_by_pair(&self) -> [u128; 4] {
        let mut fields = [0; 4];
        let operations = self.outcome.iter().flat_map(|operations| operations.iter());
        for operation in operations.filter(|each| !each.form.properties().has(Quirks::LOW_VGPRS)) {
            let has_addend_in_src1 = operation.form.properties().has(Quirks::ADDEND_IN_SRC1);
            for field in operation.form.layout().fields() {
                let name = field.name.as_str();
                let pair = match FIELDS_BY_PAIR.iter().position(|names| names.contains(&name)) {
                    Some(1) if has_addend_in_src1 => 2,
                    Some(pair) => pair,
                    None => continue,
                };
                fields[pair] |= field.bits.low.mask();
            }
        }
        fields
    }
}
