//! An image's symbols in the order of the code, in memory that does not grow past a bound.
//!
//! A sorted copy of the table would grow with it. So the table is cut into batches, and a heap
//! holds only the next symbol of each. In all but huge tables, a batch is one symbol. Batches that
//! follow on in order make one run, and a compiler's table has few of those.

use super::image::{Image, Place, Symbol};
use std::cmp::Reverse;
use std::collections::binary_heap::{BinaryHeap, PeekMut};
use std::num::NonZeroU32;
use std::ops::Range;

/// The heap takes 16 bytes for each.
const MOST_BATCHES: usize = 1 << 19;

pub(super) struct InOrder<'a> {
    image: &'a Image<'a>,
    batch_size: usize,
    heads: BinaryHeap<Reverse<Head>>,
}

/// The next symbol of a run, or of a batch that is out of order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Head {
    place: Place,
    /// For a run, the index in the table that follows it.
    run_end: Option<NonZeroU32>,
}

impl<'a> InOrder<'a> {
    pub fn new(image: &'a Image<'a>) -> InOrder<'a> {
        let count = image.table_size();
        let batch_size = count.div_ceil(MOST_BATCHES).max(1);
        let mut heads: Vec<Reverse<Head>> = Vec::with_capacity(count.div_ceil(batch_size));
        let (mut batch, mut last_of_run) = (Vec::new(), None);
        for start in (0..count).step_by(batch_size) {
            batch.clear();
            batch.extend((start..start + batch_size).filter_map(|index| image.place(index)));
            let Some(&place) = batch.iter().min() else { continue };
            let run_end =
                NonZeroU32::new((start + batch_size) as u32).filter(|_| batch.is_sorted());
            let follows_on = run_end.is_some() && last_of_run.is_some_and(|last| last < place);
            match heads.last_mut().filter(|_| follows_on) {
                Some(Reverse(run)) => run.run_end = run_end,
                None => heads.push(Reverse(Head { place, run_end })),
            }
            last_of_run = run_end.and(batch.last().copied());
        }
        InOrder { image, batch_size, heads: heads.into() }
    }

    fn next_place(&mut self) -> Option<Place> {
        let mut head = self.heads.peek_mut()?;
        let Head { place, run_end } = head.0;
        let places = |indices: Range<usize>| indices.filter_map(|index| self.image.place(index));
        let next = match run_end {
            Some(end) => places(place.index() + 1..end.get() as usize).next(),
            None => {
                let start = place.index() - place.index() % self.batch_size;
                places(start..start + self.batch_size).filter(|&other| other > place).min()
            }
        };
        match next {
            Some(next) => head.0.place = next,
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
