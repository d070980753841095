//! The new side of a diff.

use crate::Severity;
use crate::text::clean::CleanLines;
use crate::text::draft::{Draft, Edits};
use crate::text::notices::{Notices, notice};
use crate::text::token::Tokens;
use crate::text::vocabulary::is_mnemonic;

/// A diff shows itself within this many lines.
const SAMPLE_LINES: usize = 2000;
const HEADERS: [&[u8]; 5] = [b"diff -", b"index ", b"--- ", b"+++ ", b"@@ "];

/// Takes the signs off a diff's lines, and makes comments of its old side.
pub(super) fn new_side<'a>(draft: &'a Draft<'_>, notices: &mut Notices) -> Edits<'a> {
    let (mut edits, lines) = (Edits::of(draft.text()), CleanLines::of(draft.text()));
    let is_evidence = |line: &[u8]| match unquoted(line) {
        [b'@', b'@', b' ', ..] => true,
        [b'+', rest @ ..] => Tokens::new(rest, 0..rest.len()).any(|token| is_mnemonic(token.text)),
        _ => false,
    };
    if !lines.clone().take(SAMPLE_LINES).any(|line| is_evidence(&line.bytes)) {
        return edits;
    }
    let mut hunks = 0;
    for (line, own) in lines.zip(draft.lines()) {
        let text = unquoted(&line.bytes);
        let start = line.bytes.len() - text.len();
        if text.starts_with(b"-") || HEADERS.iter().any(|header| text.starts_with(header)) {
            edits.insert(line.offset(start), "# ");
        } else if text.starts_with(b"+") {
            edits.replace(line.offset(start)..line.offset(start + 1), " ");
        }
        hunks += usize::from(text.starts_with(b"@@ "));
        if hunks == 2 && text.starts_with(b"@@ ") {
            let message = format_args!("code is left out here, so the later addresses are too low");
            notices.general.push(notice(
                Severity::Warning,
                &own,
                start..line.bytes.len(),
                0,
                message,
            ));
        }
    }
    edits
}

fn unquoted(line: &[u8]) -> &[u8] {
    &line[line.iter().take_while(|byte| b" \t>".contains(byte)).count()..]
}
