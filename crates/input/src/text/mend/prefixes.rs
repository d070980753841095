//! Takes off what a log or a diff puts before every line, which would hide pointers and repeats.

use crate::lines::clean::{CleanLine, CleanLines};
use crate::lines::edited_text::Edits;
use crate::lines::scanner::time_length;
use crate::lines::token::{Kind, Tokens};
use crate::lines::vocabulary::{self, Sense};

const SAMPLE_LINES: usize = 64;
const LONGEST_PREFIX: usize = 80;

/// The time, and after it any words that most lines share, such as `amdgpu 0000:03:00.0:`.
pub(super) fn remove_of_log(text: &str) -> Edits<'_> {
    let (mut edits, shared) = (Edits::of(text), shared_prefix(text));
    for line in CleanLines::of(text) {
        let rest = after_time(&line.bytes);
        let rest = match shared.as_ref().and_then(|shared| rest.strip_prefix(&shared[..])) {
            Some(rest) => rest.strip_prefix(b" ").unwrap_or(rest),
            None => rest,
        };
        if rest.len() < line.bytes.len() {
            edits.replace(line.offset(0)..line.offset(line.bytes.len() - rest.len()), "");
        }
    }
    edits
}

/// Whether the lines have both a time and such words, which leaves no doubt that they are a log's.
pub(super) fn is_log(text: &str) -> bool {
    let has_time = |line: CleanLine<'_>| time_length(&line.bytes).is_some();
    CleanLines::of(text).take(SAMPLE_LINES).any(has_time) && shared_prefix(text).is_some()
}

fn after_time(line: &[u8]) -> &[u8] {
    let Some(length) = time_length(line) else { return line };
    line[length..].strip_prefix(b" ").unwrap_or(&line[length..])
}

fn shared_prefix(text: &str) -> Option<Vec<u8>> {
    let lines = CleanLines::of(text).filter(|line| !line.bytes.trim_ascii().is_empty());
    let lines: Vec<Vec<u8>> =
        lines.take(SAMPLE_LINES).map(|line| after_time(&line.bytes).into()).collect();
    let model = lines.get(lines.len() / 2).filter(|_| lines.len() > 1)?;
    let ends = (1..=model.len().min(LONGEST_PREFIX)).rev().filter(|&end| {
        b":]".contains(&model[end - 1]) && model.get(end).is_none_or(u8::is_ascii_whitespace)
    });
    let is_shared = |prefix: &&[u8]| {
        4 * lines.iter().filter(|line| line.starts_with(prefix)).count() >= 3 * lines.len()
    };
    ends.map(|end| &model[..end])
        .filter(is_shared)
        .find(|prefix| says_nothing(prefix))
        .map(Vec::from)
}

/// Whether it only names a source, and tells nothing of the code or its target.
fn says_nothing(prefix: &[u8]) -> bool {
    let mut words = Tokens::new(prefix, 0..prefix.len()).filter(|token| token.kind == Kind::Word);
    (prefix[0].is_ascii_alphabetic() || prefix[0] == b'[')
        && words.all(|word| {
            vocabulary::sense(word.text) == Sense::Unknown
                && !vocabulary::is_mnemonic(word.text)
                && !word.text.to_ascii_lowercase().starts_with(b"gfx")
        })
}

/// Leaves the new side of a diff, without its signs.
pub(super) fn remove_of_diff(text: &str) -> Edits<'_> {
    let (mut edits, mut is_in_hunk) = (Edits::of(text), false);
    for line in CleanLines::of(text) {
        match &line.bytes[..] {
            [b'@', b'@', b' ', ..] => is_in_hunk = true,
            [b'+', b'+', b'+', b' ', ..] | [b'-', b'-', b'-', b' ', ..] => {}
            [b'+', ..] if is_in_hunk => edits.replace(line.offset(0)..line.offset(1), " "),
            [b'-', ..] if is_in_hunk => edits.replace(line.whole(), ""),
            _ => {}
        }
    }
    edits
}
