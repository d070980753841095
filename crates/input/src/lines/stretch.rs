//! Hex numbers in a row that are all spelled alike, which is nearly all of a large paste.
//!
//! A stretch is checked once, when its line is scanned. After that its numbers are found by their
//! length, and are not split into tokens again.

use super::token::{Kind, Prefix, Token, digit_value, is_hex_digit};
use std::ops::Range;

/// The default is empty.
#[derive(Clone, Debug, Default)]
pub(crate) struct Stretch {
    pub span: Range<usize>,
    pub count: usize,
    /// How many digits each number has, and how many characters with its `0x`.
    width: usize,
    length: usize,
}

impl Stretch {
    /// The stretch that `first` starts, if that is plain hex. Only spaces and commas stand between
    /// its numbers, and none of them could be an address.
    #[inline]
    pub fn starting_with(first: &Token<'_>, line: &[u8]) -> Option<Stretch> {
        let (width, length) = (first.width, first.text.len());
        let prefix = match first.prefix {
            Prefix::None if length == width => 0,
            Prefix::Hex if length == width + 2 => 2,
            _ => return None,
        };
        let is_ended = |rest: &[u8]| rest.first().is_none_or(|&next| is_separator(next));
        if !is_ended(&line[first.end()..]) {
            return None;
        }
        let (mut end, mut count) = (first.end(), 1);
        loop {
            let start = end + separators(&line[end..]);
            let Some((text, rest)) = line[start..].split_at_checked(length) else { break };
            let has_prefix = match text {
                [b'0', b'x', ..] => prefix == 2,
                // It may be binary.
                [b'0', b'b', ..] => prefix == 0 && width < 10,
                _ => prefix == 0,
            };
            let is_alike = has_prefix && text[prefix..].iter().all(|&byte| is_hex_digit(byte));
            let stands_alone =
                is_ended(rest) && !matches!(rest.trim_ascii_start(), [b':' | b'+' | b'<', ..]);
            if !is_alike || !stands_alone {
                break;
            }
            (end, count) = (start + length, count + 1);
        }
        Some(Stretch { span: first.start..end, count, width, length })
    }

    /// Where its last number is.
    pub fn last(&self) -> Range<usize> {
        self.span.end - self.length..self.span.end
    }

    /// Appends a byte for each two digits.
    pub fn append(&self, line: &[u8], out: &mut Vec<u8>) {
        let (start, size) = (out.len(), self.width / 2);
        out.resize(start + self.count * size, 0);
        let (mut at, mut left) = (self.span.start, 0);
        for byte in &mut out[start..] {
            if left == 0 {
                (at, left) = (at + separators(&line[at..]) + self.length - self.width, size);
            }
            *byte = digit_value(line[at]) << 4 | digit_value(line[at + 1]);
            (at, left) = (at + 2, left - 1);
        }
    }

    /// The number that comes next at `at`, if it is one of these.
    #[inline]
    pub fn number_at<'a>(&self, line: &'a [u8], at: usize) -> Option<Token<'a>> {
        let (mut start, mut spaces) = (at, 0);
        while let Some(&byte) = line.get(start).filter(|&&byte| is_separator(byte)) {
            spaces = if byte == b',' { 0 } else { spaces + 1 };
            start += 1;
        }
        let Stretch { width, length, .. } = *self;
        let text = line.get(start..start + length).filter(|_| self.span.contains(&start))?;
        let prefix = if length > width { Prefix::Hex } else { Prefix::None };
        let body = &text[length - width..];
        Some(Token { kind: Kind::Number, start, text, prefix, body, width, spaces })
    }
}

#[inline]
fn is_separator(byte: u8) -> bool {
    matches!(byte, b' ' | b',' | b'\t')
}

#[inline]
fn separators(text: &[u8]) -> usize {
    text.iter().take_while(|&&byte| is_separator(byte)).count()
}
