//! Builds a listing's index in one pass over the code, which can pause anywhere.

use super::jumps::{Jump, Jumps};
use super::lines::{Cursor, Lines};
use super::padding::PaddingFinder;
use super::{Listing, Row, Totals};
use crate::model::code::MachineCode;
use gfxlens_decoder::Target;
use std::sync::{Arc, OnceLock};

/// Reaching any line decodes at most about this many instructions.
const ROWS_PER_CHECKPOINT: usize = 64;

pub struct Indexer {
    /// It has no local labels until the end, since a later branch may call for one above.
    listing: Listing,
    cursor: Cursor,
    jumps: Vec<Jump>,
    paddings: PaddingFinder,
    /// The offsets that would get a local label if an instruction started there.
    unnamed_destinations: Vec<usize>,
    /// A bit for each byte of the code, which is set where an instruction starts.
    starts: Vec<u8>,
}

impl Indexer {
    pub fn new(code: Arc<MachineCode>, target: Target) -> Indexer {
        let starts = vec![0; code.byte_count().div_ceil(8)];
        let annotations = vec![OnceLock::new(); code.regions().len()];
        let (local_labels, checkpoints, jumps, paddings) = Default::default();
        let totals = Totals { address_digits: 4, ..Totals::default() };
        let listing = Listing {
            code,
            target,
            local_labels,
            checkpoints,
            jumps,
            paddings,
            annotations,
            totals,
        };
        let (cursor, jumps, paddings, unnamed_destinations) = Default::default();
        Indexer { listing, cursor, jumps, paddings, unnamed_destinations, starts }
    }

    /// Decodes a few more instructions, and says whether any are left.
    pub fn advance(&mut self) -> bool {
        let (listing, mut totals) = (&self.listing, self.listing.totals);
        let mut lines = Lines::new(listing, self.cursor);
        for _ in 0..ROWS_PER_CHECKPOINT {
            let Some(row) = lines.advance(|_| ()) else { break };
            totals.count(row);
            self.paddings.take(row, listing);
            self.starts[row.offset / 8] |= 1 << (row.offset % 8);
            let Some(address) = listing.branch_target(row) else { continue };
            let Some(to) = listing.reached(row, address) else { continue };
            self.jumps.push(Jump { from: row.offset, to, lane: 0 });
            let region = &listing.code.regions()[row.region];
            let is_unnamed = |offset| region.labels_at(offset).is_empty();
            if !region.labels().is_empty() && region.offset_of(address).is_some_and(is_unnamed) {
                self.unnamed_destinations.push(to);
            }
        }
        let checkpoint = std::mem::replace(&mut self.cursor, lines.cursor);
        if self.cursor.offset > checkpoint.offset {
            self.listing.checkpoints.push(checkpoint);
        }
        self.listing.totals = totals;
        self.cursor.offset < self.listing.code.byte_count()
    }

    /// How much of the code is done, from 0 to 1.
    pub fn progress(&self) -> f64 {
        self.cursor.offset as f64 / self.listing.code.byte_count().max(1) as f64
    }

    /// Makes room for the local labels.
    pub fn finish(self) -> Listing {
        let Indexer {
            mut listing, jumps, paddings, unnamed_destinations: mut labels, starts, ..
        } = self;
        labels.retain(|offset| starts[offset / 8] >> (offset % 8) & 1 == 1);
        labels.sort_unstable();
        labels.dedup();
        for checkpoint in &mut listing.checkpoints {
            checkpoint.line += labels.partition_point(|&offset| offset < checkpoint.offset);
        }
        listing.totals.lines += labels.len();
        let (jumps, mut paddings) = (Jumps::new(jumps), paddings.finish(&listing));
        // What a branch leads into is code.
        paddings.retain_mut(|padding| {
            padding.line += labels.partition_point(|&offset| offset < padding.offset);
            let whole = padding.offset - 4..padding.offset + 4 * padding.rows + 4;
            jumps.touching(whole.clone()).all(|jump| !whole.contains(&jump.to))
        });
        Listing { local_labels: labels, jumps, paddings, ..listing }
    }
}

impl Totals {
    fn count(&mut self, row: &Row) {
        self.lines = row.line + 1;
        *(if row.instruction.is_valid() { &mut self.valid } else { &mut self.invalid }) += 1;
        self.most_dwords = self.most_dwords.max(row.instruction.bytes().len().div_ceil(4));
        let address_bits = u64::BITS - row.context.address().leading_zeros();
        self.address_digits = self.address_digits.max(address_bits.div_ceil(4) as usize);
    }
}

#[cfg(test)]
mod tests {
    use super::super::Line;
    use super::*;
    use crate::model::target::default_target;
    use gfxlens_input::{Label, Region};

    #[test]
    fn local_labels_count_as_lines_across_checkpoints() {
        // A branch back to the instruction before it, and one into the middle of a literal move.
        let dwords: [u32; 5] = [0xbf80_0000, 0xbfa0_fffe, 0xbfa0_0001, 0x7e00_02ff, 0x4049_0fdb];
        let bytes = dwords.map(u32::to_le_bytes).concat().repeat(100);
        let region = Region::new(0, bytes).with_labels(vec![Label::new(0, "main")]);
        let listing =
            Listing::new(Arc::new(MachineCode::new(vec![region], Vec::new())), default_target());
        let lines: Vec<Line> = listing.lines_from(0).collect();
        assert_eq!(lines.iter().filter(|line| matches!(line, Line::LocalLabel(_))).count(), 99);
        assert_eq!((lines.len(), listing.totals.lines), (500, 500));
        for (number, line) in lines.iter().enumerate() {
            assert_eq!(listing.lines_from(number).next().as_ref(), Some(line));
        }
    }
}
