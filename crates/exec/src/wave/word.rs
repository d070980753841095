//! Dwords of which some bits may be unknown, and runs of bits across them.

use crate::number::Integer;
use serde::{Deserialize, Serialize};
use std::fmt;

/// A dword of a register or of LDS. It displays as eight hex digits, with `?` for each that is not
/// known whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Word {
    /// Its unknown bits are 0 here.
    pub bits: u32,
    /// A 1 for each bit that is not known.
    pub unknown: u32,
    /// Whether it depends on something that the hardware only approximates.
    pub is_approximate: bool,
}

/// New contents for some bits of a dword.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Patch {
    pub word: Word,
    pub mask: u32,
}

impl Word {
    /// One that nothing has set.
    pub const UNKNOWN: Word = Word { bits: 0, unknown: u32::MAX, is_approximate: false };

    /// Its bits, if all are known.
    pub fn known(self) -> Option<u32> {
        (self.unknown == 0).then_some(self.bits)
    }

    /// In hex, after `~` if it is approximate, or only `?` if nothing of it is known.
    pub fn marked(self) -> String {
        match self {
            Word { unknown: u32::MAX, .. } => "?".into(),
            Word { is_approximate: true, .. } => format!("~0x{self}"),
            _ => format!("0x{self}"),
        }
    }

    /// Some words, the lowest first, as one number with `0x`.
    pub fn hex(words: &[Word]) -> String {
        words.iter().rev().fold("0x".into(), |text, word| format!("{text}{word}"))
    }

    /// Its bits, if all are known and none is approximate.
    pub(crate) fn exact(self) -> Option<u32> {
        self.known().filter(|_| !self.is_approximate)
    }

    /// Up to so many bits, from the bit `low` on.
    fn part(self, low: u32, width: u32) -> Integer {
        let part = |all: u32| (all >> low & ones(width)).into();
        Integer { value: part(self.bits), unknown: part(self.unknown) }
    }

    pub(crate) fn patched(self, Patch { word, mask }: Patch) -> Word {
        Word {
            bits: self.bits & !mask | word.bits & mask,
            unknown: self.unknown & !mask | word.unknown & mask,
            is_approximate: word.is_approximate || self.is_approximate && mask != u32::MAX,
        }
    }

    /// What holds whichever of the two it is.
    pub(crate) fn or(self, other: Word) -> Word {
        let unknown = self.unknown | other.unknown | self.bits ^ other.bits;
        Word {
            bits: self.bits & !unknown,
            unknown,
            is_approximate: self.is_approximate || other.is_approximate,
        }
    }
}

impl From<u32> for Word {
    fn from(bits: u32) -> Word {
        Word { bits, unknown: 0, is_approximate: false }
    }
}

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (0..8).rev().try_for_each(|digit| match self.unknown >> (4 * digit) & 15 {
            0 => write!(f, "{:x}", self.bits >> (4 * digit) & 15),
            _ => f.write_str("?"),
        })
    }
}

/// So many bits from bit `offset` of a row of dwords, and whether any of those dwords is approximate.
pub(crate) fn gather(word_at: impl Fn(u32) -> Word, offset: u32, width: u32) -> (Integer, bool) {
    let (first, low) = (offset / 32, offset % 32);
    let word = word_at(first);
    let (mut bits, mut is_approximate) = (word.part(low, width), word.is_approximate);
    for index in 1..(low + width).div_ceil(32) {
        let (word, taken) = (word_at(first + index), 32 * index - low);
        bits = bits | word.part(0, width - taken) << taken;
        is_approximate |= word.is_approximate;
    }
    (bits, is_approximate)
}

/// The opposite of [`gather`]: each dword that such bits fall in, with its part of them.
pub(crate) fn scatter(
    bits: Integer,
    is_approximate: bool,
    offset: u32,
    width: u32,
) -> impl Iterator<Item = (u32, Patch)> {
    let low = offset % 32;
    (0..(low + width).div_ceil(32)).map(move |index| {
        let (rest, width, low) = match index {
            0 => (bits, width, low),
            _ => (bits >> (32 * index - low), width + low - 32 * index, 0),
        };
        let (bits, unknown) = ((rest.value as u32) << low, (rest.unknown as u32) << low);
        let word = Word { bits, unknown, is_approximate };
        (offset / 32 + index, Patch { word, mask: ones(width) << low })
    })
}

/// So many ones, as far as a dword has room.
fn ones(width: u32) -> u32 {
    !u32::MAX.unbounded_shl(width)
}
