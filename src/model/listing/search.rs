//! Looking for rows a little at a time, so that a long listing never holds up the page.

use super::lines::Lines;
use super::{Line, Listing, Row};
use crate::model::hex;
use gfxlens_decoder::facts::Registers;
use std::{cmp::Ordering, sync::Arc};

/// In a longer listing, a search stops at what it finds and gives no count.
const MAX_COUNTED_LINES: usize = 100_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Sought {
    /// What a [`TextTest`] accepts, of an instruction's text, its dwords, its annotations or a label above it.
    Text,
    Uses(Registers),
    Invalid,
}

/// The browser has the regular expressions, and the worker the readable names.
pub type TextTest = Box<dyn Fn(&str) -> bool>;

/// Where to look first, from the selected row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    HereOrNext,
    Next,
    Previous,
}

/// Goes once round the listing.
pub struct Search {
    listing: Arc<Listing>,
    sought: Sought,
    accepts: TextTest,
    from: usize,
    direction: Direction,
    /// A block is the rows from one checkpoint to the next.
    blocks_done: usize,
    /// The offset of the nearest row that matches.
    pub found: Option<usize>,
    /// How many matching rows there are so far, and how many of them are above the one found.
    total: usize,
    above: usize,
}

impl Search {
    pub fn new(
        listing: Arc<Listing>,
        sought: Sought,
        accepts: TextTest,
        from: usize,
        direction: Direction,
    ) -> Search {
        Search {
            listing,
            sought,
            accepts,
            from,
            direction,
            blocks_done: 0,
            found: None,
            total: 0,
            above: 0,
        }
    }

    fn is_in_heading(&self, line: &Line) -> bool {
        matches!(line, Line::Label(name) | Line::LocalLabel(name)
            if self.sought == Sought::Text && ((self.accepts)(name) || (self.accepts)(&format!("{name}:"))))
    }

    fn is_in_row(&self, row: &Row) -> bool {
        let Row { instruction, context, .. } = row;
        match self.sought {
            Sought::Uses(registers) => instruction
                .register_uses(*context)
                .iter()
                .any(|each| each.registers.overlaps(registers)),
            Sought::Invalid => !instruction.is_valid(),
            Sought::Text => {
                let mut text = Vec::with_capacity(64);
                instruction.write_text_in(*context, &mut text);
                let text = match instruction.problem() {
                    Some(problem) => format!("invalid: {}", problem.message),
                    None => String::from_utf8(text).unwrap_or_default(),
                };
                (self.accepts)(&text)
                    || (self.accepts)(&hex::dwords(instruction.bytes()))
                    || self.listing.annotations(row).iter().any(|each| (self.accepts)(&each.text))
            }
        }
    }

    /// Looks at a few more rows, unless it has finished.
    pub fn advance(&mut self) -> bool {
        let checkpoints = &self.listing.checkpoints;
        let (count, done) = (checkpoints.len(), self.blocks_done);
        if count == 0 || done > count || self.found.is_some() && !self.counts() {
            return false;
        }
        let is_backward = self.direction == Direction::Previous;
        let start = checkpoints.partition_point(|cursor| cursor.offset <= self.from) - 1;
        let mut hits =
            self.hits_in((start + if is_backward { count - done } else { done }) % count);
        // The block that it starts in comes twice: first what lies ahead, and at last the rest.
        let is_ahead = |hit: &usize| match hit.cmp(&self.from) {
            Ordering::Equal => self.direction == Direction::HereOrNext,
            order => (order == Ordering::Less) == is_backward,
        };
        hits.retain(|hit| done % count != 0 || is_ahead(hit) == (done == 0));
        self.found = self.found.or(if is_backward { hits.last() } else { hits.first() }.copied());
        self.total += hits.len();
        self.above += hits.iter().filter(|&&hit| Some(hit) < self.found).count();
        self.blocks_done += 1;
        true
    }

    /// Once it has finished: which match it found, from 1, and how many there are.
    pub fn tally(&self) -> Option<(usize, usize)> {
        self.counts().then_some((self.above + 1, self.total))
    }

    fn counts(&self) -> bool {
        self.listing.totals.lines <= MAX_COUNTED_LINES
    }

    fn hits_in(&self, block: usize) -> Vec<usize> {
        let checkpoints = &self.listing.checkpoints;
        let end = checkpoints.get(block + 1).map_or(usize::MAX, |next| next.offset);
        let (mut lines, mut hits) = (Lines::new(&self.listing, checkpoints[block]), Vec::new());
        while lines.cursor.offset < end {
            let mut is_named = false;
            let Some(row) = lines.advance(|line| is_named |= self.is_in_heading(&line)) else {
                break;
            };
            if is_named || self.is_in_row(row) {
                hits.push(row.offset);
            }
        }
        hits
    }
}

#[cfg(test)]
mod tests {
    use super::super::tests::listing;
    use super::{Direction::*, *};

    #[test]
    fn a_search_goes_round_once_in_either_direction() {
        let listing = Arc::new(listing());
        for (query, from, direction, found, tally) in [
            ("V_ADD_F32_e32  v5", 12, HereOrNext, Some(12), (2, 200)),
            ("v_add", 12, Next, Some(24), (3, 200)),
            ("v_add", 2388, Next, Some(0), (1, 200)),
            ("v_add", 0, Previous, Some(2388), (200, 200)),
            ("7e0002ff", 1200, Previous, Some(1192), (100, 200)),
            ("l372", 372, Next, Some(1572), (2, 2)),
            ("l372", 372, Previous, Some(1572), (2, 2)),
            ("s_nop", 500, Next, None, (1, 0)),
        ] {
            let sought = super::super::query::literal(query).unwrap();
            let accepts = Box::new(move |text: &str| text.contains(&sought));
            let mut search = Search::new(listing.clone(), Sought::Text, accepts, from, direction);
            while search.advance() {}
            assert_eq!((search.found, search.tally()), (found, Some(tally)), "{query} {from}");
        }
    }
}
