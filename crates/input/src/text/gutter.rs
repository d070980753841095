//! Cuts the column of characters off a line of a hex dump.
//!
//! Those characters can look like anything: hex, comments, quotes. They are known by matching the
//! bytes before them, which also shows the order of those bytes.

use super::line::{Gutter, Line};
use super::token::{Prefix, Token};
use crate::ByteOrder;

const LONGEST_LINE: usize = 400;
/// An address and a line number may come before the values.
const MOST_LEADING_NUMBERS: usize = 2;

pub(super) fn cut(line: &mut Line<'_>) {
    if line.text.bytes.len() > LONGEST_LINE || line.has_assembly() {
        return;
    }
    if let Some((index, count, end, gutter)) = find(line) {
        line.runs.truncate(index + 1);
        let run = &mut line.runs[index];
        (run.span.end, run.count, run.has_tail) = (end, count, false);
        line.addresses.retain(|(_, address)| address.span.start < end);
        (line.gutter, line.opens_comment, line.has_arrow) = (Some(gutter), None, false);
    }
}

/// The run that has a gutter, how many of its tokens are before that, and where they end.
fn find(line: &Line<'_>) -> Option<(usize, usize, usize, Gutter)> {
    let (index, run) = line.runs.iter().enumerate().rev().max_by_key(|(_, run)| run.width)?;
    let text = line.text.bytes.trim_ascii_end();
    let has_gap = || text[run.span.clone()].windows(2).any(|pair| pair == b"  ");
    if run.span.end == text.len() && !has_gap() {
        return None;
    }
    let is_bare = |token: &Token<'_>| token.is_number() && token.prefix == Prefix::None;
    let values = line.values(run).enumerate();
    let values: Vec<Token<'_>> =
        values.take_while(|(at, token)| *at == 0 || is_bare(token)).map(|pair| pair.1).collect();
    (1..=values.len()).rev().find_map(|count| {
        let end = values[count - 1].end();
        let rest = &text[end..];
        let is_set_off =
            count == values.len() || rest.starts_with(b"  ") || rest.starts_with(b" |");
        let shown = || rest.iter().copied().filter(is_telling);
        if !is_set_off || !rest.contains(&b'.') && shown().count() < 4 {
            return None;
        }
        let gutter = (0..count.min(MOST_LEADING_NUMBERS + 1)).find_map(|first| {
            let matches = |reversed: bool| {
                let bytes = values[first..count].iter().flat_map(|value| bytes(value, reversed));
                bytes.filter(is_telling).eq(shown())
            };
            let order = match (matches(false), matches(true)) {
                (false, false) => return None,
                (true, true) => None,
                (true, false) => Some(ByteOrder::Memory),
                (false, true) => ByteOrder::of_size(values[first].width / 2),
            };
            Some(Gutter { order })
        })?;
        Some((index, count, end, gutter))
    })
}

/// Tools differ in how they show other bytes, and in how they frame the column.
fn is_telling(byte: &u8) -> bool {
    byte.is_ascii_graphic() && !b".|<>".contains(byte)
}

fn bytes(value: &Token<'_>, reversed: bool) -> Vec<u8> {
    let digits: Vec<u8> = value.digits().collect();
    let mut bytes: Vec<u8> = digits.chunks_exact(2).map(|pair| pair[0] << 4 | pair[1]).collect();
    if reversed {
        bytes.reverse();
    }
    bytes
}
