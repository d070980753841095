//! Unpacks text that was put in a string, as a log in JSON has it.

use crate::lines::clean::CleanLines;
use crate::lines::edited_text::Edits;
use std::ops::Range;

pub(super) fn unescape(text: &str) -> Edits<'_> {
    let mut edits = Edits::of(text);
    if !text.contains('\\') {
        return edits;
    }
    for line in CleanLines::of(text) {
        let whole = line.whole();
        // Any other escape makes it a string of bytes, which is code as it is.
        if escapes(text, whole.clone()).any(|(_, meaning)| meaning.is_none()) {
            continue;
        }
        let mut start = whole.start;
        while start < whole.end {
            let end = end_of_string(text, start..whole.end);
            unescape_string(text, start..end, &mut edits);
            start = end + 1;
        }
    }
    edits
}

/// Undoes the escapes in `span`, and takes the quotes off it if it has any.
fn unescape_string(text: &str, span: Range<usize>, edits: &mut Edits<'_>) {
    let all = || escapes(text, span.clone());
    if all().next().is_none() {
        return;
    }
    let frame = if all().any(|(_, meaning)| meaning == Some('\n')) { "\n" } else { " " };
    if text[..span.start].ends_with('"') {
        edits.replace(span.start - 1..span.start, frame);
    }
    for (escape, meaning) in all() {
        edits.replace(escape, meaning.unwrap_or(' ').encode_utf8(&mut [0; 4]));
    }
    if text[span.end..].starts_with('"') {
        edits.replace(span.end..span.end + 1, frame);
    }
}

/// Where the first quote in `span` is that has no backslash before it.
fn end_of_string(text: &str, span: Range<usize>) -> usize {
    let mut is_escaped = false;
    let is_end = |&at: &usize| {
        let (byte, was_escaped) = (text.as_bytes()[at], is_escaped);
        is_escaped = byte == b'\\' && !was_escaped;
        byte == b'"' && !was_escaped
    };
    span.clone().find(is_end).unwrap_or(span.end)
}

/// Each escape, and what it stands for if text can have it.
fn escapes(text: &str, span: Range<usize>) -> impl Iterator<Item = (Range<usize>, Option<char>)> {
    let mut at = span.start;
    std::iter::from_fn(move || {
        let start = at + memchr::memchr(b'\\', text.as_bytes().get(at..span.end)?)?;
        let (length, meaning) = match text.as_bytes()[start + 1..span.end] {
            // The text is cut off here.
            [] => (1, Some(' ')),
            [b'n', ..] => (2, Some('\n')),
            [b'r', ..] => (2, Some(' ')),
            [b't', ..] => (2, Some('\t')),
            [same @ (b'"' | b'\'' | b'\\' | b'/'), ..] => (2, Some(same.into())),
            [b'u', _, _, _, _, ..] => {
                let code = text
                    .get(start + 2..start + 6)
                    .and_then(|hex| u32::from_str_radix(hex, 16).ok());
                (6, code.map(|code| char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER)))
            }
            _ => (2, None),
        };
        at = start + length;
        Some((start..at, meaning))
    })
}
