//! Decodes onward from a cursor, and decides which lines stand above each instruction.

use super::{Line, Listing, Row};
use gfxlens_decoder::{Context, Instructions};
use gfxlens_input::{Destination, Region};
use std::collections::VecDeque;

/// A place between two instructions, from which decoding can resume.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cursor {
    pub line: usize,
    pub offset: usize,
    region: usize,
    offset_in_region: usize,
    context: Context,
}

pub struct Lines<'a> {
    listing: &'a Listing,
    pub cursor: Cursor,
    /// The rest of the cursor's region, once decoding has started there.
    instructions: Option<Instructions<'a>>,
    /// The last, which is changed in place: on long code, moving rows would take most of the time.
    row: Row,
    ready: VecDeque<Line>,
}

impl<'a> Lines<'a> {
    pub fn new(listing: &'a Listing, cursor: Cursor) -> Lines<'a> {
        let (context, instruction) = (cursor.context, listing.target.decode(&[]));
        let row = Row { line: 0, offset: 0, region: 0, context, instruction, holds_pc: false };
        Lines { listing, cursor, instructions: None, row, ready: VecDeque::new() }
    }

    pub fn rows(mut self) -> impl Iterator<Item = Row> {
        std::iter::from_fn(move || self.advance(|_| ()).copied())
    }

    /// Decodes one instruction, after giving `heading` the lines that stand above it.
    pub fn advance(&mut self, mut heading: impl FnMut(Line)) -> Option<&Row> {
        let region = self.region_with_bytes_left()?;
        let Listing { code, target, local_labels, .. } = self.listing;
        let Cursor { mut line, offset, region: index, offset_in_region: start, context } =
            self.cursor;
        let mut heading = |above| {
            line += 1;
            heading(above);
        };
        if start == 0 {
            let previous_end = (offset > 0).then_some(context.address());
            region_line(region, previous_end).map(&mut heading);
            if region.descriptor().is_some() {
                heading(Line::Descriptor(index));
            }
        }

        let resumed = if start == 0 { region.start() } else { context };
        let resume = || region.instructions_from(resumed, *target);
        let (context, instruction) = self.instructions.get_or_insert_with(resume).advance()?;
        let length = instruction.bytes().len();
        let labels = &region.labels()[region.labels().partition_point(|l| l.offset < start)..];
        for label in labels.iter().take_while(|label| label.offset < start + length) {
            heading(Line::Label(label.name.clone()));
        }
        if local_labels.binary_search(&offset).is_ok() {
            heading(Line::LocalLabel(Destination::Local(context.address()).to_string()));
        }

        let holds_pc = code.pcs.iter().any(|pc| pc.wrapping_sub(context.address()) < length as u64);
        self.cursor = Cursor {
            line: line + 1,
            offset: offset + length,
            region: index,
            offset_in_region: start + length,
            context: context.after(instruction),
        };
        let row = &mut self.row;
        (row.line, row.offset, row.region, row.holds_pc) = (line, offset, index, holds_pc);
        row.context = context;
        row.instruction = *instruction;
        Some(row)
    }

    fn region_with_bytes_left(&mut self) -> Option<&'a Region> {
        loop {
            let region = self.listing.code.regions().get(self.cursor.region)?;
            if self.cursor.offset_in_region < region.bytes().len() {
                return Some(region);
            }
            self.cursor.region += 1;
            self.cursor.offset_in_region = 0;
            self.instructions = None;
        }
    }
}

fn region_line(region: &Region, previous_end: Option<u64>) -> Option<Line> {
    let address = region.address();
    // A descriptor's own line gives the wave size.
    let attributes = if region.descriptor().is_some() { "" } else { region.attributes() };
    let follows_on =
        previous_end.is_none_or(|end| end == address && !region.labels_at(0).is_empty());
    let gap = previous_end.and_then(|end| address.checked_sub(end)).filter(|&gap| gap > 0);
    (!follows_on || !attributes.is_empty()).then(|| Line::Region {
        address,
        gap,
        attributes: attributes.into(),
    })
}

impl Iterator for Lines<'_> {
    type Item = Line;

    fn next(&mut self) -> Option<Line> {
        if self.ready.is_empty() {
            let mut ready = std::mem::take(&mut self.ready);
            let row = *self.advance(|heading| ready.push_back(heading))?;
            ready.push_back(Line::Instruction(row));
            self.ready = ready;
        }
        self.ready.pop_front()
    }
}
