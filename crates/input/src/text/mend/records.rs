//! Puts each record of JSON or YAML on a line of its own, which makes a listing of them.

use crate::lines::clean::CleanLines;
use crate::lines::edited_text::Edits;
use std::ops::Range;

/// No records are nested deeper than this.
const DEEPEST: usize = 32;

/// A bracket that is still open.
#[derive(Clone, Copy)]
struct Group {
    start: usize,
    has_string: bool,
    has_record: bool,
}

/// A record here is an innermost item of a list that has brackets around it and a string in it.
pub(super) fn bracketed(text: &str) -> Edits<'_> {
    let (mut edits, mut open) = (Edits::of(text), Vec::<Group>::new());
    if !text.contains(['"', '\'']) {
        return edits;
    }
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            b'[' | b'{' if open.len() == DEEPEST => break,
            b'[' | b'{' => open.push(Group { start: at, has_string: false, has_record: false }),
            b'"' | b'\'' => open.last_mut().into_iter().for_each(|group| group.has_string = true),
            b']' | b'}' => {
                let Some(group) = open.pop() else { continue };
                let is_object = text.as_bytes()[group.start] == b'{';
                let is_item =
                    open.last().map_or(is_object, |list| text.as_bytes()[list.start] == b'[');
                let is_record = is_item && group.has_string && !group.has_record;
                if is_record {
                    give_a_line(text, group.start..at + 1, &mut edits);
                }
                if let Some(outer) = open.last_mut() {
                    outer.has_record |= is_record || group.has_record;
                }
            }
            _ => {}
        }
    }
    // The last one may be cut off.
    let is_last_record =
        |group: &&Group| group.has_string && !group.has_record && edits.count() > 0;
    if let Some(last) = open.iter().rfind(is_last_record) {
        give_a_line(text, last.start..text.len(), &mut edits);
    }
    edits
}

fn give_a_line(text: &str, record: Range<usize>, edits: &mut Edits<'_>) {
    let before = text[..record.start].trim_end_matches([' ', '\t']);
    if before.ends_with([',', '[', '}']) {
        edits.insert(record.start, "\n");
    }
    let mut at = record.start;
    while let Some(found) = text[at..record.end].find(['\n', '\r']) {
        let start = at + found;
        at = record.end - text[start..record.end].trim_start_matches([' ', '\t', '\r', '\n']).len();
        edits.replace(start..at, " ");
    }
}

/// A record here starts with `- key:`, and goes on in the keys that are indented under it.
pub(super) fn indented(text: &str) -> Edits<'_> {
    let mut edits = Edits::of(text);
    // The indentation of the record's dash, and where its last line ends.
    let mut record: Option<(usize, usize)> = None;
    for line in CleanLines::of(text) {
        let rest = line.bytes.trim_ascii_start();
        let (indent, end) = (line.bytes.len() - rest.len(), line.whole().end);
        record = match record {
            _ if rest.strip_prefix(b"- ").is_some_and(starts_with_key) => Some((indent, end)),
            Some((dash, last_end)) if indent > dash && starts_with_key(rest) => {
                edits.replace(last_end..line.offset(indent), " | ");
                Some((dash, end))
            }
            _ => None,
        };
    }
    edits
}

fn starts_with_key(text: &[u8]) -> bool {
    let length =
        text.iter().take_while(|&&byte| byte.is_ascii_alphanumeric() || byte == b'_').count();
    length > 0 && text[0].is_ascii_alphabetic() && text[length..].starts_with(b": ")
}
