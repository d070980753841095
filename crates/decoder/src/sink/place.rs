//! Where a field lies.

use crate::isa::{Bits, SplitBits};
use crate::model::FieldRole;

/// A field, before its value is read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Place {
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
    pub fn outside_layout(
        name: &'static str,
        bits: Bits,
        role: FieldRole,
        purpose: &'static str,
    ) -> Place {
        Place { name, bits: SplitBits::whole(bits), role, purpose, is_fixed: false, is_cut: false }
    }

    /// The first of these that has any of the bits.
    pub fn of(places: &[Place], bits: Bits) -> Option<&Place> {
        places.iter().find(|place| place.bits.overlaps(bits))
    }

    /// How far `bits` are above the lowest bit of their field.
    pub fn offset_of(places: &[Place], bits: Bits) -> u8 {
        Place::of(places, bits).map_or(bits.low % 4, |place| bits.low - place.lowest_bit())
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
