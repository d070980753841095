//! An image's symbols in the order of the code, in memory that does not grow past a bound.
//!
//! A sorted copy of the table would grow with it. So the table is cut into batches, and a heap
//! holds only the next symbol of each. In all but huge tables, a batch is one symbol.

use super::image::{Image, Place, Symbol};
use std::cmp::Reverse;
use std::collections::binary_heap::{BinaryHeap, PeekMut};

/// The heap takes 16 bytes for each.
const MOST_BATCHES: usize = 1 << 19;

pub(super) struct InOrder<'a> {
    image: &'a Image<'a>,
    batch_size: usize,
    /// The next of each batch, and whether that batch is in order, which spares searching it.
    heads: BinaryHeap<Reverse<(Place, bool)>>,
}

impl<'a> InOrder<'a> {
    pub fn new(image: &'a Image<'a>) -> InOrder<'a> {
        let count = image.table_size();
        let batch_size = count.div_ceil(MOST_BATCHES).max(1);
        let mut heads = Vec::with_capacity(count.div_ceil(batch_size));
        for start in (0..count).step_by(batch_size) {
            let places = || (start..start + batch_size).filter_map(|index| image.place(index));
            heads.extend(places().min().map(|first| Reverse((first, places().is_sorted()))));
        }
        InOrder { image, batch_size, heads: heads.into() }
    }

    fn next_place(&mut self) -> Option<Place> {
        let mut head = self.heads.peek_mut()?;
        let Reverse((place, is_sorted)) = *head;
        let start = place.index() - place.index() % self.batch_size;
        let from = |first| (first..start + self.batch_size).filter_map(|at| self.image.place(at));
        let next = match is_sorted {
            true => from(place.index() + 1).next(),
            false => from(start).filter(|&other| other > place).min(),
        };
        match next {
            Some(next) => *head = Reverse((next, is_sorted)),
            None => drop(PeekMut::pop(head)),
        }
        Some(place)
    }
}

impl<'a> Iterator for InOrder<'a> {
    type Item = Symbol<'a>;

    fn next(&mut self) -> Option<Symbol<'a>> {
        let image = self.image;
        std::iter::from_fn(|| self.next_place()).find_map(|place| image.symbol(place))
    }
}
