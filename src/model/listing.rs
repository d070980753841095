//! Random access to the lines of a listing, through checkpoints rather than stored text.

use super::code::{Code, Region};
use gfxlens_decoder::{Context, Instruction, Target};
use std::{collections::VecDeque, sync::Arc};

/// Reaching any line decodes at most about this many instructions.
const LINES_PER_CHECKPOINT: usize = 64;

/// Code, decoded for a target.
#[derive(Debug)]
pub struct Listing {
    code: Arc<Code>,
    target: Target,
    checkpoints: Vec<Cursor>,
    pub totals: Totals,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    pub lines: usize,
    pub valid: usize,
    pub invalid: usize,
    /// The length of the longest instruction.
    pub most_dwords: usize,
    /// The hex digits in which every address is shown.
    pub address_digits: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Line {
    /// The start of a region. The first has one only if it has attributes.
    Region {
        address: u64,
        /// The distance from the end of the region before, if that is at a lower address.
        gap: Option<u64>,
        attributes: String,
    },
    Label(String),
    Instruction(Row),
}

/// An instruction at its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row {
    pub line: usize,
    /// Its distance from the first byte of the code, not counting gaps between regions.
    pub offset: usize,
    pub context: Context,
    pub instruction: Instruction,
    pub holds_pc: bool,
}

/// A place between two instructions, from which decoding can resume.
#[derive(Clone, Copy, Debug, Default)]
struct Cursor {
    line: usize,
    offset: usize,
    region: usize,
    offset_in_region: usize,
    context: Context,
}

impl Listing {
    pub fn new(code: Arc<Code>, target: Target) -> Listing {
        let mut checkpoints: Vec<Cursor> = Vec::new();
        let mut totals = Totals { address_digits: 4, ..Totals::default() };
        let mut lines = Lines::new(&code, target, Cursor::default());
        loop {
            let cursor = lines.cursor;
            let Some(row) = lines.advance(|_| ()) else { break };
            if checkpoints.last().is_none_or(|last| cursor.line - last.line >= LINES_PER_CHECKPOINT)
            {
                checkpoints.push(cursor);
            }
            totals.count(&row);
        }
        Listing { code, target, checkpoints, totals }
    }

    /// The lines from number `first` to the end.
    pub fn lines_from(&self, first: usize) -> impl Iterator<Item = Line> {
        let lines = self.resume(|cursor| cursor.line <= first);
        let ahead = first - lines.cursor.line;
        lines.skip(ahead)
    }

    /// The instruction that holds the byte at `offset`, or the last one.
    pub fn row_at_offset(&self, offset: usize) -> Option<Row> {
        self.resume(|cursor| cursor.offset <= offset)
            .rows()
            .take_while(|row| row.offset <= offset)
            .last()
    }

    /// The first instruction at or after `line`, or the last one.
    pub fn row_at_line(&self, line: usize) -> Option<Row> {
        let found = self.resume(|cursor| cursor.line <= line).rows().find(|row| row.line >= line);
        found.or_else(|| self.row_at_offset(usize::MAX))
    }

    fn resume(&self, is_early_enough: impl Fn(&Cursor) -> bool) -> Lines<'_> {
        let early = &self.checkpoints[..self.checkpoints.partition_point(is_early_enough)];
        Lines::new(&self.code, self.target, early.last().copied().unwrap_or_default())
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

/// Decodes onward from a cursor.
struct Lines<'a> {
    code: &'a Code,
    page_target: Target,
    region_target: Target,
    cursor: Cursor,
    ready: VecDeque<Line>,
}

impl<'a> Lines<'a> {
    fn new(code: &'a Code, page_target: Target, cursor: Cursor) -> Lines<'a> {
        let region = code.regions.get(cursor.region);
        let region_target = region.map_or(page_target, |region| region.target(page_target));
        Lines { code, page_target, region_target, cursor, ready: VecDeque::new() }
    }

    fn rows(mut self) -> impl Iterator<Item = Row> {
        std::iter::from_fn(move || self.advance(|_| ()))
    }

    /// Decodes one instruction, after giving `heading` the lines that stand above it.
    fn advance(&mut self, mut heading: impl FnMut(Line)) -> Option<Row> {
        let region = self.region_with_bytes_left()?;
        let cursor = &mut self.cursor;
        let start = cursor.offset_in_region;
        if start == 0 {
            self.region_target = region.target(self.page_target);
            let (address, attributes) = (region.address, region.attributes.clone());
            let is_first = cursor.offset == 0;
            if !is_first || !attributes.is_empty() {
                let gap = address.checked_sub(cursor.context.address());
                let gap = gap.filter(|&gap| gap > 0 && !is_first);
                heading(Line::Region { address, gap, attributes });
                cursor.line += 1;
            }
            cursor.context = Context::at(address);
        }

        let instruction = self.region_target.decode(&region.bytes[start..]);
        let length = instruction.bytes().len();
        let labels = &region.labels[region.labels.partition_point(|label| label.offset < start)..];
        for label in labels.iter().take_while(|label| label.offset < start + length) {
            heading(Line::Label(label.name.clone()));
            cursor.line += 1;
        }

        let Cursor { line, offset, context, .. } = *cursor;
        let holds_pc =
            self.code.pc.is_some_and(|pc| pc.wrapping_sub(context.address()) < length as u64);
        cursor.line += 1;
        cursor.offset += length;
        cursor.offset_in_region += length;
        cursor.context = context.after(&instruction);
        Some(Row { line, offset, context, instruction, holds_pc })
    }

    fn region_with_bytes_left(&mut self) -> Option<&'a Region> {
        loop {
            let region = self.code.regions.get(self.cursor.region)?;
            if self.cursor.offset_in_region < region.bytes.len() {
                return Some(region);
            }
            self.cursor.region += 1;
            self.cursor.offset_in_region = 0;
        }
    }
}

impl Iterator for Lines<'_> {
    type Item = Line;

    fn next(&mut self) -> Option<Line> {
        if self.ready.is_empty() {
            let mut ready = std::mem::take(&mut self.ready);
            let row = self.advance(|heading| ready.push_back(heading))?;
            ready.push_back(Line::Instruction(row));
            self.ready = ready;
        }
        self.ready.pop_front()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{code::Label, target::default_target};

    /// Two labelled regions of 4-byte and 8-byte instructions, several checkpoints long.
    fn listing() -> Listing {
        let bytes = [0x01, 0x05, 0x0a, 0x06, 0xff, 0x02, 0x00, 0x7e, 0xdb, 0x0f, 0x49, 0x40];
        let region = |address| Region {
            address,
            bytes: bytes.repeat(100),
            labels: [0, 372, 384].map(|offset| Label { offset, name: format!("l{offset}") }).into(),
            attributes: String::new(),
        };
        let code = Code { regions: vec![region(0x100), region(0x12_0000)], pc: Some(0x12_0004) };
        Listing::new(Arc::new(code), default_target())
    }

    #[test]
    fn every_way_to_a_line_agrees_with_reading_from_the_top() {
        let listing = listing();
        let lines: Vec<Line> = listing.lines_from(0).collect();
        assert_eq!(lines.len(), 2 * (3 + 200) + 1);
        let gap = Some(0x12_0000 - 0x100 - 1200);
        assert_eq!(lines[203], Line::Region { address: 0x12_0000, gap, attributes: "".into() });
        assert_eq!(listing.totals.lines, lines.len());
        for (number, line) in lines.iter().enumerate() {
            assert_eq!(listing.lines_from(number).next().as_ref(), Some(line));
            if let Line::Instruction(row) = line {
                assert_eq!(listing.row_at_line(number), Some(*row));
                assert_eq!(listing.row_at_offset(row.offset), Some(*row));
                assert_eq!(listing.row_at_offset(row.offset + 3), Some(*row));
                assert_eq!(row.holds_pc, row.context.address() == 0x12_0004);
            }
        }
    }

    #[test]
    fn places_past_the_end_give_the_last_instruction() {
        let listing = listing();
        assert_eq!(listing.row_at_line(9999).unwrap().offset, 2392);
        assert_eq!(listing.row_at_offset(9999).unwrap().offset, 2392);
        assert_eq!(listing.lines_from(9999).next(), None);
    }

    #[test]
    fn totals_size_the_columns() {
        let totals = listing().totals;
        assert_eq!((totals.valid, totals.invalid), (400, 0));
        assert_eq!((totals.most_dwords, totals.address_digits), (2, 6));
    }
}
