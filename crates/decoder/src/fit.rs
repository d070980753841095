//! How much some bytes look like code for a target.
//!
//! Two models each say how many bits it takes to describe an instruction's words: one of data, and
//! one of real code. The difference is the log of the odds that the words are code.

use crate::decode::{Failure, Operations};
use crate::isa::Bits;
use crate::isa::Code;
use crate::operand::Kind;
use crate::sink::{Costs, REFUSED};
use crate::target::Generation;
use crate::{Context, Instruction, Target};

/// Tests hold the oddest of instructions, so none that decodes counts for less than this.
const LEAST_PLAUSIBLE: i32 = -16;
const CUT_OFF: i32 = -4;
/// The cost of setting any bit that the instruction ignores. Some compilers do.
const STRAY_BITS: u32 = 8;
/// The cost of a further dword, as for DPP.
const EXTENSION: u32 = 4;

/// How well some bytes read as code for a target.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fit {
    /// The instructions that decode.
    pub valid: usize,
    /// The words that do not. An instruction that is cut off at the end is in neither count.
    pub invalid: usize,
    /// The sum of [`Instruction::plausibility`].
    pub score: i64,
}

impl core::ops::AddAssign for Fit {
    fn add_assign(&mut self, other: Fit) {
        self.valid += other.valid;
        self.invalid += other.invalid;
        self.score += other.score;
    }
}

impl Target {
    /// Decodes all of `bytes`, and says how much they look like code for this target.
    pub fn fit(self, bytes: &[u8]) -> Fit {
        let mut fit = Fit::default();
        for (_, instruction) in self.instructions(bytes, Context::default()) {
            fit.valid += usize::from(instruction.is_valid());
            fit.invalid += usize::from(!instruction.is_valid() && !instruction.is_cut_off());
            fit.score += i64::from(instruction.plausibility());
        }
        fit
    }
}

impl Instruction {
    /// How much likelier these bytes are as real code for the target than as data, in bits.
    ///
    /// A compiler's instructions get about 18. Rare opcodes, odd operands and stray bits lower that
    /// as far as -16, and a word that does not decode gets from -16 to -32. The scale may be refined.
    pub fn plausibility(&self) -> i32 {
        if self.is_cut_off() {
            return CUT_OFF;
        }
        let as_data = |size: u8| -> i32 {
            let dwords = self.code.words.0[..usize::from(size)].as_chunks().0.iter();
            dwords.map(|&dword| cost_as_data(u32::from_le_bytes(dword)) as i32).sum()
        };
        match &self.outcome {
            // A literal is data to both models, and so is whatever lies past the patterns' reach.
            Ok(operations) => {
                let as_code = cost_as_code(operations, &self.code) as i32;
                (as_data(self.code.fixed_size.min(16)) - as_code).max(LEAST_PLAUSIBLE)
            }
            // Padding must not speak for the targets on which it happens to decode.
            Err(_) => LEAST_PLAUSIBLE.min(-as_data(4)),
        }
    }

    fn is_cut_off(&self) -> bool {
        matches!(self.outcome, Err(Failure::NoWord | Failure::NoStart | Failure::Truncated(..)))
    }
}

/// Data is random bits, small integers, or round numbers such as most floats that people write.
fn cost_as_data(dword: u32) -> u32 {
    let length = 32 - dword.leading_zeros();
    let significant = length.saturating_sub(dword.trailing_zeros());
    (length + 6).min(significant + 13).min(32)
}

fn cost_as_code(operations: &Operations, code: &Code) -> u32 {
    let (mut costs, properties) = (Costs::default(), operations.properties());
    costs.writes_exec = properties.writes_exec();
    let (mut kept, mut usual) = (0, 0);
    for operation in operations.iter() {
        let (format, form) = (operation.format, operation.form);
        costs.weighed |= format.fixed_bits() | form.required().mask;
        costs.charge(format.opcode.high, 0);
        costs.charge(format.opcode.low, operation.entry.rarity.into());
        form.operands().for_each(|operand| operand.weigh(code, &mut costs));
        (kept, usual) = (kept | form.canonical().mask, usual | form.usual_bits(code.words.head()));
    }

    let layout = operations.first.format.layout();
    if code.fixed_size > layout.size {
        costs.total += EXTENSION;
    }
    let bus_width = if code.generation() < Generation::Gfx10 { 1 } else { 2 };
    if costs.scalar_count > bus_width && properties.is_vector_alu() {
        costs.total += REFUSED;
    }

    let unweighed = !costs.weighed & crate::decode::present_bits(code.fixed_size);
    let rest = (code.words.head() ^ usual) & unweighed;
    if rest & !kept != 0 {
        costs.total += STRAY_BITS + (rest & !kept).count_ones();
    }
    if rest & kept != 0 {
        let fields = operations.iter().flat_map(|operation| operation.form.layout().fields());
        for run in fields.flat_map(|field| field.bits.runs()) {
            let value = (rest & kept).checked_shr(run.low.into()).unwrap_or(0) as u32 & run.max();
            costs.total += cost_of_field(value, run);
        }
    }
    costs.total
}

/// Modifiers are mostly zero, and offsets and masks are mostly long runs of one bit.
fn cost_of_field(value: u32, field: Bits) -> u32 {
    let changes = ((value ^ value << 1) & field.max()).count_ones();
    (4 * changes).min(u32::from(field.width) + 3)
}
