//! What [`Plain`] knows of up to four operands, side by side in the quarters of a `u64`, so that a
//! template reads them without a loop or a branch.

use crate::isa::{Code, InlineText};
use crate::operand::constant::{FIRST_FLOAT, LITERAL, MINUS_SIXTEEN, ZERO};
use crate::operand::register::{EXEC, FEWEST_SGPRS, FIRST_VGPR, VCC};
use crate::operand::value::Value;
use crate::operand::value::plain::{CODES, Plain, kind_of, mask, name};

/// Ranges of codes of which an operand takes all that have a name, or none. Each has a bit, in this order.
const RANGES: [(u32, u32); 8] = [
    (LITERAL, LITERAL + 1),
    (ZERO, MINUS_SIXTEEN),
    (FIRST_FLOAT, FIRST_FLOAT + 8),
    (VCC, VCC + 1),
    (EXEC, EXEC + 1),
    (0, FEWEST_SGPRS / 8 * 8),
    (FIRST_VGPR, FIRST_VGPR + 128),
    (FIRST_VGPR + 128, CODES),
];
const LITERAL_BIT: u16 = 0b001;
const NUMBER_BITS: u16 = 0b111;
/// The bit of the codes that no operand takes.
const OTHER_BIT: u16 = 1 << RANGES.len();

/// The rows of `Plain`'s names, and one of nothing for the operands that are not in use.
const PLACES: usize = 4 * CODES as usize;
const UNUSED: u64 = 3 * CODES as u64;
/// A 1 in each operand.
const ONES: u64 = u64::MAX / u16::MAX as u64;

/// For each place, a name with `, ` after it, and the bit of its range.
static TABLES: ([InlineText<16>; PLACES], [u16; PLACES]) = {
    let (mut texts, mut bits, mut place) = ([InlineText::EMPTY; PLACES], [0; PLACES], 0);
    while place < UNUSED as usize {
        let (row, code) = (place as u32 / CODES, place as u32 % CODES);
        let name = name(code, row > 0, row > 1);
        texts[place] = name.widened().then(InlineText::of(", "));
        bits[place] = if name.len() > 0 || code == LITERAL { bit_of(code) } else { OTHER_BIT };
        place += 1;
    }
    (texts, bits)
};

const fn bit_of(code: u32) -> u16 {
    let mut range = 0;
    while range < RANGES.len() && (code < RANGES[range].0 || code >= RANGES[range].1) {
        range += 1;
    }
    1 << range
}

#[derive(Clone, Copy, Debug)]
pub(super) struct PackedOperands {
    /// Turned right this far and masked, the first two dwords give an operand's field in its quarter.
    turns: [u8; PackedOperands::COUNT],
    masks: [u64; PackedOperands::COUNT],
    /// Where the names start, on each [`kind_of`] target.
    first_places: [u64; 4],
    /// The bits of the ranges that each operand does not take.
    refuses: u64,
    /// The bits that sign, move or widen an operand. They leave it valid, but change its text.
    pub options: u64,
    /// Those of them that are not `neg` or `abs`.
    pub qualifiers: u64,
    /// The numbers of each operand's `neg` and `abs` bits.
    signs: [[Option<u8>; 2]; PackedOperands::COUNT],
    pub used: u8,
}

/// The place of each operand's name.
#[derive(Clone, Copy, Debug)]
pub(super) struct Places(u64);

impl PackedOperands {
    pub const COUNT: usize = 4;
    pub const NONE: PackedOperands = PackedOperands {
        turns: [0; PackedOperands::COUNT],
        masks: [0; PackedOperands::COUNT],
        first_places: [UNUSED * ONES; 4],
        refuses: 0,
        options: 0,
        qualifiers: 0,
        signs: [[None; 2]; PackedOperands::COUNT],
        used: 0,
    };

    /// With one more operand, unless there is no room or none of its codes has a name.
    pub const fn with(mut self, value: &Value) -> Option<PackedOperands> {
        let (plain, operand, low) = (&value.plain, self.used as usize, 16 * self.used);
        if operand == PackedOperands::COUNT
            || plain.named == 0
            || value.neg.width | value.abs.width > 1
        {
            return None;
        }
        self.turns[operand] = plain.shift.wrapping_sub(low) % 64;
        self.masks[operand] = (plain.mask as u64) << low;
        let mut kind = 0;
        while kind < self.first_places.len() {
            self.first_places[kind] ^= (UNUSED ^ plain.first_names[kind] as u64) << low;
            kind += 1;
        }
        self.refuses |= (refused_ranges(value) as u64) << low;
        self.options |= plain.options;
        self.qualifiers |=
            if plain.has_only_signs { mask(value.sext) as u64 } else { plain.options };
        self.signs[operand] = [
            if value.neg.exists() { Some(value.neg.low) } else { None },
            if value.abs.exists() { Some(value.abs.low) } else { None },
        ];
        self.used += 1;
        Some(self)
    }

    /// What the operands hold and whether one is the literal, if each takes its code.
    #[inline]
    pub fn read(&self, code: &Code) -> Option<(Places, bool)> {
        let head = code.words.head() as u64;
        let field =
            |operand: usize| head.rotate_right(self.turns[operand].into()) & self.masks[operand];
        let places = Places(
            (0..PackedOperands::COUNT).map(field).sum::<u64>() + self.first_places[kind_of(code)],
        );
        let bit = |operand: usize| u64::from(TABLES.1[places.of(operand)]) << (16 * operand);
        let bits = (0..PackedOperands::COUNT).fold(0, |bits, operand| bits | bit(operand));
        (bits & self.refuses == 0).then_some((places, bits & (u64::from(LITERAL_BIT) * ONES) != 0))
    }

    /// Whether an operand has `neg` and `abs`.
    #[inline]
    pub fn signs(&self, operand: usize, code: &Code) -> [bool; 2] {
        self.signs[operand]
            .map(|bit| bit.is_some_and(|bit| (code.words.head() as u64) >> bit & 1 == 1))
    }
}

impl Places {
    #[inline]
    fn of(self, operand: usize) -> usize {
        (self.0 >> (16 * operand)) as usize % PLACES
    }

    /// An operand's name with `, ` after it, or nothing if it is not in use.
    #[inline]
    pub fn text(self, operand: usize) -> &'static InlineText<16> {
        &TABLES.0[self.of(operand)]
    }

    #[inline]
    pub fn is_literal(self, operand: usize) -> bool {
        self.of(operand) % CODES as usize == LITERAL as usize
    }

    #[inline]
    pub fn is_number(self, operand: usize) -> bool {
        TABLES.1[self.of(operand)] & NUMBER_BITS != 0
    }
}

/// The digits of the code's literal, if it prints as `0x` and those.
#[inline]
pub(super) fn literal_digits(code: &Code) -> Option<InlineText> {
    Plain::hex_literal(code).map(InlineText::trimmed_hex)
}

const fn refused_ranges(value: &Value) -> u16 {
    const fn has_all(bits: u64, first: u32, last: u32) -> bool {
        (bits >> first).trailing_ones() > last - first
    }
    let (valid, named) = (Plain::valid_codes(value), Plain::named_codes(value) as u64);
    let (mut refused, mut range) = (OTHER_BIT, 0);
    while range < RANGES.len() {
        let (first, last) = (RANGES[range].0, RANGES[range].1 - 1);
        let is_named = has_all(named, first / 16, last / 16);
        let takes = match first {
            LITERAL => value.plain.shows_literal,
            VCC | EXEC => value.plain.fits_masks && is_named,
            _ => has_all(valid, first / 8, last / 8) && is_named,
        };
        refused |= (!takes as u16) << range;
        range += 1;
    }
    refused
}
