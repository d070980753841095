//! Finds the addresses of a column: numbers that grow by the size of each line.

use super::layout::{Addressing, Layout, Slot};
use super::lead::has_odd_lead;
use super::line::Line;
use super::notation::Notation;

/// Which number on each of `rows` is its address, if any is.
pub(super) fn addressing(layout: &Layout, rows: &[&Line<'_>]) -> Option<Addressing> {
    counted(layout, rows).or_else(|| by_looks(layout, rows))
}

fn address(layout: &Layout, row: &Line<'_>, slot: Slot, radix: u8) -> Option<u64> {
    row.value_of(&layout.numeral(row, slot)?, radix)
}

/// The number that most often is the one on the row before plus that row's size.
fn counted(layout: &Layout, rows: &[&Line<'_>]) -> Option<Addressing> {
    let (_, earlier) = rows.split_last()?;
    let sizes: Vec<u64> = earlier.iter().map(|row| layout.size_of(row) as u64).collect();
    let (mut best, mut most_steps) = (None, 0);
    for slot in [Slot::Named, Slot::Nearest, Slot::First] {
        for radix in [16, 8, 10] {
            let at = |index: usize| address(layout, rows[index], slot, radix);
            let follows = |&(index, &size): &(usize, &u64)| {
                size > 0 && at(index).is_some_and(|a| at(index + 1) == Some(a.wrapping_add(size)))
            };
            let steps = sizes.iter().enumerate().filter(follows).count();
            if steps > most_steps {
                (best, most_steps) = (Some(Addressing { slot, radix, is_proven: true }), steps);
            }
        }
    }
    best.filter(|&best| is_no_accident(layout, rows, best, most_steps))
}

/// Whether it is enough that `steps` of the rows follow from the one before.
fn is_no_accident(layout: &Layout, rows: &[&Line<'_>], found: Addressing, steps: usize) -> bool {
    const CHANCE_STEPS: usize = 2;
    let possible = rows.len() - 1;
    if layout.lead == 0 || rows.iter().all(|row| has_odd_lead(layout, row)) {
        return 4 * steps >= possible;
    }
    // Numbers that could as well be code have to count up most of the time, and not by chance.
    let is_likely = |row: &&Line<'_>| {
        let is_low_dword = |at: u64| at.is_multiple_of(4) && at < 1 << 28;
        layout.numeral(row, found.slot).is_none_or(|numeral| numeral.span.len() > 2)
            && address(layout, row, found.slot, found.radix).is_none_or(is_low_dword)
    };
    2 * steps >= possible && (steps > CHANCE_STEPS || rows.iter().all(is_likely))
}

/// With one row, or none that follows another, an address has to be set apart and aligned.
fn by_looks(layout: &Layout, rows: &[&Line<'_>]) -> Option<Addressing> {
    let looks_right = |&slot: &Slot| {
        let (mut set_apart, mut aligned) = (0, 0);
        for row in rows {
            let is_marked = layout.numeral(row, slot).is_some_and(|numeral| numeral.is_marked);
            set_apart += usize::from(layout.lead > 0 || is_marked);
            aligned += usize::from(address(layout, row, slot, 16).is_some_and(|at| at % 4 == 0));
        }
        aligned >= set_apart && 2 * set_apart > rows.len()
    };
    let slot = [Slot::Named, Slot::Nearest].into_iter().find(looks_right)?;
    let radix = if matches!(layout.notation, Notation::Plain { radix: 8, .. }) { 8 } else { 16 };
    Some(Addressing { slot, radix, is_proven: false })
}
