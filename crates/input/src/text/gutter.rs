//! Cuts the column of characters off a line of a hex dump.
//!
//! Those characters can look like anything: hex, comments, quotes. They are known by matching the
//! bytes before them, which also shows the order of those bytes.

use super::line::{Gutter, Line};
use super::token::{Prefix, Token, digit_value};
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
    if text[run.span.clone()].contains(&b',') && text[run.span.start..].starts_with(b"0x")
        || run.span.end == text.len() && !has_gap()
    {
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
        // Characters that happen to be digits are set off too, and are unlike the values.
        if let [_, .., before, last] = &values[..count]
            && last.spaces > 1
            && last.width != before.width
        {
            return None;
        }
        let shown = || rest.iter().copied().filter(is_telling);
        if !is_set_off || !rest.contains(&b'.') && shown().count() < 4 {
            return None;
        }
        let gutter = (0..count.min(MOST_LEADING_NUMBERS + 1)).find_map(|first| {
            let values = &values[first..count];
            let matches_as = |bits: usize, reversed: bool| {
                let bytes = values.iter().flat_map(|value| bytes(value, bits, reversed));
                bytes.filter(is_telling).eq(shown())
            };
            let is_binary = |value: &Token<'_>| value.width == 8 && value.value(2).is_some();
            if values.iter().all(is_binary) && matches_as(1, false) {
                return Some(Gutter { order: None });
            }
            let matches = |reversed: bool| matches_as(4, reversed);
            let order = match (matches(false), matches(true)) {
                (false, false) => return None,
                (true, true) => None,
                (true, false) => Some(ByteOrder::Memory),
                (false, true) => ByteOrder::of_size(values[0].width / 2),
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

/// The bytes of a value whose digits have `bits` bits each.
fn bytes(value: &Token<'_>, bits: usize, reversed: bool) -> impl Iterator<Item = u8> {
    let (body, digits) = (value.body, 8 / bits);
    let count = body.len() / digits;
    (0..count).map(move |at| {
        let start = digits * if reversed { count - 1 - at } else { at };
        body[start..start + digits].iter().fold(0, |byte, &digit| byte << bits | digit_value(digit))
    })
}
