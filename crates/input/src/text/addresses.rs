//! Finds the addresses of a column: numbers that grow by the size of each line.

use super::layout::{Addressing, Layout, Slot};
use super::line::{Column, Line, Place, Run};
use super::notation::Notation;
use super::token::Token;

/// A line number and an address.
const MOST_LEAD: usize = 2;
/// Of a very long line, this many values are enough to tell its notation.
pub(super) const SAMPLE_VALUES: usize = 512;

/// The layouts that a column's sample allows, one for each notation, in their usual byte order.
pub(super) fn layouts(column: Column, lines: &[Line<'_>]) -> Vec<Layout> {
    let with_lead = |lead: usize| {
        let (notation, order) = (Notation::BYTES, Default::default());
        let base = Layout { column, lead, notation, order, addressing: None };
        let lines = lines.iter().filter(move |line| lead == 0 || !base.is_ruler(line));
        let values = lines.clone().flat_map(move |line| base.values(line).take(SAMPLE_VALUES));
        let mut notations = vec![Notation::hex_of(values.clone())];
        if column.place != Place::Prose && values.clone().next().is_some() {
            notations.extend(Notation::others_of(values));
        }
        // Numbers of any width would make an address of whatever comes first.
        notations.retain(|found| lead == 0 || !matches!(found, Notation::Plain { radix: 16, .. }));
        if is_wide(lines.map(|line| base.values(line))) {
            notations.push(Notation::Wide);
        }
        notations.into_iter().map(move |notation| Layout {
            notation,
            order: notation.usual_order(),
            ..base
        })
    };
    let addressed = |layout: Layout| Layout { addressing: addressing(&layout, lines), ..layout };
    let plain: Vec<Layout> = with_lead(0).map(addressed).collect();
    let has_lead = |line: &Line<'_>| plain[0].tokens(line).nth(1).is_some();
    let is_declared = |line: &Line<'_>| line.runs_in(column).any(|run| run.declared_size.is_some());
    let is_proven = |layout: &Layout| layout.addressing.is_some_and(|found| found.is_proven);
    // Addresses that count the bytes of one notation rule out the others.
    if plain.iter().any(is_proven) {
        return plain.into_iter().filter(is_proven).collect();
    }
    if !lines.iter().any(has_lead) || lines.iter().any(is_declared) {
        return plain;
    }
    let led: Vec<Layout> = (1..=MOST_LEAD).flat_map(with_lead).map(addressed).collect();
    let proven = led.iter().find(|layout| is_proven(layout));
    let chosen = proven.or_else(|| led.iter().find(|layout| is_lead_apart(layout, lines)));
    match chosen {
        Some(chosen) => {
            let is_as_good = |layout: &&Layout| {
                layout.lead == chosen.lead && is_proven(layout) == is_proven(chosen)
            };
            led.iter().filter(is_as_good).copied().collect()
        }
        None => plain,
    }
}

/// Whether each line has one value of whole dwords, and some have more dwords than others.
fn is_wide<'a>(mut lines: impl Iterator<Item = impl Iterator<Item = Token<'a>>>) -> bool {
    let (mut first, mut differs) = (None, false);
    let all_fit = lines.all(|mut values| {
        let size = values.next().and_then(|value| Notation::Wide.size_of(&value));
        differs |= *first.get_or_insert(size) != size;
        size.is_some() && values.next().is_none()
    });
    all_fit && differs
}

fn addressing(layout: &Layout, lines: &[Line<'_>]) -> Option<Addressing> {
    let lines = || lines.iter().filter(|line| !layout.is_ruler(line));
    let sizes: Vec<u64> = match lines().count() {
        ..=1 => vec![0],
        _ => lines().map(|line| layout.size_of(line) as u64).collect(),
    };
    let addresses = |slot: Slot, radix: u8| -> Vec<Option<u64>> {
        lines().map(|line| line.value_of(&layout.numeral(line, slot)?, radix)).collect()
    };
    let slots = [Slot::Named, Slot::Nearest, Slot::First];
    let choices = slots.into_iter().flat_map(|slot| [16, 8, 10].map(|radix| (slot, radix)));
    let steps = choices.map(|(slot, radix)| {
        let addresses = addresses(slot, radix);
        let follows = |(pair, &size): (&[Option<u64>], &u64)| {
            size > 0 && pair[1].is_some() && pair[0].map(|at| at.wrapping_add(size)) == pair[1]
        };
        (addresses.windows(2).zip(&sizes).filter(|&step| follows(step)).count(), slot, radix)
    });
    let (steps, slot, radix) = steps.rev().max_by_key(|&(steps, ..)| steps)?;
    let is_apart = layout.lead == 0 || lines().all(|line| has_odd_lead(layout, line));
    // Numbers that could as well be code have to count up most of the time, and not by chance.
    let is_convincing = || {
        const CHANCE_STEPS: usize = 2;
        let is_low_dword = |at: &u64| at.is_multiple_of(4) && *at < 1 << 28;
        let is_wide = |line: &Line<'_>| layout.numeral(line, slot).is_none_or(|n| n.span.len() > 2);
        2 * steps >= sizes.len() - 1
            && (steps > CHANCE_STEPS
                || addresses(slot, radix).iter().flatten().all(is_low_dword)
                    && lines().all(is_wide))
    };
    if steps > 0 && (is_apart && 4 * steps >= sizes.len() - 1 || is_convincing()) {
        return Some(Addressing { slot, radix, is_proven: true });
    }

    // With one line, or none that follows another, an address has to look like one.
    let looks_right = |&slot: &Slot| {
        let is_marked = |line: &Line<'_>| layout.numeral(line, slot).is_some_and(|n| n.is_marked);
        let is_set_apart = |line: &Line<'_>| layout.lead > 0 || is_marked(line);
        let is_aligned = |address: &Option<u64>| address.is_some_and(|at| at.is_multiple_of(4));
        let aligned = addresses(slot, 16).iter().filter(|address| is_aligned(address)).count();
        let with_address = lines().filter(|line| is_set_apart(line)).count();
        aligned >= with_address && 2 * with_address > sizes.len()
    };
    let slot = slots[..2].iter().copied().find(looks_right)?;
    let radix = if matches!(layout.notation, Notation::Plain { radix: 8, .. }) { 8 } else { 16 };
    Some(Addressing { slot, radix, is_proven: false })
}

/// Whether the lead is no code, although it is not seen to count bytes.
fn is_lead_apart(layout: &Layout, lines: &[Line<'_>]) -> bool {
    let lines: Vec<&Line<'_>> = lines.iter().filter(|line| !layout.is_ruler(line)).collect();
    let first = |line: &Line<'_>| layout.tokens(line).next()?.value(10);
    let counts_lines = lines.len() > 1
        && lines.windows(2).all(|pair| first(pair[0]).is_some() && first(pair[0]) < first(pair[1]))
        && lines.iter().all(|line| layout.size_of(line).is_multiple_of(4))
        && lines.iter().all(|line| has_odd_lead(layout, line) || !is_before_comma(layout, line));
    let is_line_of_dump = |line: &&Line<'_>| {
        let is_last = layout.values(line).next().is_none();
        is_last
            || layout.size_of(line).is_multiple_of(4)
                && (has_odd_lead(layout, line) || is_lead_set_off(layout, line))
                && !is_before_comma(layout, line)
    };
    let has_values = lines.iter().any(|line| layout.size_of(line) > 0);
    let is_odd = |line: &&Line<'_>| layout.tokens(line).next().is_some_and(|first| first.width < 7);
    has_values
        && (counts_lines && lines.iter().all(is_odd)
            || layout.addressing.is_some() && lines.iter().all(is_line_of_dump))
}

/// Whether the lead is spelled unlike the values, and is not just one of them less a digit.
fn has_odd_lead(layout: &Layout, line: &Line<'_>) -> bool {
    let Some(value) = layout.values(line).next() else { return true };
    let is_odd = |lead: Token<'_>| {
        let is_damaged = value.width == 8 && lead.width == 7 && !lead.text.starts_with(b"00")
            || value.width == 2 && lead.width < 4 && lead.prefix == value.prefix;
        let fits = match layout.notation {
            Notation::Hex(_) => layout.notation.size_of(&lead).is_some(),
            _ => lead.width == value.width,
        };
        lead.is_number() && (lead.prefix != value.prefix || !fits && !is_damaged)
    };
    layout.tokens(line).take(layout.lead).all(is_odd)
}

/// Whether a lead that is spelled like the values is shown to be none of them: by a gutter that
/// is too short for it, or by more room after it than they have.
fn is_lead_set_off(layout: &Layout, line: &Line<'_>) -> bool {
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
