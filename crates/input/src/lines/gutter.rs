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

pub(crate) fn cut(line: &mut Line<'_>) {
    if line.text.bytes.len() > LONGEST_LINE || line.has_assembly() {
        return;
    }
    // A dump's characters may look like a remark, or stand before one.
    let before_remark = (line.end < line.text.bytes.len()).then(|| find(line, line.end)).flatten();
    let has_arrow = line.has_arrow && before_remark.is_some();
    if let Some((index, count, end, gutter)) =
        before_remark.or_else(|| find(line, line.text.bytes.len()))
    {
        line.runs.truncate(index + 1);
        let run = &mut line.runs[index];
        (run.span.end, run.count, run.has_tail) = (end, count, false);
        line.addresses.retain(|(_, address)| address.span.start < end);
        (line.gutter, line.opens_comment, line.has_arrow) = (Some(gutter), None, has_arrow);
    }
}

/// The run that has a gutter, how many of its tokens are before that, and where they end.
fn find(line: &Line<'_>, line_end: usize) -> Option<(usize, usize, usize, Gutter)> {
    let (index, run) = line.runs.iter().enumerate().rev().max_by_key(|(_, run)| run.width)?;
    let text = line.text.bytes[..line_end].trim_ascii_end();
    let values = &text[run.span.clone()];
    let has_gap =
        || values.iter().zip(&values[1..]).fold(false, |any, pair| any | (pair == (&b' ', &b' ')));
    if text[run.span.start..].starts_with(b"0x") && values.contains(&b',')
        || run.span.end == text.len() && !has_gap()
    {
        return None;
    }
    let mut values = Vec::with_capacity(run.count);
    for value in line.values_in(&line.runs[index..=index], run.column) {
        let is_bare = value.is_number() && value.prefix == Prefix::None;
        if !is_bare && !values.is_empty() {
            break;
        }
        values.push(value);
    }
    // The characters of the first values may look like one more, so the fewest are passed over.
    let splits = (0..=MOST_LEADING_NUMBERS)
        .flat_map(|first| (first + 1..=values.len()).rev().map(move |count| (first, count)));
    splits.into_iter().find_map(|(first, count)| {
        let end = values[count - 1].end();
        let rest = &text[end..];
        let is_set_off = count == values.len()
            || rest.starts_with(b"  ")
            || rest.starts_with(b" |")
            || values[count].width != values[count - 1].width;
        // Characters that happen to be digits are set off too, and are unlike the values.
        let ends_in_characters = matches!(&values[..count], [_, .., before, last]
            if last.spaces > 1 && last.width != before.width);
        if !is_set_off || ends_in_characters {
            return None;
        }
        let mut shown = Telling::EMPTY;
        rest.iter().for_each(|&byte| shown.add(byte));
        if shown.count < 4 && !rest.contains(&b'.') {
            return None;
        }
        Some((index, count, end, matching(&values[first..count], &shown)?))
    })
}

/// The gutter, if `shown` is that of `values` in some order.
fn matching(values: &[Token<'_>], shown: &Telling) -> Option<Gutter> {
    let matches = |bits: usize, reversed: bool| {
        let mut telling = Telling::EMPTY;
        values.iter().for_each(|value| telling.add_value(value, bits, reversed));
        telling.bytes() == shown.bytes()
    };
    let is_binary = |value: &Token<'_>| value.width == 8 && value.value(2).is_some();
    if values.iter().all(is_binary) && matches(1, false) {
        return Some(Gutter { order: None });
    }
    let order = match (matches(4, false), matches(4, true)) {
        (false, false) => return None,
        (true, true) => None,
        (true, false) => Some(ByteOrder::Memory),
        (false, true) => ByteOrder::of_size(values[0].width / 2),
    };
    Some(Gutter { order })
}

/// The characters that all tools show alike. They differ on other bytes, and on how they frame them.
struct Telling {
    buffer: [u8; LONGEST_LINE],
    count: usize,
}

impl Telling {
    const EMPTY: Telling = Telling { buffer: [0; LONGEST_LINE], count: 0 };

    fn bytes(&self) -> &[u8] {
        &self.buffer[..self.count]
    }

    /// It has no branch, as code is too random a mix of both kinds to predict.
    #[inline]
    fn add(&mut self, byte: u8) {
        let is_frame = (byte == b'.') | (byte == b'|') | (byte == b'<') | (byte == b'>');
        self.buffer[self.count] = byte;
        self.count += usize::from(byte.is_ascii_graphic() & !is_frame);
    }

    /// Adds the bytes of a value whose digits have `bits` bits each.
    #[inline]
    fn add_value(&mut self, value: &Token<'_>, bits: usize, reversed: bool) {
        let digits = if bits == 1 { 8 } else { 2 };
        let count = value.body.len() >> usize::ilog2(digits);
        for at in 0..count {
            let start = digits * if reversed { count - 1 - at } else { at };
            let digits = value.body[start..start + digits].iter();
            self.add(digits.fold(0, |byte, &digit| byte << bits | digit_value(digit)));
        }
    }
}
