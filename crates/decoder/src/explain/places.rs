//! Where an instruction's fields lie, as far as decoding got.

use alloc::vec::Vec;
use arrayvec::ArrayVec;

use crate::decode::Operation;
use crate::isa::{Bits, Words};
use crate::sink::Place;
use crate::tables::{Format, Layout};
use crate::{FieldRole, Instruction};

/// One for an instruction, or two for a dual one.
pub(super) type Halves<T> = ArrayVec<T, 2>;

impl Instruction {
    /// The operations that the opcodes name, each in the form that is nearest to the bits.
    pub(super) fn known_operations(&self) -> Halves<Operation> {
        match self.outcome {
            Ok(operations) => operations.iter().copied().collect(),
            Err(_) if self.missing_bytes() > 0 && self.has_rival_names() => Halves::new(),
            Err(_) => self.formats().map_while(|format| self.nearest_operation(format)).collect(),
        }
    }

    /// Whether two instructions share the opcode, and the bits are as near to one as to the other.
    fn has_rival_names(&self) -> bool {
        self.formats().any(|format| {
            let mut names = self.nearest_candidates(format).map(|each| each.entry.mnemonic);
            names.next().is_some_and(|first| names.any(|other| other != first))
        })
    }

    /// The most exact layouts that are known: two for a dual instruction.
    pub(super) fn layouts(&self) -> Halves<&'static Layout> {
        let mut layouts: Halves<&Layout> =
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
        // Only the format tells how far a word with an unknown opcode would reach.
        let (fixed_size, end) = match self.code.fixed_size {
            0 => (first.size, 8 * first.size.min(self.available)),
            fixed_size => (fixed_size, 8 * self.size),
        };
        let extension = self.formats().next().filter(|_| fixed_size > first.size);
        let extension = extension.and_then(|format| self.extension(format));
        let unexpected = (extension.into_iter().flat_map(|extension| extension.layout().fields()))
            .filter(|field| field.bits.low.low >= 8 * first.size);
        let own = layouts.iter().flat_map(|layout| layout.fields());
        let named = own.chain(unexpected).map(|field| {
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
                Bits::new(8 * fixed_size + offset, 32),
                FieldRole::Immediate,
                purpose,
            )
        });
        let mut places = Vec::with_capacity(first.fields().len() + 4);
        places.extend(named.chain(literal).filter_map(|place| place.clipped(0, end)));
        let gaps = gaps(places.iter().flat_map(|place| place.bits.runs()), Bits::new(0, end));
        places.extend(gaps.into_iter().map(|gap| {
            Place::outside_layout(
                "RESERVED",
                gap,
                FieldRole::Unused,
                "Bits with no meaning in this format.",
            )
        }));
        places.sort_by_key(Place::lowest_bit);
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
