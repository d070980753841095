//! Gathers bytes into regions.

use crate::line_map::LineMap;
use crate::{ByteOrder, Label, Region};
use std::collections::HashMap;

/// The code read so far.
#[derive(Default)]
pub(super) struct Code {
    finished: Vec<Region>,
    /// The finished regions by address, to know one that is shown again.
    by_address: HashMap<u64, usize>,
    address: u64,
    pub bytes: Vec<u8>,
    lines: LineMap,
    labels: Vec<Label>,
    /// Labels for the next byte, wherever that will be.
    pub pending_labels: Vec<String>,
    /// How many of `bytes` are in memory order. A dword may be wrapped over two lines.
    ordered: usize,
    /// How much is left of a dword whose start was lost.
    fragment: usize,
}

impl Code {
    pub fn is_empty(&self) -> bool {
        self.finished.is_empty() && self.bytes.is_empty()
    }

    pub fn region_count(&self) -> usize {
        self.finished.len()
    }

    /// The address of the next byte.
    pub fn end(&self) -> u64 {
        self.address.wrapping_add(self.bytes.len() as u64)
    }

    /// Appends bytes that are in the order of their digits.
    pub fn push(&mut self, mut bytes: &[u8], order: ByteOrder, line: usize) {
        // A fragment is a region of its own, so that decoding resumes on a dword boundary.
        if (1..=bytes.len()).contains(&self.fragment) {
            let fragment;
            (fragment, bytes) = bytes.split_at(std::mem::take(&mut self.fragment));
            self.push(fragment, order, line);
            self.move_to(self.end());
        }
        if bytes.is_empty() {
            return;
        }
        let offset = self.bytes.len();
        self.fragment = self.fragment.saturating_sub(bytes.len());
        self.labels.extend(self.pending_labels.drain(..).map(|name| Label::new(offset, name)));
        self.lines.mark(offset, line);
        self.bytes.extend_from_slice(bytes);
        order.apply(&mut self.bytes[self.ordered..]);
        self.ordered = self.bytes.len() - (self.bytes.len() - self.ordered) % order.size();
    }

    /// How many bytes at the end are short of a whole number of their order.
    pub fn unordered(&self) -> usize {
        self.bytes.len() - self.ordered
    }

    pub fn take_back(&mut self, size: usize) {
        self.bytes.truncate(self.bytes.len() - size);
        self.ordered = self.bytes.len();
    }

    /// Leaves `size` bytes unknown, so that what follows keeps its address and alignment.
    pub fn leave_gap(&mut self, size: usize) {
        let phase = (4 - self.fragment) % 4 + if self.fragment == 0 { self.bytes.len() } else { 0 };
        self.move_to(self.end().wrapping_add(size as u64));
        self.fragment = (4 - (phase + size) % 4) % 4;
    }

    /// Starts a new region.
    pub fn move_to(&mut self, address: u64) {
        self.bytes.truncate(self.ordered);
        let mut bytes = std::mem::take(&mut self.bytes);
        bytes.shrink_to_fit();
        let (lines, labels) = (std::mem::take(&mut self.lines), std::mem::take(&mut self.labels));
        if !bytes.is_empty() {
            self.add(Region { lines, labels, ..Region::new(self.address, bytes) });
        }
        (self.address, self.ordered, self.fragment) = (address, 0, 0);
    }

    /// Bytes that are shown twice at one address count once.
    fn add(&mut self, mut region: Region) {
        let same_start = self.by_address.get(&region.address).map(|&index| &self.finished[index]);
        for earlier in same_start.into_iter().chain(self.finished.last()) {
            let known =
                earlier.offset_of(region.address).map_or(&[][..], |at| &earlier.bytes[at..]);
            if known.starts_with(&region.bytes)
                && region
                    .labels
                    .iter()
                    .all(|label| earlier.labels.iter().any(|known| known.name == label.name))
            {
                return;
            }
        }
        // A dump that was taken again a little further on.
        if let Some(last) = self.finished.last_mut()
            && let Some(at) = last.offset_of(region.address).filter(|_| region.labels.is_empty())
            && region.bytes.starts_with(&last.bytes[at..])
        {
            region = last.joined(&region, last.bytes.len() - at);
            self.finished.pop();
        }
        self.by_address.insert(region.address, self.finished.len());
        self.finished.push(region);
    }

    pub fn finish(mut self) -> Vec<Region> {
        self.move_to(0);
        self.finished
    }
}

impl Region {
    /// This region, followed by all but the first `overlap` bytes of `next`.
    fn joined(&mut self, next: &Region, overlap: usize) -> Region {
        let Region { address, bytes, mut lines, labels, .. } = std::mem::take(self);
        let mut bytes = Vec::from(bytes);
        for (offset, &byte) in next.bytes.iter().enumerate().skip(overlap) {
            lines.mark(bytes.len(), next.line_of(offset).unwrap_or_default());
            bytes.push(byte);
        }
        Region { lines, labels, ..Region::new(address, bytes) }
    }
}
