//! Gathers bytes into regions.

use crate::model::line_map::LineMap;
use crate::{ByteOrder, Label, Region};

/// The code read so far.
#[derive(Default)]
pub(crate) struct RegionBuilder {
    finished: Vec<Region>,
    /// The indices of the finished regions, in order of address, to know one that is shown again.
    by_address: Vec<u32>,
    address: u64,
    pub bytes: Vec<u8>,
    lines: LineMap,
    labels: Vec<Label>,
    /// Labels for the next byte, wherever that will be.
    pub pending_labels: Vec<String>,
    /// How many of `bytes` have a line. The rest are pending.
    committed: usize,
    /// How many of `bytes` are in memory order. A dword may be wrapped over two lines.
    ordered: usize,
    /// How much is left of a dword whose start was lost.
    fragment: usize,
}

impl RegionBuilder {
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
    pub fn push(&mut self, bytes: &[u8], order: ByteOrder, line: usize) {
        self.pending().extend_from_slice(bytes);
        self.commit(order, line);
    }

    /// Where to append bytes without a copy. [`commit`](Self::commit) has to come next.
    pub fn pending(&mut self) -> &mut Vec<u8> {
        &mut self.bytes
    }

    /// Takes the pending bytes, which are in the order of their digits.
    pub fn commit(&mut self, order: ByteOrder, line: usize) {
        // A fragment is a region of its own, so that decoding resumes on a dword boundary.
        if (1..=self.bytes.len() - self.committed).contains(&self.fragment) {
            let end = self.committed + std::mem::take(&mut self.fragment);
            let fragment = self.bytes.drain(..end).collect();
            let rest = std::mem::replace(&mut self.bytes, fragment);
            self.commit(order, line);
            self.move_to(self.end());
            self.bytes = rest;
        }
        let offset = std::mem::replace(&mut self.committed, self.bytes.len());
        if offset == self.committed {
            return;
        }
        self.fragment = self.fragment.saturating_sub(self.committed - offset);
        if !self.pending_labels.is_empty() {
            self.labels.extend(self.pending_labels.drain(..).map(|name| Label::new(offset, name)));
        }
        self.lines.mark(offset, line);
        self.ordered += order.apply(&mut self.bytes[self.ordered..]);
    }

    /// Up to `size` of the bytes that were read last, although their region may have ended.
    pub fn last_bytes(&self, size: usize) -> &[u8] {
        let ended = self.finished.last().filter(|_| self.bytes.is_empty());
        let bytes = ended.map_or(&self.bytes[..], Region::bytes);
        &bytes[bytes.len().saturating_sub(size)..]
    }

    /// How many bytes at the end are short of a whole number of their order.
    pub fn unordered(&self) -> usize {
        self.bytes.len() - self.ordered
    }

    pub fn take_back(&mut self, size: usize) {
        self.bytes.truncate(self.bytes.len() - size);
        (self.committed, self.ordered) = (self.bytes.len(), self.bytes.len());
    }

    /// Leaves `size` bytes unknown, so that what follows keeps its address and alignment.
    pub fn leave_gap(&mut self, size: usize) {
        let phase = (4 - self.fragment) % 4 + if self.fragment == 0 { self.bytes.len() } else { 0 };
        self.move_to(self.end().wrapping_add(size as u64));
        self.fragment = (4 - (phase + size) % 4) % 4;
    }

    /// Gives the region that is being filled the address from which it runs up to `end`, if there is one.
    pub fn end_at(&mut self, end: u64) {
        self.address = end.checked_sub(self.bytes.len() as u64).unwrap_or(self.address);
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
        (self.address, self.committed, self.ordered, self.fragment) = (address, 0, 0, 0);
    }

    /// Bytes that are shown twice at one address count once.
    fn add(&mut self, region: Region) {
        // A look at the PC, and then at all the code around it.
        if self.finished.pop_if(|last| region.includes(last) && !last.includes(&region)).is_some() {
            self.by_address.retain(|&index| index as usize != self.finished.len());
        }
        let address_of = |&index: &u32| self.finished[index as usize].address;
        let place = self.by_address.binary_search_by_key(&region.address, address_of);
        let same_start = place.ok().map(|place| &self.finished[self.by_address[place] as usize]);
        if same_start.into_iter().chain(self.finished.last()).any(|known| known.includes(&region)) {
            return;
        }
        // A dump that was taken again a little further on.
        if let Some(last) = self.finished.last_mut()
            && let Some(at) = last.offset_of(region.address).filter(|_| region.labels.is_empty())
            && region.bytes.starts_with(&last.bytes[at..])
        {
            *last = last.joined(&region, last.bytes.len() - at);
            return;
        }
        let index = self.finished.len() as u32;
        match place {
            Ok(place) => self.by_address[place] = index,
            Err(place) => self.by_address.insert(place, index),
        }
        self.finished.push(region);
    }

    pub fn finish(mut self) -> Vec<Region> {
        self.move_to(0);
        self.finished
    }
}

/// `regions`, in which bytes that are shown twice at one address count once.
pub(crate) fn without_copies(regions: Vec<Region>) -> Vec<Region> {
    let mut code = RegionBuilder::default();
    regions.into_iter().for_each(|region| code.add(region));
    code.finished
}

impl Region {
    /// Whether it has the bytes of `other` at their address, and its labels too.
    fn includes(&self, other: &Region) -> bool {
        let mut labels = self.labels.iter();
        self.offset_of(other.address).is_some_and(|at| self.bytes[at..].starts_with(&other.bytes))
            && other.labels.iter().all(|label| labels.any(|known| known.name == label.name))
    }

    /// This region, followed by all but the first `overlap` bytes of `next`.
    fn joined(&mut self, next: &Region, overlap: usize) -> Region {
        let Region { address, bytes, mut lines, labels, attributes, .. } = std::mem::take(self);
        let mut bytes = Vec::from(bytes);
        for (offset, &byte) in next.bytes.iter().enumerate().skip(overlap) {
            lines.mark(bytes.len(), next.line_of(offset).unwrap_or_default());
            bytes.push(byte);
        }
        Region { lines, labels, attributes, ..Region::new(address, bytes) }
    }
}
