//! Where an instruction's fields lie, as far as decoding got.

use alloc::vec::Vec;

use crate::bits::{Bits, SplitBits, Words};
use crate::decode::{Failure, Operation, present_bits};
use crate::tables::{Format, Layout};
use crate::{FieldRole, Instruction};

/// A field, before its value is read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Place {
    pub name: &'static str,
    pub bits: SplitBits,
    /// The part that it plays in most instructions of its format.
    pub role: FieldRole,
    pub purpose: &'static str,
    /// Whether its value is part of what chooses the format.
    pub is_fixed: bool,
    /// Whether the input ends inside it.
    pub is_cut: bool,
}

impl Place {
    fn outside_layout(
        name: &'static str,
        bits: Bits,
        role: FieldRole,
        purpose: &'static str,
    ) -> Place {
        Place { name, bits: SplitBits::whole(bits), role, purpose, is_fixed: false, is_cut: false }
    }

    pub fn lowest_bit(&self) -> u8 {
        self.bits.runs().map(|run| run.low).min().unwrap_or_default()
    }

    /// The part of it in the bits from `start` up to `end`.
    pub fn clipped(self, start: u8, end: u8) -> Option<Place> {
        let clip = |run: Bits| {
            let low = run.low.max(start);
            if low < run.end().min(end) {
                Bits::new(low, run.end().min(end) - low)
            } else {
                Bits::NONE
            }
        };
        let bits = SplitBits::new(clip(self.bits.high), clip(self.bits.low));
        bits.runs().next().map(|_| Place { bits, is_cut: self.is_cut || bits != self.bits, ..self })
    }
}

impl Instruction {
    /// The operations that the opcodes name, each in the form that is nearest to the bits.
    pub(super) fn known_operations(&self) -> Vec<Operation> {
        match self.outcome {
            Ok(operations) => operations.iter().copied().collect(),
            Err(_) => self.formats().map_while(|format| self.nearest_operation(format)).collect(),
        }
    }

    /// The format that the top bits chose, and the second half of a dual one.
    fn formats(&self) -> impl Iterator<Item = &'static Format> + use<> {
        let first = Format::matching(self.code.generation(), self.code.words.head()).next();
        let first =
            first.filter(|_| !matches!(self.outcome, Err(Failure::NoWord | Failure::NoStart)));
        first.into_iter().chain(first.and_then(Format::second_half))
    }

    /// Of the forms that this opcode has on this target, the one that the fewest bits rule out.
    pub(super) fn nearest_operation(&self, format: &'static Format) -> Option<Operation> {
        if matches!(self.outcome, Err(Failure::Truncated(_, None, _)))
            || self.outcome == Err(Failure::UnknownOpcode(format))
        {
            return None;
        }
        let (features, words) = (self.code.target.features(), &self.code.words);
        let entries = format
            .entries(words.get_split(format.opcode))
            .iter()
            .filter(|entry| entry.needs().are_met_by(features));
        let operations = entries
            .flat_map(|entry| entry.forms().map(move |form| Operation { format, entry, form }));
        operations
            .filter(|operation| operation.form.needs().are_met_by(features))
            .min_by_key(|operation| self.wrong_bits(operation).count_ones())
    }

    /// The bits that rule out the nearest form of each operation.
    pub(crate) fn all_wrong_bits(&self) -> u128 {
        self.known_operations()
            .iter()
            .fold(0, |wrong, operation| wrong | self.wrong_bits(operation))
    }

    /// The bits that rule out an operation's form.
    fn wrong_bits(&self, operation: &Operation) -> u128 {
        operation.form.required().mismatch(self.code.words.head()) & present_bits(self.available)
    }

    /// The most exact layouts that are known: two for a dual instruction.
    pub(super) fn layouts(&self) -> Vec<&'static Layout> {
        let mut layouts: Vec<&Layout> =
            self.known_operations().iter().map(|operation| operation.form.layout()).collect();
        if !self.is_valid() {
            layouts.extend(self.formats().skip(layouts.len()).map(Format::layout));
        }
        layouts
    }

    /// A place for every bit of the instruction that is in the input, lowest first.
    pub(super) fn places(&self) -> Vec<Place> {
        let layouts = self.layouts();
        let Some(first) = layouts.first() else { return Vec::new() };
        let end = 8 * first.size.max(self.size).min(self.available);
        let named = layouts.iter().flat_map(|layout| layout.fields()).map(|field| {
            let (role, purpose) = field.glossary();
            Place {
                name: field.name.as_str(),
                bits: field.bits,
                role,
                purpose,
                is_fixed: field.is_fixed,
                is_cut: false,
            }
        });
        let literal: &[(&str, &str)] = if self.code.literal_size == 8 {
            &[
                ("LITERAL_LO", "The low dword of a 64-bit constant."),
                ("LITERAL_HI", "The high dword of a 64-bit constant."),
            ]
        } else {
            &[(
                "LITERAL",
                "A 32-bit constant after the instruction, which all of its operands share.",
            )]
        };
        let literal = literal.iter().zip([0, 32]).map(|(&(name, purpose), offset)| {
            Place::outside_layout(
                name,
                Bits::new(8 * first.size + offset, 32),
                FieldRole::Immediate,
                purpose,
            )
        });
        let mut places: Vec<Place> =
            named.chain(literal).filter_map(|place| place.clipped(0, end)).collect();
        let gaps = gaps(places.iter().flat_map(|place| place.bits.runs()), Bits::new(0, end));
        places.extend(gaps.into_iter().map(|gap| {
            Place::outside_layout(
                "RESERVED",
                gap,
                FieldRole::Unused,
                "Bits with no meaning in this format.",
            )
        }));
        tiny_sort::stable::sort_by_key(&mut places, Place::lowest_bit);
        places
    }
}

/// The runs of `within` that `covered` leaves out, none across two dwords.
pub(super) fn gaps(covered: impl Iterator<Item = Bits>, within: Bits) -> Vec<Bits> {
    let (mut gaps, covered) = (Vec::new(), Words::mask(covered));
    let mut low = within.low;
    while low < within.end() {
        let rest = Bits::new(low, (32 - low % 32).min(within.end() - low));
        let bits = covered.get(rest);
        let width = if bits & 1 == 1 { bits.trailing_ones() } else { bits.trailing_zeros() };
        let run = rest.part(0, rest.width.min(width as u8));
        gaps.extend((bits & 1 == 0).then_some(run));
        low = run.end();
    }
    gaps
}
