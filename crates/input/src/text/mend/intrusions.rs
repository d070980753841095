//! Undoes what a web page or a pager put into the text, and respells a pointer among values.

use crate::lines::clean::CleanLines;
use crate::lines::edited_text::Edits;
use memchr::memmem;

const ENTITIES: [(&str, &str); 6] = [
    ("&lt;", "<"),
    ("&gt;", ">"),
    ("&amp;", "&"),
    ("&quot;", "\""),
    ("&#39;", "'"),
    ("&nbsp;", " "),
];
const LONGEST_PROMPT: usize = 100;
const POINTER: &[u8] = b" PC> ";

pub(super) fn remove(text: &str) -> Edits<'_> {
    let mut edits = Edits::of(text);
    // Most texts have none, and are not worth splitting into lines.
    if !["&", "--", "PC>"]
        .iter()
        .any(|sign| memmem::find(text.as_bytes(), sign.as_bytes()).is_some())
    {
        return edits;
    }
    for line in CleanLines::of(text) {
        let bytes = &line.bytes[..];
        let mut replace = |start: usize, length: usize, with: &str| {
            edits.replace(line.offset(start)..line.offset(start + length), with);
        };
        if let Some(length) = prompt_length(bytes) {
            replace(0, length, "");
        }
        for at in memchr::memchr2_iter(b'&', b'P', bytes) {
            let (before, rest) = bytes.split_at(at.saturating_sub(1));
            if let Some((entity, plain)) =
                ENTITIES.iter().find(|row| bytes[at..].starts_with(row.0.as_bytes()))
            {
                replace(at, entity.len(), plain);
            } else if let Some(after) = rest.strip_prefix(POINTER)
                && is_dword(before.iter().rev())
                && is_dword(after.iter())
            {
                // As a kernel's log marks the value at the PC.
                replace(at, POINTER.len() - 1, "<");
                replace(at + POINTER.len() - 1 + 8, 0, ">");
            }
        }
    }
    edits
}

fn is_dword<'a>(text: impl Iterator<Item = &'a u8>) -> bool {
    text.take_while(|byte| byte.is_ascii_hexdigit()).take(9).count() == 8
}

/// `--More--`, or a sentence about more between such dashes.
fn prompt_length(line: &[u8]) -> Option<usize> {
    let rest =
        line.strip_prefix(b"--").filter(|rest| rest.first().is_some_and(u8::is_ascii_uppercase))?;
    let length = memmem::find(&rest[..rest.len().min(LONGEST_PROMPT)], b"--")?;
    memmem::find(&rest[..length].to_ascii_lowercase(), b"more").map(|_| length + 4)
}
