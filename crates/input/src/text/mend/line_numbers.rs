//! Takes off the numbers that `cat -n`, `grep -n` or an editor put before each line.

use crate::lines::clean::{CleanLine, CleanLines};
use crate::lines::edited_text::Edits;
use std::ops::Range;

const MOST_DIGITS: usize = 7;
/// `cat -n` and `nl` pad their numbers to this width, and put a tab after them.
const CAT_WIDTH: usize = 6;
/// A longer number before a single line may be a damaged dword.
const MOST_FOR_ONE_LINE: u32 = 100_000;

/// `None` unless most lines are numbered, and else whether their numbers count up by one.
pub(super) fn are_consecutive(text: &str) -> Option<bool> {
    let lines =
        || CleanLines::of(text).filter(|line| line.bytes.iter().any(u8::is_ascii_alphanumeric));
    let numbered: Vec<(u32, bool)> = lines()
        .filter_map(|line| {
            let (number, span) = number_of(&line)?;
            Some((number, is_set_apart(&line.bytes, span)))
        })
        .collect();
    let steps = |is_step: fn(u32, u32) -> bool| {
        numbered.windows(2).filter(|pair| is_step(pair[0].0, pair[1].0)).count()
    };
    let possible = numbered.len().checked_sub(1)?;
    let is_numbered = 3 * numbered.len() >= lines().count()
        && 4 * steps(|a, b| a < b) >= 3 * possible
        && 2 * numbered.iter().filter(|(_, is_apart)| *is_apart).count() > numbered.len()
        && (possible > 0 || numbered[0].0 < MOST_FOR_ONE_LINE);
    let is_of_cat = |line: CleanLine<'_>| {
        line.bytes.starts_with(b" ") && line.bytes.get(CAT_WIDTH) == Some(&b'\t')
    };
    let are_consecutive =
        (possible > 1 || lines().all(is_of_cat)) && steps(|a, b| a + 1 == b) == possible;
    // Addresses are padded with zeros, and line numbers hardly ever.
    let zeros: &[u8] = if possible == 0 { b"0" } else { b"00" };
    let is_padded = lines()
        .any(|line| number_of(&line).is_some() && line.bytes.trim_ascii_start().starts_with(zeros));
    (is_numbered && (are_consecutive || !is_padded)).then_some(are_consecutive)
}

pub(super) fn remove(text: &str) -> Edits<'_> {
    let mut edits = Edits::of(text);
    let mut last = None;
    for line in CleanLines::of(text) {
        if let Some((number, span)) = number_of(&line).filter(|found| last < Some(found.0)) {
            edits.replace(line.offset(span.start)..line.offset(span.end), "");
            last = Some(number);
        }
    }
    edits
}

/// The number, and where it is with its padding and its separator.
fn number_of(line: &CleanLine<'_>) -> Option<(u32, Range<usize>)> {
    let bytes = &line.bytes[..];
    let start = bytes.iter().take_while(|byte| b" \t>".contains(byte)).count();
    let end = start + bytes[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let separator = match bytes[end..] {
        _ if end - start > MOST_DIGITS => return None,
        [b' ', b'|', ..] => 2,
        [b'\t' | b' ' | b':' | b'|', ..] => 1,
        // A number alone may be a value, unless it is padded as a blank line's is.
        [] if start > 1 => 0,
        _ => return None,
    };
    let number = str::from_utf8(&bytes[start..end]).ok()?.parse().ok()?;
    // An editor points at the current line.
    let margin = bytes[..start].iter().rposition(|&byte| byte == b'>').map_or(0, |at| at + 1);
    Some((number, margin..end + separator))
}

/// Whether the number in `span` is unlike a value of the list after it.
fn is_set_apart(line: &[u8], span: Range<usize>) -> bool {
    let digits = line[span.clone()].iter().filter(|byte| byte.is_ascii_digit()).count();
    let rest = line[span.end..].trim_ascii_start();
    let next = rest.split(|byte| b" :".contains(byte)).next().unwrap_or_default();
    let next = next.strip_prefix(b"0x").unwrap_or(next);
    // A value may have lost a digit, or have a typo.
    let is_like_next =
        next.len().abs_diff(digits) <= 1 && next.iter().all(u8::is_ascii_alphanumeric);
    let has_more_room =
        line[span.end..].starts_with(b" ") && !rest[next.len()..].starts_with(b"  ");
    line[span].iter().any(|byte| b"\t|".contains(byte)) || has_more_room || !is_like_next
}
