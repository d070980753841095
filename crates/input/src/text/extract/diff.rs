//! The new side of a diff.

use crate::Severity;
use crate::lines::clean::CleanLines;
use crate::lines::edited_text::{EditedText, Edits};
use crate::lines::notices::{Notices, notice};
use crate::lines::token::Tokens;
use crate::lines::vocabulary::is_mnemonic;

/// A diff shows itself within this many lines.
const SAMPLE_LINES: usize = 2000;
const HEADERS: [&[u8]; 5] = [b"diff -", b"index ", b"--- ", b"+++ ", b"@@ "];

/// Takes the signs off a diff's lines, and makes comments of its old side.
pub(super) fn new_side<'a>(edited: &'a EditedText<'_>, notices: &mut Notices) -> Edits<'a> {
    let (mut edits, lines) = (Edits::of(edited.text()), CleanLines::of(edited.text()));
    let is_evidence = |line: &[u8]| match unquoted(line) {
        [b'@', b'@', b' ', ..] => true,
        [b'+', rest @ ..] => Tokens::new(rest, 0..rest.len()).any(|token| is_mnemonic(token.text)),
        _ => false,
    };
    if !lines.clone().take(SAMPLE_LINES).any(|line| is_evidence(&line.bytes)) {
        return edits;
    }
    let mut hunks = 0;
    for (line, own) in lines.zip(edited.lines()) {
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
