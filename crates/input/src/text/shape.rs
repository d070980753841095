//! What tokens look like, and the style that a paste or a line is written in.

use super::digits::number;
use super::lexer::{Lexer, Token};
use crate::reading::Style;

/// How many hex tokens from the start of a paste decide its style.
const SAMPLE_TOKENS: usize = 4096;

/// What a token looks like on its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    /// Two digits, or `0x` and one or two.
    Byte,
    /// `0x` and three to six digits: a dword that lost its leading zeros, if it is among dwords.
    Short,
    /// Eight digits, or `0x` and seven or eight.
    Dword,
    /// Another even number of digits, or a long stretch that is nearly all digits.
    Run,
    /// Something close to hex, such as `0x0g` or `060a051`.
    Damaged,
    /// Anything else.
    Word,
}

impl Token<'_> {
    #[inline]
    pub(super) fn shape(&self) -> Shape {
        let length = self.digits.len();
        let is_alphanumeric = || self.digits.iter().all(u8::is_ascii_alphanumeric);
        match (self.prefixed, self.flaws, length) {
            (true, 0, 1..=2) | (false, 0, 2) => Shape::Byte,
            (true, 0, 3..=6) => Shape::Short,
            (true, 0, 7..=8) | (false, 0, 8) => Shape::Dword,
            (true, ..) => Shape::Damaged,
            (false, 0, _) if length.is_multiple_of(2) => Shape::Run,
            // A label or an address, however much it looks like code.
            _ if self.digits.ends_with(b":") => Shape::Word,
            (false, flaws, 10..) if flaws * 8 <= length && is_alphanumeric() => Shape::Run,
            (false, 0, _) => Shape::Damaged,
            (false, 1, 2) if self.digits[0].is_ascii_digit() => Shape::Damaged,
            (false, 1..=2, 7..=9) => Shape::Damaged,
            _ => Shape::Word,
        }
    }

    /// Whether it is code on a line of this style.
    #[inline]
    pub(super) fn fits(&self, style: Style) -> bool {
        match (style, self.shape()) {
            (Style::Bytes, Shape::Byte) | (Style::Dwords, Shape::Dword) => true,
            (Style::Dwords, Shape::Byte | Shape::Short) => self.prefixed,
            (Style::Unbroken, Shape::Byte | Shape::Dword | Shape::Run) => !self.prefixed,
            _ => false,
        }
    }
}

/// A count of the tokens in some text.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Census {
    /// Bytes of code in tokens that can only be single bytes, dwords, and unbroken hex.
    in_bytes: usize,
    in_dwords: usize,
    in_runs: usize,
    hex_tokens: usize,
    /// Those that could be a byte or a dword, such as `0x10`.
    small_numbers: usize,
    words: usize,
    damaged: usize,
    /// Whether any token holds a dword or more.
    has_long_token: bool,
    has_prefixed_dword: bool,
}

impl Census {
    pub(super) fn of_line(line: Lexer<'_>) -> Census {
        let mut census = Census::default();
        line.for_each(|token| census.add(&token));
        census
    }

    fn add(&mut self, token: &Token<'_>) {
        let (shape, length) = (token.shape(), token.digits.len());
        match shape {
            // `0x0` is as likely a dword as a byte, so it has no vote.
            Shape::Byte => self.in_bytes += length / 2,
            Shape::Short => {}
            Shape::Dword => self.in_dwords += 4,
            Shape::Run => self.in_runs += length / 2,
            Shape::Damaged => {
                self.in_dwords += if (7..=9).contains(&length) { 4 } else { 0 };
                self.damaged += 1;
                return;
            }
            Shape::Word => {
                self.words += 1;
                return;
            }
        }
        self.hex_tokens += 1;
        self.small_numbers += usize::from(shape == Shape::Byte && token.prefixed);
        self.has_long_token |= length >= 7;
        self.has_prefixed_dword |= shape == Shape::Dword && token.prefixed;
    }

    /// The style that most of the code is in.
    fn style(&self) -> Style {
        let in_groups = self.in_dwords + self.in_runs;
        if in_groups == 0 || self.in_bytes > in_groups {
            Style::Bytes
        } else if self.in_dwords > self.in_runs {
            Style::Dwords
        } else {
            Style::Unbroken
        }
    }

    /// Whether the line is a title or a sentence, in which `12` or `face` is not code.
    pub(super) fn is_prose(&self) -> bool {
        self.words > 0 && self.words >= self.hex_tokens + self.damaged && !self.has_long_token
    }

    /// Whether a line of dwords has enough small numbers to be a dword's bytes instead.
    pub(super) fn could_hold_bytes(&self) -> bool {
        self.small_numbers >= 4
    }

    /// The style of this line in a paste of style `paste`.
    ///
    /// A line has a style of its own only where it holds nothing else and comes to whole dwords.
    pub(super) fn line_style(&self, paste: Style) -> Style {
        let own = self.style();
        let size = match own {
            Style::Bytes if self.in_bytes == self.hex_tokens => self.in_bytes,
            // Wrapped hex can end in eight digits.
            Style::Dwords if paste == Style::Unbroken && !self.has_prefixed_dword => 0,
            Style::Dwords if self.in_bytes + self.in_runs == 0 => self.in_dwords,
            Style::Unbroken if self.in_bytes == 0 && self.has_long_token => self.in_runs,
            _ => 0,
        };
        if size > 0 && size.is_multiple_of(4) && self.words + self.damaged == 0 {
            own
        } else {
            paste
        }
    }
}

/// The style of a whole paste, judged by its start.
pub(super) fn paste_style(mut lexer: Lexer<'_>) -> Style {
    let mut census = Census::default();
    loop {
        let before = census;
        let mut line = Census::default();
        for token in lexer.by_ref().take(SAMPLE_TOKENS) {
            census.add(&token);
            line.add(&token);
        }
        if line.is_prose() {
            census = before;
        }
        if census.hex_tokens >= SAMPLE_TOKENS || !lexer.next_line() {
            return census.style();
        }
    }
}

/// Where a column of addresses starts, if the first lines of dwords seem to have one.
///
/// It is the only column that is as good a dword as the code beside it.
pub(super) fn address_column(mut lexer: Lexer<'_>) -> Option<Token<'_>> {
    const SAMPLE_LINES: usize = 16;
    let mut expected: Option<(Token<'_>, u32)> = None;
    for _ in 0..SAMPLE_LINES {
        let mut dwords = lexer.by_ref().take(SAMPLE_TOKENS).take_while(|t| t.fits(Style::Dwords));
        if let Some(first) = dwords.next() {
            let (address, size) = (number(first.digits), 4 * dwords.count() as u32);
            if let Some((start, _)) = expected.filter(|&(_, next)| next == address) {
                return Some(start);
            }
            expected = (size > 0).then_some((first, address.wrapping_add(size)));
        }
        if !lexer.next_line() {
            break;
        }
    }
    None
}
