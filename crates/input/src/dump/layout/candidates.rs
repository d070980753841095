//! Lists the layouts that a column's sample allows.

use super::Layout;
use super::addresses::addressing;
use super::leading_numbers::is_leading_number_apart;
use crate::ByteOrder;
use crate::lines::line::{Column, Line, Place};
use crate::lines::notation::Notation;
use crate::lines::token::Token;

/// A line number and an address.
const MOST_LEADING: usize = 2;

/// One layout for each notation that `lines` could be in, in its usual byte order.
pub(crate) fn layouts(column: Column, lines: &[Line<'_>]) -> Vec<Layout> {
    let (notation, order) = (Notation::BYTES, ByteOrder::Memory);
    let base = Layout { column, leading: 0, notation, order, addressing: None };
    let lines: Vec<&Line<'_>> = lines.iter().collect();
    let mut rows = lines.clone();
    rows.retain(|line| !base.is_ruler(line));

    let mut plain = in_each_notation(base, &lines, &rows);
    // Addresses that count the bytes of one notation rule out the others.
    if plain.iter().any(Layout::is_proven) {
        plain.retain(Layout::is_proven);
        return plain;
    }
    let may_have_leading = lines.iter().any(|line| base.tokens(line).nth(1).is_some());
    let is_declared = |line: &&Line<'_>| base.runs(line).any(|run| run.declared_size.is_some());
    if !may_have_leading || lines.iter().any(is_declared) {
        return plain;
    }

    let mut with_leading = Vec::new();
    for leading in 1..=MOST_LEADING {
        with_leading.append(&mut in_each_notation(Layout { leading, ..base }, &rows, &rows));
    }
    let proven = with_leading.iter().find(|layout| layout.is_proven());
    let Some(&best) =
        proven.or_else(|| with_leading.iter().find(|l| is_leading_number_apart(l, &rows)))
    else {
        return plain;
    };
    with_leading
        .retain(|layout| layout.leading == best.leading && layout.is_proven() == best.is_proven());
    with_leading
}

/// `base` in each notation that suits `lines`, with the addresses that `rows` then have.
fn in_each_notation(base: Layout, lines: &[&Line<'_>], rows: &[&Line<'_>]) -> Vec<Layout> {
    let mut values = Vec::new();
    lines.iter().for_each(|line| base.sample(line, &mut values));
    let mut notations = vec![Notation::hex_of(&mut values.iter().copied())];
    let whole: Vec<Token<'_>> = lines.iter().flat_map(|line| uncut_values(&base, line)).collect();
    if base.column.place != Place::Prose && !whole.is_empty() {
        notations.append(&mut Notation::others_of(whole));
    }
    // Instructions of one dword may outnumber the longer ones, whose digits are run together.
    let is_long =
        |value: &Token<'_>| value.is_number() && value.width > 8 && value.width.is_multiple_of(8);
    if notations[0] == Notation::DWORDS
        && lines.iter().any(|line| line.has_assembly() && base.values(line).any(|v| is_long(&v)))
    {
        notations.push(Notation::Unbroken);
    }
    if is_wide(&base, lines) {
        notations.push(Notation::Wide);
    }
    let mut layouts = Vec::new();
    for notation in notations {
        // Numbers of any width would make an address of whatever comes first.
        if base.leading == 0 || !matches!(notation, Notation::Plain { radix: 16, .. }) {
            let layout = Layout { notation, order: notation.usual_order(), ..base };
            layouts.push(Layout { addressing: addressing(&layout, rows), ..layout });
        }
    }
    layouts
}

/// Whether each line has one value of whole dwords, and some have more dwords than others.
fn is_wide(layout: &Layout, lines: &[&Line<'_>]) -> bool {
    let (mut first, mut differs) = (None, false);
    let all_fit = lines.iter().all(|line| {
        let mut values = layout.values(line);
        let size = values.next().and_then(|value| Notation::Wide.size_of(&value));
        differs |= *first.get_or_insert(size) != size;
        size.is_some() && values.next().is_none()
    });
    all_fit && differs
}

/// The values of a line, but for one at its very edge that is shorter than all the others, as if it were cut.
fn uncut_values<'a>(layout: &Layout, line: &'a Line<'_>) -> Vec<Token<'a>> {
    let mut values = Vec::new();
    layout.sample(line, &mut values);
    let is_short = |value: &Token<'_>, others: &[Token<'_>]| {
        others.first().is_some_and(|first| {
            value.width < first.width && others.iter().all(|other| other.width == first.width)
        })
    };
    match &values[..] {
        [others @ .., last] if last.end() == line.text.bytes.len() && is_short(last, others) => {
            _ = values.pop()
        }
        [only] if line.is_last && line.ordinal > 1 && only.end() == line.text.bytes.len() => {
            values.clear()
        }
        [first, others @ ..] if first.start == 0 && is_short(first, others) => _ = values.remove(0),
        _ => {}
    }
    values
}
