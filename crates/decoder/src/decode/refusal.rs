//! What the bits of a refused or cut-off instruction still prove: the forms that are nearest to
//! them, and its length.

use super::{Failure, Operation, Operations, present_bits, settle_literal_size};
use crate::Instruction;
use crate::isa::Code;
use crate::isa::Quirks;
use crate::operand::{Kind, OperandSlot};
use crate::tables::{Documented, Extension, Format};

/// The operand codes that call for a literal of one dword, and of two.
const LITERAL: u32 = 255;
const LITERAL64: u32 = 254;
/// The fields that can call for a literal, for an opcode that has no operands to ask.
const SOURCES: [&str; 5] = ["SSRC0", "SSRC1", "SRC0", "SRC1", "SRC2"];

impl Instruction {
    /// Gives it its size, now that it has failed to decode. [`Code::size`] is then the least that
    /// its bits prove, or 0 if they prove nothing.
    #[cold]
    pub(super) fn measure_refusal(&mut self) {
        let operations = self.nearest_operations();
        // A DPP form with a stray bit leaves only the plain form, which then refuses its SRC0.
        if let Err(Failure::BadOperand(operation, _)) = self.outcome
            && operations.is_some_and(|all| all.iter().any(|each| self.wrong_bits(each) != 0))
        {
            self.outcome = Err(Failure::NoForm(operation.format));
        }
        let is_known = operations.is_some()
            || self.documented().is_some()
            || matches!(self.outcome, Err(Failure::Truncated(_)));
        let Some(format) = self.formats().next().filter(|_| is_known) else {
            (self.code.fixed_size, self.code.literal_size) = (0, 0);
            self.size = self.available.min(4);
            return;
        };
        self.code.fixed_size = self.announced_size(format);
        self.code.literal_size = match operations {
            Some(operations) => self.proven_literal_size(|code| literal_size(&operations, code)),
            None => self.proven_literal_size(|code| literal_size_by_format(format, code)),
        };
        self.size = self.code.size().min(self.available);
    }

    /// How many more bytes it needs at least.
    pub(crate) fn missing_bytes(&self) -> u8 {
        self.code.size().saturating_sub(self.available)
    }

    /// Whether bits that are missing could make it longer than those that are there prove.
    pub(crate) fn may_be_longer(&self) -> bool {
        let Some(format) = self.formats().next() else { return false };
        let (head, present) = (self.code.words.head(), present_bits(self.available));
        let may_be_announced = |extension: &Extension| {
            let pattern = extension.announcement();
            pattern.mask & !present != 0 && pattern.mismatch(head) & present == 0
        };
        let operations = self.formats().flat_map(|format| self.nearest_candidates(format));
        let mut operands = operations.flat_map(|each| each.form.operands());
        self.nearest_operation(format).is_none() && self.available < self.code.fixed_size
            || format.extensions().iter().any(may_be_announced)
            || operands.any(|operand| self.may_call_for_longer_literal(operand))
    }

    fn may_call_for_longer_literal(&self, operand: &OperandSlot) -> bool {
        let OperandSlot::Value(value) = operand else { return false };
        let present = usize::from(self.available);
        [LITERAL, LITERAL64].into_iter().any(|operand_code| {
            let mut trial = self.code;
            trial.words.set(value.field(), operand_code);
            trial.words.0[..present] == self.code.words.0[..present]
                && value.field().end() > 8 * self.available
                && value.check(&trial).is_ok_and(|size| size > self.code.literal_size)
        })
    }

    /// What `size_in` gives whatever the missing bytes are.
    fn proven_literal_size(&self, size_in: impl Fn(&Code) -> u8) -> u8 {
        let size = size_in(&self.code);
        if self.available >= self.code.fixed_size {
            return size;
        }
        // Only the ninth bit of a source tells a literal from v255.
        let mut other = self.code;
        other.words.0[usize::from(self.available)..].fill(0xff);
        size.min(size_in(&other))
    }

    /// The format in which decoding failed, and the second half of a dual one.
    pub(crate) fn formats(&self) -> impl Iterator<Item = &'static Format> + use<> {
        let first = self.outcome.map_or_else(Failure::format, |all| Some(all.first.format));
        let first = first.and_then(|known| {
            Format::matching(self.code.generation(), self.code.words.head())
                .find(|&format| format == known || format.second_half() == Some(known))
        });
        first.into_iter().chain(first.and_then(Format::second_half))
    }

    /// The further dwords that its bits announce, whether or not its opcode has a form with them.
    pub(crate) fn extension(&self, format: &Format) -> Option<&'static Extension> {
        let (head, present) = (self.code.words.head(), present_bits(self.available));
        format.extensions().iter().find(|extension| {
            let pattern = extension.announcement();
            pattern.mask & !present == 0 && pattern.mismatch(head) == 0
        })
    }

    fn announced_size(&self, format: &Format) -> u8 {
        self.extension(format).map_or(format.layout(), Extension::layout).size
    }

    fn opcode_in(&self, format: &Format) -> Option<u32> {
        format.has_opcode_within(self.available).then(|| self.code.words.get_split(format.opcode))
    }

    /// What a document says of an opcode that LLVM lacks.
    pub(crate) fn documented(&self) -> Option<&'static Documented> {
        let Err(Failure::UnknownOpcode(format)) = self.outcome else { return None };
        format.documented(self.opcode_in(format)?, self.code.target.features())
    }

    /// The nearest form of each operation, if every opcode is known.
    pub(crate) fn nearest_operations(&self) -> Option<Operations> {
        let mut halves = self.formats().map(|format| self.nearest_operation(format));
        let first = halves.next()??;
        let second = match halves.next() {
            Some(second) => Some(second?),
            None => None,
        };
        Some(Operations { first, second })
    }

    pub(crate) fn nearest_operation(&self, format: &'static Format) -> Option<Operation> {
        self.candidates(format).min_by_key(|operation| self.distance(operation))
    }

    /// The forms that are as near as that one. Bits that are missing may tell them apart.
    pub(crate) fn nearest_candidates(
        &self,
        format: &'static Format,
    ) -> impl Iterator<Item = Operation> {
        let least = self.nearest_operation(format).map(|nearest| self.distance(&nearest));
        self.candidates(format).filter(move |operation| Some(self.distance(operation)) == least)
    }

    /// The forms that the opcode has on any target of this generation.
    fn candidates(&self, format: &'static Format) -> impl Iterator<Item = Operation> + use<> {
        let opcode = self.opcode_in(format).filter(|_| self.documented().is_none());
        let entries = opcode.map_or(&[][..], |opcode| format.entries(opcode)).iter();
        entries
            .filter(|entry| !entry.properties().has(Quirks::LONE_WORD))
            .flat_map(move |entry| entry.forms().map(move |form| Operation { format, entry, form }))
    }

    /// The target's own forms come first, then those with the dwords that are announced, and then
    /// those that the fewest bits rule out.
    fn distance(&self, operation: &Operation) -> (bool, bool, u32) {
        let Operation { format, entry, form } = *operation;
        let (features, wrong) = (self.code.target.features(), self.wrong_bits(operation));
        let is_as_announced = match self.extension(format) {
            Some(extension) => {
                form.size == extension.layout().size && wrong & extension.announcement().mask == 0
            }
            None => form.size == format.layout().size,
        };
        let is_own = entry.exists_with(features) && form.exists_with(features);
        (!is_own, !is_as_announced, wrong.count_ones())
    }

    /// The bits that rule out the nearest form of each operation.
    pub(crate) fn all_wrong_bits(&self) -> u128 {
        let operations = self.formats().map_while(|format| self.nearest_operation(format));
        operations.fold(0, |wrong, operation| wrong | self.wrong_bits(&operation))
    }

    fn wrong_bits(&self, operation: &Operation) -> u128 {
        operation.form.required().mismatch(self.code.words.head()) & present_bits(self.available)
    }
}

/// The literal that the operands without a fault call for.
fn literal_size(operations: &Operations, code: &Code) -> u8 {
    // No instruction has both a literal and dwords that its opcode has no form for.
    if operations.first.form.size != code.fixed_size {
        return 0;
    }
    let operands = operations.iter().flat_map(|operation| operation.form.operands());
    match operands.filter_map(|operand| operand.check(code).ok()).max().unwrap_or(0) {
        8 => settle_literal_size(operations, code).unwrap_or(4),
        size => size,
    }
}

fn literal_size_by_format(format: &Format, code: &Code) -> u8 {
    let fields = format.layout().fields().iter();
    let sources = fields.filter(|field| SOURCES.contains(&field.name.as_str()));
    let sizes = sources.map(|field| match code.words.get_split(field.bits) {
        LITERAL => 4,
        LITERAL64 if code.generation().has_literal64() => 8,
        _ => 0,
    });
    sizes.max().filter(|_| code.may_have_literal()).unwrap_or(0)
}
