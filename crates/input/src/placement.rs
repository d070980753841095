//! The user's start address and start offset, which apply to text and files alike.

use crate::sort::insertion_sort;
use crate::{Input, Options};

impl Input {
    pub(crate) fn placed(mut self, options: &Options) -> Input {
        if let (Some(address), Some(first)) = (options.address, self.regions.first()) {
            let shift = address.wrapping_sub(first.address);
            let addresses = self.regions.iter_mut().map(|region| &mut region.address);
            let of_notices = self.notices.iter_mut().map(|notice| &mut notice.address);
            for address in
                addresses.chain(of_notices).chain(&mut self.pcs).chain([&mut self.program.origin])
            {
                *address = address.wrapping_add(shift);
            }
        }
        insertion_sort(&mut self.pcs, |&pc| pc);
        let mut left = options.skip.unwrap_or(0);
        self.regions.retain_mut(|region| {
            let (size, skipped) = (region.bytes.len(), left.min(region.bytes.len()));
            left -= skipped;
            if skipped > 0 {
                *region = region.slice(skipped..size);
            }
            skipped < size
        });
        self
    }
}
