//! Splits text into lines of plain ASCII, undoing what terminals, editors and web pages add.

use super::edited_text::EditedText;
use std::borrow::Cow;
use std::ops::Range;

/// Stands for any character that has no plain equivalent.
pub(crate) const FOREIGN: u8 = 0x80;

/// One line, a byte a character, with the way back to the user's text.
#[derive(Clone, Debug, Default)]
pub(crate) struct CleanLine<'a> {
    /// Of the user's line on which it starts, from 1.
    pub number: usize,
    pub bytes: Cow<'a, [u8]>,
    original: &'a str,
    /// The offset of the line in the whole text.
    start: usize,
    /// Offsets in `bytes` and in `original`, wherever the two stop running in step.
    shifts: Vec<(usize, usize)>,
    /// What it is a line of, if that is not the user's text itself.
    edited: Option<&'a EditedText<'a>>,
}

impl<'a> CleanLine<'a> {
    fn new(original: &'a str, start: usize, number: usize) -> CleanLine<'a> {
        let mut line = CleanLine { number, original, start, ..CleanLine::default() };
        // Without an early exit, this is a few vector instructions.
        let is_odd = |byte: u8| !byte.is_ascii() | (byte == 0x1b) | (byte == b'^');
        let is_plain = !original.bytes().fold(false, |any, byte| any | is_odd(byte))
            || original.is_ascii() && !original.contains('\x1b') && !original.contains("^[");
        if is_plain {
            line.bytes = original.as_bytes().into();
            return line;
        }
        let (mut bytes, mut at, mut lag) = (Vec::with_capacity(original.len()), 0, 0);
        while let Some(c) = original[at..].chars().next() {
            if let Some(length) = escape_length(&original[at..]) {
                at += length;
                continue;
            }
            if let Some(plain) = plain_form(c) {
                if at - bytes.len() != lag {
                    lag = at - bytes.len();
                    line.shifts.push((bytes.len(), at));
                }
                bytes.push(plain);
            }
            at += c.len_utf8();
        }
        CleanLine { bytes: bytes.into(), ..line }
    }

    fn original_offset(&self, offset: usize) -> usize {
        let earlier = &self.shifts[..self.shifts.partition_point(|shift| shift.0 <= offset)];
        earlier.last().map_or(offset, |&(clean, original)| original + offset - clean)
    }

    fn original_range(&self, range: Range<usize>) -> Range<usize> {
        let last = self.original_offset(range.end.max(range.start + 1) - 1);
        let end = self.original.ceil_char_boundary(last + 1);
        self.original_offset(range.start).min(end)..end
    }

    /// Where a part of `bytes` is in the user's text.
    pub fn span(&self, range: Range<usize>) -> Range<usize> {
        let Range { start, end } = self.original_range(range);
        let span = self.start + start..self.start + end;
        self.edited.map_or(span.clone(), |edited| edited.original_span(span))
    }

    /// Where it is in the text that it was split from.
    pub fn whole(&self) -> Range<usize> {
        self.start..self.start + self.original.len()
    }

    /// Where an offset in `bytes` is in that text. Colour codes at the ends go with the line.
    pub fn offset(&self, offset: usize) -> usize {
        match offset {
            0 => self.start,
            _ if offset >= self.bytes.len() => self.whole().end,
            _ => self.start + self.original_offset(offset),
        }
    }

    /// A part of `bytes`, as the user wrote it.
    pub fn original(&self, range: Range<usize>) -> &'a str {
        &self.original[self.original_range(range)]
    }

    /// A part of `bytes` as a name: without colour codes, but with any letters that are not ASCII.
    pub fn name(&self, range: Range<usize>) -> String {
        let character = |at: usize| match self.bytes[at] {
            FOREIGN => self.original(at..at + 1).chars().next(),
            byte => Some(char::from(byte)),
        };
        range.filter_map(character).collect()
    }

    /// The user's line and column, in characters, of an offset in `bytes`. Both count from 1.
    pub fn place(&self, offset: usize) -> (usize, usize) {
        let offset = self.original_range(offset..offset + 1).start;
        let own = (self.number, &self.original[..offset]);
        let (line, before) =
            self.edited.map_or(own, |edited| edited.original_line(self.start + offset));
        (line, before.trim_start_matches('\u{feff}').chars().count() + 1)
    }
}

/// The lines of a text, or of a part of one.
#[derive(Clone, Debug)]
pub(crate) struct CleanLines<'a> {
    rest: Option<&'a str>,
    start: usize,
    number: usize,
    edited: Option<&'a EditedText<'a>>,
}

impl<'a> CleanLines<'a> {
    pub fn of(text: &'a str) -> CleanLines<'a> {
        CleanLines { rest: Some(text), start: 0, number: 1, edited: None }
    }

    /// These lines of `edited`, giving places in the text that it was made from.
    pub fn leading_back(self, edited: Option<&'a EditedText<'a>>) -> CleanLines<'a> {
        CleanLines { edited, ..self }
    }

    /// What is left of the text.
    pub fn text(&self) -> &'a str {
        self.rest.unwrap_or_default()
    }

    /// Those that come before `later`, which is what was left of these at some point.
    pub fn until(&self, later: &CleanLines<'_>) -> CleanLines<'a> {
        let text = self.text();
        CleanLines { rest: Some(&text[..text.len().min(later.start - self.start)]), ..*self }
    }

    /// The offset in the whole text of the line with this number.
    pub fn start_of(mut self, number: usize) -> Option<usize> {
        while self.number < number {
            self.split_line()?;
        }
        Some(self.start)
    }

    /// Splits off the next line, as a text of its own that keeps its place in the whole.
    pub fn split_line(&mut self) -> Option<CleanLines<'a>> {
        let rest = self.rest?;
        let end = memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len());
        let line = CleanLines { rest: Some(&rest[..end]), ..*self };
        let next = end + if rest[end..].starts_with("\r\n") { 2 } else { 1 };
        *self = CleanLines {
            rest: rest.get(next..),
            start: self.start + next,
            number: self.number + 1,
            edited: self.edited,
        };
        Some(line)
    }
}

impl<'a> Iterator for CleanLines<'a> {
    type Item = CleanLine<'a>;

    fn next(&mut self) -> Option<CleanLine<'a>> {
        let line = self.split_line()?;
        let number = line.edited.map_or(line.number, |edited| edited.original_line(line.start).0);
        Some(CleanLine { edited: line.edited, ..CleanLine::new(line.rest?, line.start, number) })
    }
}

/// The length of the terminal control sequence that starts `text`. Logs often show its escape
/// character in some other way.
fn escape_length(text: &str) -> Option<usize> {
    const LONGEST: usize = 2048;
    let rest = text.strip_prefix(['\x1b', '␛', '\u{fffd}']).or_else(|| text.strip_prefix("^["))?;
    let body = &rest.as_bytes()[..rest.len().min(LONGEST)];
    let length = match body {
        [b'[', parameters @ ..] => {
            let count = parameters.iter().take_while(|byte| (b'0'..=b'?').contains(byte)).count();
            parameters.get(count).filter(|last| last.is_ascii_alphabetic()).map(|_| count + 2)?
        }
        [b']', ..] => match memchr::memchr2(0x07, 0x1b, body)? {
            end if body[end..].starts_with(b"\x1b\\") => end + 2,
            end => end + 1,
        },
        [b'(', b'B', ..] => 2,
        _ => return None,
    };
    Some(text.len() - rest.len() + length)
}

/// What a character stands for, or `None` if it does not show.
fn plain_form(c: char) -> Option<u8> {
    Some(match c {
        _ if c.is_ascii() => c as u8,
        _ if c.is_whitespace() => b' ',
        '\u{ad}' | '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' => return None,
        '‘' | '’' => b'\'',
        '“' | '”' => b'"',
        '，' => b',',
        '×' => b'x',
        '…' | '⋮' | '·' | '⋄' | '•' => b'.',
        '–' | '—' | '−' => b'-',
        '←' | '⟵' | '◄' | '◀' => b'<',
        '→' | '►' | '▶' | '➜' => b'>',
        '\u{2500}'..='\u{257f}' => b'|',
        _ => FOREIGN,
    })
}
