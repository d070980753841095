//! Finds contents for the bits that an edit leaves open, so that the result decodes.

use crate::decode::Failure;
use crate::isa::{Bits, MAX_SIZE, Words};
use crate::{Instruction, Target};

/// No inline constant, and small enough for an operand of any width.
const NEW_LITERAL: u32 = 0x1234;
/// More than any instruction has operands.
const MAX_REPAIRS: usize = 12;
/// Every value of a source operand.
const MAX_TRIAL: u32 = 511;

/// The value with which a field of a new dword leaves the operation as it was, where that is not 0.
fn neutral_value(field: &str) -> Option<u32> {
    match field {
        "DPP_CTRL" => Some(0xe4),
        "ROW_MASK" | "BANK_MASK" => Some(0xf),
        "DST_SEL" | "SRC0_SEL" | "SRC1_SEL" => Some(6),
        _ => field.strip_prefix("LANE_SEL")?.parse().ok(),
    }
}

/// The valid instruction that starts with `kept`, with new dwords if it needs them.
pub(super) fn extended(target: Target, kept: &[u8]) -> Option<Instruction> {
    let mut open = Words([0xff; 32]);
    open.0[..kept.len()].fill(0);
    repaired(target, Words::load(kept), &open).map(|valid| furnished(valid, kept.len()))
}

/// A valid instruction that differs from `words` only in the bits of `open`, and in few of those.
pub(super) fn repaired(target: Target, mut words: Words, open: &Words) -> Option<Instruction> {
    for _ in 0..MAX_REPAIRS {
        let instruction = target.decode(&words.0);
        match instruction.outcome {
            Ok(_) => return Some(instruction),
            Err(Failure::NoForm(_)) => {
                let wrong = instruction.all_wrong_bits();
                if wrong & !open.head() != 0 {
                    return None;
                }
                words.set_head(words.head() ^ wrong);
            }
            Err(Failure::BadOperand(_, fault)) if open.get(fault.bits) == fault.bits.max() => {
                words = (0..=fault.bits.max().min(MAX_TRIAL)).find_map(|value| {
                    let mut trial = words;
                    trial.set(fault.bits, value);
                    match target.decode(&trial.0).outcome {
                        Ok(_) => Some(trial),
                        Err(Failure::BadOperand(_, next)) if next.bits != fault.bits => Some(trial),
                        Err(_) => None,
                    }
                })?;
            }
            Err(_) => return None,
        }
    }
    None
}

/// Gives the fields past the first `kept` bytes values that someone might have written.
pub(super) fn furnished(mut valid: Instruction, kept: usize) -> Instruction {
    let Ok(operations) = valid.outcome else { return valid };
    let fields = operations.first.form.layout().fields().iter();
    let neutral =
        fields.filter_map(|field| Some((field.bits.low, neutral_value(field.name.as_str())?)));
    let literal = (valid.code.literal_size > 0 && usize::from(valid.code.fixed_size) < MAX_SIZE)
        .then(|| (Bits::new(8 * valid.code.fixed_size, 32), NEW_LITERAL));
    for (bits, value) in
        neutral.chain(literal).filter(|(bits, _)| usize::from(bits.low) >= 8 * kept)
    {
        let mut words = valid.code.words;
        words.set(bits, value);
        let trial = valid.code.target.decode(&words.0);
        if trial.shape() == valid.shape() && trial.objection_count() <= valid.objection_count() {
            valid = trial;
        }
    }
    valid
}
