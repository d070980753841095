//! Finds the addresses of a column.
//!
//! Each number before the code is tried in each radix. It is proven to be the address if it grows
//! by the size of each row. Failing that, as with a single row, it has to look like an address.

use super::leading_numbers::has_odd_leading_number;
use super::{Addressing, Layout, Slot};
use crate::lines::line::Line;
use crate::lines::notation::Notation;

/// A few dwords of code may go up by the size of their rows this often by chance.
const CHANCE_STEPS: usize = 2;
/// Most instructions are dwords above this, and most addresses in dumps are below it.
const LOW_ADDRESSES: u64 = 1 << 28;

/// Which number on each of `rows` is its address, if any is.
pub(crate) fn addressing(layout: &Layout, rows: &[&Line<'_>]) -> Option<Addressing> {
    let column = Rows { layout, rows };
    column.by_counting().or_else(|| column.by_looks())
}

/// The sampled rows of a column, as one layout reads them.
struct Rows<'a> {
    layout: &'a Layout,
    rows: &'a [&'a Line<'a>],
}

impl Rows<'_> {
    fn number(&self, row: &Line<'_>, slot: Slot, radix: u8) -> Option<u64> {
        row.value_of(&self.layout.numeral(row, slot)?, radix)
    }

    /// The number that takes the most [steps](Self::steps), if they are enough.
    fn by_counting(&self) -> Option<Addressing> {
        let (_, earlier) = self.rows.split_last()?;
        let sizes: Vec<u64> = earlier.iter().map(|row| self.layout.size_of(row) as u64).collect();
        let (mut best, mut most_steps) = (None, 0);
        for slot in [Slot::Named, Slot::Nearest, Slot::First] {
            // Only od counts in octal, and it puts no colon after an address.
            let is_marked =
                self.layout.numeral(self.rows[0], slot).is_some_and(|first| first.is_marked);
            for radix in [16, 8, 10].into_iter().filter(|&radix| radix != 8 || !is_marked) {
                let steps = self.steps(slot, radix, &sizes);
                if steps > most_steps {
                    (best, most_steps) = (Some(Addressing { slot, radix, is_proven: true }), steps);
                }
            }
        }
        best.filter(|&best| self.is_no_accident(best, most_steps))
    }

    /// How often the number on a row, plus that row's size, is the number on the next.
    fn steps(&self, slot: Slot, radix: u8, sizes: &[u64]) -> usize {
        let number = |index: usize| self.number(self.rows[index], slot, radix);
        let is_step = |&(index, &size): &(usize, &u64)| {
            // A * between two rows makes a step in hex look like one in octal.
            let is_next =
                radix != 8 || self.rows[index].ordinal + 1 == self.rows[index + 1].ordinal;
            size > 0
                && is_next
                && number(index).is_some_and(|at| number(index + 1) == Some(at.wrapping_add(size)))
        };
        sizes.iter().enumerate().filter(is_step).count()
    }

    /// A number that cannot be code needs a quarter of the possible steps. One that could needs
    /// half, and more than chance would give unless it looks like an address too.
    fn is_no_accident(&self, found: Addressing, steps: usize) -> bool {
        let Rows { layout, rows } = *self;
        let possible = rows.len() - 1;
        if layout.leading == 0 || rows.iter().all(|row| has_odd_leading_number(layout, row)) {
            return 4 * steps >= possible;
        }
        2 * steps >= possible
            && (steps > CHANCE_STEPS || rows.iter().all(|row| self.is_unlike_code(row, found)))
    }

    /// Whether the row's number, if it has one, is longer than a byte, aligned and low.
    fn is_unlike_code(&self, row: &Line<'_>, found: Addressing) -> bool {
        let Some(numeral) = self.layout.numeral(row, found.slot) else { return true };
        let is_aligned_and_low = |at: u64| at.is_multiple_of(4) && at < LOW_ADDRESSES;
        numeral.span.len() > 2 && row.value_of(&numeral, found.radix).is_none_or(is_aligned_and_low)
    }

    fn by_looks(&self) -> Option<Addressing> {
        let slot = [Slot::Named, Slot::Nearest].into_iter().find(|&slot| self.looks_right(slot))?;
        let is_octal = matches!(self.layout.notation, Notation::Plain { radix: 8, .. });
        Some(Addressing { slot, radix: if is_octal { 8 } else { 16 }, is_proven: false })
    }

    /// Whether most rows set the number apart from the code, and at least as many have it aligned.
    fn looks_right(&self, slot: Slot) -> bool {
        let (mut set_apart, mut aligned, mut long) = (0, 0, 0);
        for row in self.rows {
            let is_marked = self.layout.numeral(row, slot).is_some_and(|numeral| numeral.is_marked);
            set_apart += usize::from(self.layout.leading > 0 || is_marked);
            // Half of the rows may be the rest of a wrapped one, or have lost their start.
            long += usize::from(
                is_marked
                    && self
                        .layout
                        .numeral(row, slot)
                        .is_some_and(|numeral| numeral.span.len() >= 6),
            );
            aligned += usize::from(self.number(row, slot, 16).is_some_and(|at| at % 4 == 0));
        }
        aligned >= set_apart && 2 * set_apart + long.min(1) > self.rows.len()
    }
}
