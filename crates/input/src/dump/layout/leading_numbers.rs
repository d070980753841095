//! Tells the numbers that lead a line, such as its number or its address, from the code after them.

use super::Layout;
use crate::lines::line::{Line, Run};
use crate::lines::notation::Notation;
use crate::lines::token::Token;

/// Whether the leading number of `rows` is no code, although it is not seen to count bytes.
pub(crate) fn is_leading_number_apart(layout: &Layout, rows: &[&Line<'_>]) -> bool {
    let is_dump =
        || layout.addressing.is_some() && rows.iter().all(|row| is_row_of_dump(layout, row));
    (counts_lines(layout, rows) || is_dump() || steps_evenly(layout, rows))
        && rows.iter().any(|row| layout.size_of(row) > 0)
}

/// Whether each row is a short decimal number, larger than the last, and then whole dwords.
fn counts_lines(layout: &Layout, rows: &[&Line<'_>]) -> bool {
    let mut last = None;
    rows.len() > 1
        && rows.iter().all(|row| {
            let first = layout.tokens(row).next().filter(|first| first.width < 7);
            let number = first.and_then(|first| first.value(10));
            std::mem::replace(&mut last, number) < number
                && layout.size_of(row).is_multiple_of(4)
                && (has_odd_leading_number(layout, row) || !is_before_comma(layout, row))
        })
}

/// Whether the leading number grows by one amount from row to row, as the address of rows that were cut short does.
fn steps_evenly(layout: &Layout, rows: &[&Line<'_>]) -> bool {
    const FEWEST_ROWS: usize = 3;
    let steps_in = |radix: u8| {
        let leading = |row: &Line<'_>| layout.tokens(row).nth(layout.leading - 1)?.value(radix);
        let step = |pair: &[&Line<'_>]| leading(pair[1])?.checked_sub(leading(pair[0])?);
        let first = step(rows).filter(|step| (8..=256).contains(step) && step.is_power_of_two());
        // The last row may be only the address that the dump reached.
        first.is_some() && rows[..rows.len() - 1].windows(2).all(|pair| step(pair) == first)
    };
    rows.len() > FEWEST_ROWS
        && rows.iter().all(|row| has_odd_leading_number(layout, row))
        && [16, 8, 10].into_iter().any(steps_in)
}

fn is_row_of_dump(layout: &Layout, row: &Line<'_>) -> bool {
    // A dump ends with the address that it reached.
    layout.values(row).next().is_none()
        || (has_odd_leading_number(layout, row) || is_leading_number_set_off(layout, row))
            && !is_before_comma(layout, row)
            && layout.size_of(row).is_multiple_of(4)
}

/// Whether the leading number is spelled unlike the values, and is not just one of them less a digit.
pub(crate) fn has_odd_leading_number(layout: &Layout, line: &Line<'_>) -> bool {
    let Some(value) = layout.values(line).next() else { return true };
    let is_odd = |leading: Token<'_>| {
        let is_damaged = value.width == 8 && leading.width == 7 && !leading.text.starts_with(b"00")
            || value.width == 2 && leading.width < 4 && leading.prefix == value.prefix;
        let fits = match layout.notation {
            Notation::Hex(_) => layout.notation.size_of(&leading).is_some(),
            _ => leading.width == value.width,
        };
        leading.is_number() && (leading.prefix != value.prefix || !fits && !is_damaged)
    };
    layout.tokens(line).take(layout.leading).all(is_odd)
}

/// Whether a leading number that is spelled like the values is shown to be none of them: by a gutter that
/// is too short for it, or by more room after it than they have.
fn is_leading_number_set_off(layout: &Layout, line: &Line<'_>) -> bool {
    let end = layout.runs(line).last().map_or(0, |run| run.span.end);
    let gutter = line.text.bytes[end..].trim_ascii();
    let spaces = |at: usize| layout.tokens(line).nth(at).map(|token| token.spaces);
    let is_low = layout.tokens(line).next().is_some_and(|first| first.text.starts_with(b"00"));
    let has_address = |run: &Run| run.before.as_ref().is_some_and(|number| number.is_marked);
    is_low
        && !layout.runs(line).any(has_address)
        && (line.gutter.is_some() && gutter.len() < layout.size_of(line) + 4
            || spaces(1) > Some(1) && spaces(2) == Some(1))
}

fn is_before_comma(layout: &Layout, line: &Line<'_>) -> bool {
    layout.tokens(line).next().is_some_and(|first| line.text.bytes[first.end()..].starts_with(b","))
}
