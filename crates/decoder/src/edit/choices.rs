//! A field's legal values, found by trying each.

use alloc::string::String;
use alloc::vec::Vec;

use super::{Draft, repair};
use crate::isa::Words;
use crate::tables::Format;
use crate::{Context, Field, FieldRole, Instruction};

/// That of the widest opcode. Wider fields are just numbers.
const MAX_LISTED_VALUE: u32 = 1023;

/// A legal value of a field.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// What the field would hold.
    pub value: u32,
    /// What that would mean: a mnemonic, a register, a control.
    pub meaning: String,
    /// The valid instruction that choosing it gives.
    pub draft: Draft,
}

impl Field {
    /// Whether [`Draft::choices`] lists its values. It does not for plain numbers and unused bits.
    pub fn has_choices(&self) -> bool {
        self.max_value() <= MAX_LISTED_VALUE
            && (self.at_fault || !matches!(self.role, FieldRole::Unused | FieldRole::Encoding))
    }
}

impl Instruction {
    /// Whether its text assembles to the same value of `field`, as that of a misaligned register does not.
    fn keeps(&self, field: &Field) -> bool {
        let bit = |bytes: &[u8], at: usize| bytes.get(at / 8).map(|byte| byte >> (at % 8) & 1);
        self.encoding().is_some_and(|canonical| {
            field.positions().all(|at| bit(&canonical, at) == bit(self.bytes(), at))
        })
    }
}

impl Draft {
    /// The values of a field or sub-field with which the instruction decodes, in order, without
    /// those that the assembler would refuse.
    ///
    /// Unlike [`set`](Self::set), a choice may change other bits: those that an opcode requires,
    /// and an extra dword that gets another purpose.
    pub fn choices(&self, field: &Field, context: Context) -> Vec<Choice> {
        let mut choices = Vec::new();
        if !field.has_choices() {
            return choices;
        }
        // Objections that every value meets are about some other field.
        let mut fewest = usize::MAX;
        let is_opcode = field.role == FieldRole::Opcode;
        for value in 0..=field.max_value() {
            let written = self.written(field.positions(), value);
            let valid = match is_opcode {
                true => written.with_required_bits(self),
                false => written.with_fitting_dwords(self, field),
            };
            let Some(valid) = valid else { continue };
            let objections = if is_opcode {
                0
            } else {
                valid.objection_count() + usize::from(!valid.keeps(field))
            };
            let meaning = valid.meaning_of(field, context).filter(|_| objections <= fewest);
            let Some(meaning) = meaning else { continue };
            if objections < fewest {
                choices.clear();
                fewest = objections;
            }
            choices.push(Choice { value, meaning, draft: written.settled(Some(valid), self) });
        }
        choices
    }

    fn format(&self) -> Option<&'static Format> {
        Format::matching(self.target.generation(), self.words.head()).next()
    }

    /// After a change of `field`: a literal is not left to be read as DPP controls, or the reverse.
    fn with_fitting_dwords(&self, before: &Draft, field: &Field) -> Option<Instruction> {
        let kept = self.size.max(self.reach);
        let base = usize::from(self.format()?.layout().size).min(kept);
        let old = before.instruction().shape();
        let is_in_base = field.positions().all(|bit| bit < 8 * base);
        let is_repurposed =
            |new: &Instruction| new.shape().zip(old).is_some_and(|(a, b)| a.0 != b.0 && a.1 == b.1);
        let refilled = self.completed(base).filter(|new| is_in_base && is_repurposed(new));
        refilled.or_else(|| self.completed(kept))
    }

    /// After a change of opcode: with as many of the operands as the new operation can take.
    fn with_required_bits(&self, before: &Draft) -> Option<Instruction> {
        // Some opcode values are the mark of another format.
        let format = self.format().filter(|&format| Some(format) == before.format())?;
        let kept = self.size.max(self.reach);
        let halves = core::iter::once(format).chain(format.second_half());
        let mut open = Words([0xff; 32]);
        open.set_head(!format.fixed_bits());
        halves.flat_map(|half| half.opcode.runs()).for_each(|run| open.set(run, 0));
        let from = |words: Words| {
            repair::repaired(self.target, words, &open).map(|valid| repair::furnished(valid, kept))
        };
        let blank = Words::of_head(self.words.head() & !open.head());
        let afresh = || Some(from(blank)?.with_filler_of(&before.instruction()));
        self.completed(kept).or_else(|| from(self.words)).or_else(afresh)
    }
}
