//! What is wrong with a token that is not code, and how much code it stands for.

use super::lexer::Token;
use super::shape::Shape;
use crate::reading::Style;
use std::fmt;

/// A token that does not fit its line. It displays as what is wrong with it.
pub(super) struct Fault<'a> {
    pub(super) token: Token<'a>,
    pub(super) style: Style,
}

impl Fault<'_> {
    /// How many bytes the token takes the place of, when `line_size` bytes of its line were good.
    pub(super) fn gap(&self, line_size: usize) -> usize {
        let (shape, length) = (self.token.shape(), self.token.digits.len());
        match (self.style, shape) {
            (Style::Dwords, Shape::Damaged) if (7..=9).contains(&length) => 4,
            (Style::Dwords, Shape::Damaged) if self.token.prefixed && length < 7 => 4,
            (Style::Dwords, Shape::Run) if length.is_multiple_of(8) => length / 2,
            (Style::Dwords, _) => 0,
            // The line is whole without it, so it is an intruder and not a damaged byte.
            _ if line_size > 0 && line_size.is_multiple_of(4) => 0,
            (Style::Bytes, Shape::Word) => 1,
            (Style::Unbroken, Shape::Word) => 0,
            (Style::Bytes, _) => (length / 2).max(1),
            (Style::Unbroken, _) => length.div_ceil(2),
        }
    }
}

impl fmt::Display for Fault<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Token { digits, prefixed, flaws, .. } = self.token;
        let (count, plural) = (digits.len(), if digits.len() == 1 { "" } else { "s" });
        if flaws > 0 {
            return f.write_str("is not hex");
        }
        if prefixed && count > 8 {
            return f.write_str("is wider than a dword (drop the 0x if it is in memory order)");
        }
        let expected = match self.style {
            Style::Bytes => "a byte has 2",
            Style::Dwords => "a dword has 8",
            Style::Unbroken if prefixed => {
                return f.write_str("has a 0x, unlike the hex around it");
            }
            Style::Unbroken => "each byte has 2",
        };
        write!(f, "has {count} digit{plural}, but {expected}")
    }
}
