//! Hex digits to bytes.

use super::lexer::Token;
use crate::ByteOrder;
use crate::reading::Style;

/// How the tokens of a line become bytes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Notation {
    pub(super) style: Style,
    pub(super) byte_order: ByteOrder,
}

impl Notation {
    /// The number of bytes in a value: the part of a token that is read or refused as a whole.
    pub(super) fn value_size(self) -> usize {
        if self.style == Style::Dwords || self.byte_order == ByteOrder::Dwords { 4 } else { 1 }
    }

    /// Whether a token that fits the style is nothing but whole values.
    #[inline]
    pub(super) fn is_whole(self, token: &Token<'_>) -> bool {
        self.style != Style::Unbroken
            || token.flaws == 0 && token.digits.len().is_multiple_of(2 * self.value_size())
    }

    /// Appends the bytes of a token that fits the style and is whole.
    #[inline]
    pub(super) fn append(self, token: &Token<'_>, out: &mut Vec<u8>) {
        match (self.style, self.byte_order) {
            (Style::Bytes, _) => out.push(number(token.digits) as u8),
            (Style::Dwords, ByteOrder::Memory) => out.extend(number(token.digits).to_be_bytes()),
            (Style::Unbroken, ByteOrder::Memory) => {
                out.extend(token.digits.chunks_exact(2).map(|pair| number(pair) as u8));
            }
            (_, ByteOrder::Dwords) => {
                token.digits.chunks(8).for_each(|dword| out.extend(number(dword).to_le_bytes()));
            }
        }
    }
}

/// The value of up to eight hex digits.
#[inline]
pub(super) fn number(digits: &[u8]) -> u32 {
    // Bit 6 is set in letters only, and the low bits of `a` and `A` are 1.
    digits.iter().fold(0, |value, digit| value << 4 | u32::from((digit & 15) + 9 * (digit >> 6)))
}
