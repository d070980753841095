//! The parts of a line: comments, labels, and the statement after them.

use crate::text::CleanLine;
use std::ops::Range;

/// Stands for a character that has no place in assembly, so that offsets stay as they are.
pub(super) const STRANGE: char = '\x7f';

/// A part of a line.
#[derive(Clone, Copy, Debug)]
pub(super) struct Piece<'a> {
    pub text: &'a str,
    /// Its offset in the line.
    pub start: usize,
}

impl<'a> Piece<'a> {
    pub fn span(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// Some of it, without white space at either end.
    pub fn part(self, range: Range<usize>) -> Piece<'a> {
        let text = self.text[range.clone()].trim_start();
        Piece { text: text.trim_end(), start: self.start + range.end - text.len() }
    }

    pub fn after(self, length: usize) -> Piece<'a> {
        self.part(length..self.text.len())
    }

    /// The name that it starts with, which may be empty, and the rest.
    pub fn split_name(self) -> (Piece<'a>, Piece<'a>) {
        let quoted = self.text.strip_prefix('"').and_then(|rest| rest.find('"'));
        let plain = || plain_name(self.text).len();
        let length = quoted.map_or_else(plain, |end| end + 2);
        (self.part(0..length), self.after(length))
    }

    /// The label that it starts with, and the rest.
    pub fn split_label(self) -> Option<(Piece<'a>, Piece<'a>)> {
        let (name, rest) = self.split_name();
        let is_label = rest.text.starts_with(':') && !rest.text.starts_with("::");
        (is_label && !name.text.is_empty()).then(|| (name, rest.after(1)))
    }

    /// What stands between its commas.
    pub fn arguments(self) -> impl Iterator<Item = Piece<'a>> {
        let mut start = 0;
        let ends = (0..=self.text.len()).filter(move |&at| match self.text.as_bytes().get(at) {
            Some(b',') => !self.text[at.saturating_sub(1)..].starts_with("','"),
            Some(_) => false,
            None => !self.text.is_empty(),
        });
        ends.map(move |end| self.part(std::mem::replace(&mut start, end + 1)..end))
    }
}

/// The name without quotes that `text` starts with, which may be empty.
pub(super) fn plain_name(text: &str) -> &str {
    let is_name =
        |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | b'$' | b'@');
    &text[..text.bytes().take_while(is_name).count()]
}

/// Takes the comments and markup out of lines.
#[derive(Default)]
pub(super) struct Uncommenter {
    code: String,
    pub is_in_comment: bool,
}

impl Uncommenter {
    pub fn code_of(&mut self, line: &CleanLine<'_>) -> Piece<'_> {
        let bytes = &line.bytes[..];
        let mut at = bytes.iter().take_while(|byte| b" \t>".contains(byte)).count();
        let is_fence = bytes[at..].starts_with(b"```") || bytes[at..].starts_with(b"~~~");
        let is_remark = !self.is_in_comment && (is_fence || bytes[at..].starts_with(b"#"));
        let (start, mut is_in_string) = (at, false);
        self.code.clear();
        while at < bytes.len() && !is_remark {
            let (length, is_kept) = match (self.is_in_comment, is_in_string, &bytes[at..]) {
                (true, _, [b'*', b'/', ..]) | (false, false, [b'/', b'*', ..]) => {
                    self.is_in_comment ^= true;
                    (2, false)
                }
                (true, ..) | (_, false, [b'`', ..]) => (1, false),
                (_, false, [b';', ..] | [b'/', b'/', ..]) => break,
                (_, false, [b'\'', _, b'\'', ..]) => (3, true),
                (_, true, [b'\\', _, ..]) => (2, true),
                (_, _, rest) => {
                    is_in_string ^= rest[0] == b'"';
                    (1, true)
                }
            };
            self.code.extend(bytes[at..at + length].iter().map(|&byte| match byte {
                _ if !is_kept || byte.is_ascii_whitespace() => ' ',
                b'!'..=b'~' => char::from(byte),
                _ => STRANGE,
            }));
            at += length;
        }
        Piece { text: &self.code, start }.after(0)
    }
}
