//! Moves code: to the user's start address and start offset, and to the addresses of a listing.

use crate::{Input, Notice, Options, Region};

impl Input {
    pub(crate) fn placed(mut self, options: &Options) -> Input {
        if let (Some(address), Some(first)) = (options.address, self.regions.first()) {
            self.shift(address.wrapping_sub(first.address));
        }
        self.pcs.sort_unstable();
        if let (Some(skip), Some(last)) = (options.skip, self.regions.last()) {
            let line = last.line_of(last.bytes.len() - 1).unwrap_or(0);
            let size = self.regions.iter().map(|region| region.bytes.len()).sum();
            self.regions = place(self.regions.into_iter(), options).collect();
            if self.regions.is_empty() {
                self.add_notice(Notice { line, column: line.min(1), ..all_skipped(skip, size) });
            }
        }
        self
    }

    /// Moves the code, and all that has an address in it.
    pub(crate) fn shift(&mut self, distance: u64) {
        self.regions.iter_mut().for_each(|region| region.shift(distance));
        let of_notices = self.notices.iter_mut().map(|notice| &mut notice.address);
        for address in of_notices.chain(&mut self.pcs).chain([&mut self.program.origin]) {
            *address = address.wrapping_add(distance);
        }
    }

    /// Moves the parts of a program that was assembled at 0. Each starts at an offset, and has an address.
    pub(crate) fn relocate(&mut self, parts: &[(u64, u64)]) {
        let part_of =
            |offset: u64| parts.partition_point(|part| part.0 <= offset).saturating_sub(1);
        let address_of = |offset: u64| {
            let (start, address) = parts[part_of(offset)];
            address.wrapping_add(offset - start)
        };
        self.notices.iter_mut().for_each(|notice| notice.address = address_of(notice.address));
        let mut moves = Vec::new();
        for region in std::mem::take(&mut self.regions) {
            let mut offset = region.address;
            while offset < region.end() {
                let end = parts
                    .get(part_of(offset) + 1)
                    .map_or(region.end(), |next| next.0.min(region.end()));
                let within = (offset - region.address) as usize..(end - region.address) as usize;
                let address = address_of(offset);
                self.regions.push(Region { address, ..region.slice(within) });
                moves.push(Move { address, offset: offset as u32, size: (end - offset) as u32 });
                offset = end;
            }
        }
        moves.sort_by_key(|part| part.address);
        self.program.moves = Moves(moves);
    }
}

/// Where the parts of a program are that a listing gave addresses, in order of those.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Moves(Vec<Move>);

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
struct Move {
    address: u64,
    offset: u32,
    size: u32,
}

impl Moves {
    /// Where in the program the byte at `address` was assembled.
    pub fn offset_of(&self, address: u64) -> Option<u32> {
        /// A listing shows one place no more often than this.
        const MOST_OVERLAPS: usize = 8;
        if self.0.is_empty() {
            return u32::try_from(address).ok();
        }
        let before = &self.0[..self.0.partition_point(|part| part.address <= address)];
        // A part that starts before the PC of a relative listing runs through address 0.
        before.iter().rev().take(MOST_OVERLAPS).chain(self.0.last()).find_map(|part| {
            let within = u32::try_from(address.wrapping_sub(part.address)).ok()?;
            (within < part.size).then(|| part.offset + within)
        })
    }
}

/// The warning for a start offset that leaves nothing of `size` bytes of code.
pub(crate) fn all_skipped(skip: usize, size: usize) -> Notice {
    Notice::about_file(&format!(
        "the start offset {skip} is past the end of the code, which has {size} bytes"
    ))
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
            region.shift(shift);
        }
        let (size, skipped) = (region.bytes.len(), left.min(region.bytes.len()));
        left -= skipped;
        (skipped < size).then(|| if skipped > 0 { region.slice(skipped..size) } else { region })
    })
}
