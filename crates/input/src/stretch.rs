//! Code in pieces that can be listed apart from each other, and so on many threads.

use crate::{Annotation, Annotator, Input, Part};
use gfxlens_decoder::{Context, Instructions, Target};
use std::ops::Range;

/// Some whole instructions of one region.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stretch {
    /// The index of the region.
    pub region: usize,
    /// Their bytes in it.
    pub offsets: Range<usize>,
    /// The context of the first.
    pub start: Context,
    /// Those of the region's [annotations](crate::Input::annotations) that are in it.
    pub annotations: Vec<Annotation>,
}

impl Stretch {
    /// Decodes it, with its region's attributes on top of `target`.
    pub fn instructions<'a>(&self, input: &'a Input, target: Target) -> Instructions<'a> {
        let region = &input.regions[self.region];
        region.instructions_from(self.start, target).ending_after(self.offsets.len())
    }
}

impl<'a> Part<'a> {
    /// Its own regions in order, each cut after every `size` bytes or a few more.
    pub fn stretches(
        &self,
        target: Target,
        size: usize,
    ) -> impl Iterator<Item = Stretch> + use<'a> {
        let (input, mut annotator) = (self.input, Annotator::new(self.input, target));
        self.regions.clone().flat_map(move |index| {
            let region = &input.regions[index];
            let mut annotations = annotator.annotations(index).into_iter();
            let mut next = Some(region.start());
            std::iter::from_fn(move || {
                let start = next?;
                let (first, length) = (region.offset_of(start.address())?, region.bytes.len());
                let is_past =
                    |at: &Context| at.address().wrapping_sub(start.address()) >= size as u64;
                let mut instructions = region.instructions_from(start, target);
                let mut contexts = std::iter::from_fn(|| Some(instructions.advance()?.0));
                next = (length - first > size).then(|| contexts.find(is_past)).flatten();
                let end = next.and_then(|next| region.offset_of(next.address())).unwrap_or(length);
                let count = annotations.as_slice().partition_point(|each| each.offset < end);
                let annotations = annotations.by_ref().take(count).collect();
                Some(Stretch { region: index, offsets: first..end, start, annotations })
            })
        })
    }
}
