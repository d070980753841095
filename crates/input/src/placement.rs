//! The user's start address and start offset, which apply to text and files alike.

use crate::sort::insertion_sort;
use crate::{Input, Options, Region};

impl Input {
    pub(crate) fn placed(mut self, options: &Options) -> Input {
        if let (Some(address), Some(first)) = (options.address, self.regions.first()) {
            let shift = address.wrapping_sub(first.address);
            let of_notices = self.notices.iter_mut().map(|notice| &mut notice.address);
            for address in of_notices.chain(&mut self.pcs).chain([&mut self.program.origin]) {
                *address = address.wrapping_add(shift);
            }
        }
        insertion_sort(&mut self.pcs, |&pc| pc);
        if options.address.is_some() || options.skip.is_some() {
            self.regions = place(self.regions.into_iter(), options).collect();
        }
        self
    }
}

/// Moves the regions of an input, and leaves out the bytes to skip.
pub(crate) fn place(
    regions: impl Iterator<Item = Region>,
    options: &Options,
) -> impl Iterator<Item = Region> {
    let (mut shift, mut left) = (None, options.skip.unwrap_or(0));
    regions.filter_map(move |mut region| {
        if let Some(address) = options.address {
            let shift = *shift.get_or_insert(address.wrapping_sub(region.address));
            region.address = region.address.wrapping_add(shift);
        }
        let (size, skipped) = (region.bytes.len(), left.min(region.bytes.len()));
        left -= skipped;
        (skipped < size).then(|| if skipped > 0 { region.slice(skipped..size) } else { region })
    })
}
