//! What the tokens around a number or a word say that it is.

use super::Walk;
use crate::lines::line::Place;
use crate::lines::token::{Kind, Prefix, Token};
use crate::lines::vocabulary;

impl<'a> Walk<'a, '_> {
    /// `12 waves hung` and `Add 2 floats` start as hex does.
    #[inline]
    pub(super) fn starts_sentence(&self, token: &Token<'a>) -> bool {
        const MOST_NUMBERS: usize = 3;
        let is_short = |t: &Token<'_>| t.is_number() && t.prefix == Prefix::None && t.width < 7;
        if self.place != Place::Data || self.line.first_number.is_some() || !is_short(token) {
            return false;
        }
        let word = self.tokens.take(MOST_NUMBERS).find(|next| !is_short(next));
        word.is_some_and(|word| {
            word.kind == Kind::Word
                && word.spaces == 1
                && word.text[0].is_ascii_alphabetic()
                && word.width != token.width
                && !word.is_damaged_number()
                && !vocabulary::is_mnemonic(word.text)
        })
    }

    /// Whether a dword is the encoding, although it stands where an operand could.
    pub(super) fn is_encoding(&self, token: &Token<'a>) -> bool {
        let is_last_column = token.spaces > 1
            && self.previous == Kind::Word
            && self.tokens.rest().trim_ascii().is_empty();
        let could_be_decimal = token.value(10).is_some() && self.line.first_number.is_none();
        token.width == 8 && (is_last_column || token.prefix == Prefix::None && !could_be_decimal)
    }

    /// Consumes the second term of `base + 0x10`.
    #[inline]
    pub(super) fn offset_after(&mut self) -> Option<u64> {
        self.tokens.rest().trim_ascii_start().strip_prefix(b"+")?;
        let mut ahead = self.tokens;
        let offset = ahead.nth(1).filter(|offset| offset.prefix == Prefix::Hex)?.value(16)?;
        self.tokens = ahead;
        Some(offset)
    }

    #[inline]
    pub(super) fn is_before_colon(&self, token: &Token<'a>) -> bool {
        match self.tokens.rest().trim_ascii_start() {
            [b':', high, low, rest @ ..] if token.text.len() == 2 => {
                let ends = !rest.first().is_some_and(u8::is_ascii_alphanumeric);
                !(high.is_ascii_hexdigit() && low.is_ascii_hexdigit() && ends)
            }
            [b':', ..] => true,
            [b'<', ..] => {
                let mut ahead = self.tokens;
                ahead.next().is_some_and(|next| next.kind == Kind::Angle)
                    && ahead.rest().starts_with(b":")
            }
            _ => false,
        }
    }

    /// Whether a word stands where a value should.
    pub(super) fn is_stray(&self, token: &Token<'a>) -> bool {
        if matches!(self.tokens.rest().trim_ascii_start(), [b':' | b'=', ..]) {
            return false;
        }
        let next = self.tokens.peek();
        let Some(run) = &self.open else {
            let is_like_next =
                next.is_some_and(|next| next.is_number() && next.width == token.width);
            return token.is_damaged_number()
                || token.kind == Kind::Word && self.place == Place::Data && is_like_next;
        };
        let ends_value = next.is_none_or(|next| match next.kind {
            Kind::Word => next.is_damaged_number() || next.width == self.last_width,
            Kind::Mark(mark) => b",]}".contains(&mark),
            _ => true,
        });
        // llvm-mc puts a capital letter where the linker has yet to fill in a byte.
        let is_placeholder = matches!(token.text, [b'A'..=b'Z']) || token.text.starts_with(b"0b");
        token.is_damaged_number()
            || run.column.place == Place::Data && ends_value
            || is_placeholder && self.previous == Kind::Mark(b',')
    }
}
