//! What is wrong with a value that is not code, and how much code it stands for.

use crate::lines::notation::Notation;
use crate::lines::token::{Prefix, Token};
use std::fmt;

/// A value that does not fit its line. It displays as what is wrong with it.
pub(crate) struct Fault<'a> {
    pub value: Token<'a>,
    pub notation: Notation,
}

impl Fault<'_> {
    /// How many bytes the value takes the place of, when `line_size` bytes of its line were good.
    pub fn gap(&self, line_size: usize) -> usize {
        let Token { width, prefix, .. } = self.value;
        let is_near_hex = self.value.is_number() || self.value.is_damaged_number();
        match self.notation {
            Notation::Plain { size, .. } => size.into(),
            Notation::Hex(size @ 2..) => {
                let (size, digits) = (usize::from(size), 2 * usize::from(size));
                match width {
                    _ if width == digits || is_near_hex && width.abs_diff(digits) == 1 => size,
                    _ if prefix == Prefix::Hex && width < digits => size,
                    _ if is_near_hex && width.is_multiple_of(digits) => width / 2,
                    _ => 0,
                }
            }
            // The line is whole without it, so it is an intruder and not a damaged byte.
            _ if line_size > 0 && line_size.is_multiple_of(4) => 0,
            Notation::Hex(_) if is_near_hex => (width / 2).max(1),
            Notation::Hex(_) => 1,
            Notation::Unbroken if is_near_hex => width.div_ceil(2),
            Notation::Wide if is_near_hex => 4 * ((width + 4) / 8),
            Notation::Unbroken | Notation::Wide => 0,
        }
    }
}

impl fmt::Display for Fault<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (count, plural) = (self.value.width, if self.value.width == 1 { "" } else { "s" });
        let expected = match self.notation {
            Notation::Plain { size, .. } => {
                return write!(f, "is not a number of {} bits", 8 * size);
            }
            _ if !self.value.is_number() || self.value.prefix == Prefix::Minus => {
                return f.write_str("is not hex");
            }
            Notation::Hex(1) => "a byte has 2",
            Notation::Hex(4) | Notation::Wide => "a dword has 8",
            Notation::Hex(2) => "the values around it have 4",
            Notation::Hex(_) => "the values around it have 16",
            Notation::Unbroken if self.value.prefix != Prefix::None => {
                return f.write_str("has a prefix, unlike the hex around it");
            }
            Notation::Unbroken => "each byte has 2",
        };
        write!(f, "has {count} digit{plural}, but {expected}")
    }
}
