//! The parts of a line: comments, labels, and the statement after them.

use crate::lines::clean::CleanLine;
use gfxlens_decoder::assemble::Mistake;
use std::borrow::Cow;
use std::ops::Range;

/// Stands for a character that has no place in assembly, so that offsets stay as they are.
pub(super) const STRANGE: char = '\x7f';

/// A place in the line, and what is wrong there.
pub(super) type Fault = (Range<usize>, String);

pub(super) fn fault_in(piece: Piece<'_>, mistake: Mistake) -> Fault {
    (piece.start + mistake.span.start..piece.start + mistake.span.end, mistake.message)
}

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
        let text = self.text[range.clone()].trim_ascii_start();
        Piece { text: text.trim_ascii_end(), start: self.start + range.end - text.len() }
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
        memchr::memchr(b':', self.text.as_bytes())?;
        let (name, rest) = self.split_name();
        let is_label = rest.text.starts_with(':') && !rest.text.starts_with("::");
        (is_label && !name.text.is_empty()).then(|| (name, rest.after(1)))
    }

    pub fn after_comma(self) -> Piece<'a> {
        self.after(usize::from(self.text.starts_with(',')))
    }

    pub fn lowercase(self) -> Cow<'a, str> {
        let has_capitals = self.text.bytes().any(|byte| byte.is_ascii_uppercase());
        if has_capitals { self.text.to_ascii_lowercase().into() } else { self.text.into() }
    }

    /// What stands between its quotes, if it is one string.
    pub fn string(self) -> Option<&'a str> {
        let is_one = quoted_length(self.text) == Some(self.text.len());
        self.text.strip_prefix('"')?.strip_suffix('"').filter(|_| is_one)
    }

    /// What stands before and after its first comma that is outside quotes and brackets.
    pub fn split_at_comma(self) -> Option<(Piece<'a>, Piece<'a>)> {
        let (mut at, mut depth) = (0, 0_usize);
        loop {
            match self.text.as_bytes().get(at)? {
                b',' if depth == 0 => return Some((self.part(0..at), self.after(at + 1))),
                b'(' => depth += 1,
                b')' => depth = depth.saturating_sub(1),
                b'"' => at += quoted_length(&self.text[at..])? - 1,
                b'\'' => at += quoted_length(&self.text[at..]).unwrap_or(1) - 1,
                _ => {}
            }
            at += 1;
        }
    }

    /// What stands between such commas.
    pub fn arguments(self) -> impl Iterator<Item = Piece<'a>> {
        let mut rest = Some(self).filter(|all| !all.text.is_empty());
        std::iter::from_fn(move || {
            let all = rest.take()?;
            let Some((first, others)) = all.split_at_comma() else { return Some(all) };
            rest = Some(others);
            Some(first)
        })
    }
}

/// The length of the string or the character in quotes that `text` starts with.
pub(super) fn quoted_length(text: &str) -> Option<usize> {
    match text.as_bytes() {
        [b'\'', b'\\', _, b'\'', ..] => Some(4),
        [b'\'', _, b'\'', ..] => Some(3),
        bytes @ [b'"', ..] => {
            let mut at = 1;
            while *bytes.get(at)? != b'"' {
                at += if bytes[at] == b'\\' { 2 } else { 1 };
            }
            Some(at + 1)
        }
        _ => None,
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
        if !is_remark && !self.is_in_comment {
            // Most of a line is kept as it is, up to its comment.
            let is_plain = |byte: &&u8| {
                matches!(byte, b' '..=b'~') && !matches!(byte, b'/' | b';' | b'`' | b'\'' | b'"')
            };
            let plain = &bytes[at..][..bytes[at..].iter().take_while(is_plain).count()];
            self.code.push_str(str::from_utf8(plain).expect("it is ASCII"));
            at += plain.len();
        }
        while at < bytes.len() && !is_remark {
            let (length, is_kept) = match (self.is_in_comment, is_in_string, &bytes[at..]) {
                (true, _, [b'*', b'/', ..]) | (false, false, [b'/', b'*', ..]) => {
                    self.is_in_comment ^= true;
                    (2, false)
                }
                (true, ..) | (_, false, [b'`', ..]) => (1, false),
                (_, false, [b';', ..] | [b'/', b'/', ..]) => break,
                (_, false, [b'\'', b'\\', _, b'\'', ..]) => (4, true),
                (_, false, [b'\'', _, b'\'', ..]) => (3, true),
                (_, true, [b'\\', _, ..]) => (2, true),
                (_, _, rest) => {
                    is_in_string ^= rest[0] == b'"';
                    (1, true)
                }
            };
            self.code.extend(bytes[at..at + length].iter().map(|&byte| match byte {
                b'\t' if is_in_string => '\t',
                _ if !is_kept || byte.is_ascii_whitespace() => ' ',
                b'!'..=b'~' => char::from(byte),
                _ => STRANGE,
            }));
            at += length;
        }
        Piece { text: &self.code, start }.after(0)
    }
}
