//! The input line of each byte, in a few bytes for a regular dump and under one a line for a listing.

use super::leb128;
use std::sync::Arc;

/// A lookup unpacks at most about this many bytes.
const CHECKPOINT_INTERVAL: usize = 96;
/// A packed run's first number holds a count up to this. A larger one follows it.
const SHORT_COUNT: u32 = 3;

/// Offsets and lines fit in 32 bits because text is limited to `MAX_TEXT_BYTES`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct LineMap {
    /// All runs but the last. The parts of a region share them.
    packed: Option<Arc<Packed>>,
    /// The line at its end holds the rest of the bytes.
    last: Run,
    /// The offset, in the terms of the runs, of the region's first byte.
    origin: u32,
}

/// Where a line starts. No line has the number 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
struct Position {
    offset: u32,
    line: u32,
}

/// `count` equal steps, each from one line with code to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
struct Run {
    start: Position,
    bytes: u32,
    lines: u32,
    count: u32,
}

/// Runs as LEB128 numbers: one for most, and one more for a large count or for skipped lines.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
struct Packed {
    numbers: Vec<u8>,
    /// The starts of some runs, and where they are in `numbers`.
    checkpoints: Vec<(Position, u32)>,
}

impl LineMap {
    /// Records that the byte at `offset` is on `line`. Calls come in input order, and the first
    /// byte of each line needs one.
    pub(crate) fn mark(&mut self, offset: usize, line: usize) {
        let (offset, line, end) = (offset as u32, line as u32, self.last.end());
        if end.line == 0 {
            self.last.start = Position { offset, line };
        } else if line > end.line {
            // A line whose bytes were taken back leaves the next at the same offset.
            let (bytes, lines) = (offset.saturating_sub(end.offset), line - end.line);
            if (bytes, lines) != (self.last.bytes, self.last.lines) {
                if self.last.count > 0 {
                    Arc::make_mut(self.packed.get_or_insert_default()).push(self.last);
                }
                self.last = Run { start: end, bytes, lines, count: 0 };
            }
            self.last.count += 1;
        }
    }

    /// The map of a region that starts `offset` bytes later.
    pub(crate) fn starting_at(&self, offset: usize) -> LineMap {
        LineMap { origin: self.origin.saturating_add(offset as u32), ..self.clone() }
    }

    pub(crate) fn line_of(&self, offset: usize) -> Option<usize> {
        let offset = self.origin.checked_add(u32::try_from(offset).ok()?)?;
        let is_in_last = offset >= self.last.start.offset;
        let run = if is_in_last { self.last } else { self.packed.as_ref()?.run_at(offset)? };
        let steps = (offset - run.start.offset).checked_div(run.bytes).unwrap_or(run.count);
        let line = run.start.line + steps.min(run.count) * run.lines;
        (line > 0).then_some(line as usize)
    }
}

impl Run {
    fn end(self) -> Position {
        let Position { offset, line } = self.start;
        Position { offset: offset + self.count * self.bytes, line: line + self.count * self.lines }
    }
}

impl Packed {
    fn push(&mut self, run: Run) {
        let at = self.numbers.len();
        if self.checkpoints.last().is_none_or(|last| at >= last.1 as usize + CHECKPOINT_INTERVAL) {
            self.checkpoints.push((run.start, at as u32));
        }
        let short_count = if run.count <= SHORT_COUNT { run.count } else { 0 };
        leb128::push(
            &mut self.numbers,
            run.bytes << 3 | short_count << 1 | u32::from(run.lines > 1),
        );
        if short_count == 0 {
            leb128::push(&mut self.numbers, run.count);
        }
        if run.lines > 1 {
            leb128::push(&mut self.numbers, run.lines);
        }
    }

    fn run_at(&self, offset: u32) -> Option<Run> {
        let before = self.checkpoints.partition_point(|(start, _)| start.offset <= offset);
        let &(mut start, at) = self.checkpoints[..before].last()?;
        let mut rest = self.numbers[at as usize..].iter();
        loop {
            let head = leb128::next(&mut rest)?;
            let short_count = head >> 1 & SHORT_COUNT;
            let count = if short_count == 0 { leb128::next(&mut rest)? } else { short_count };
            let lines = if head & 1 == 1 { leb128::next(&mut rest)? } else { 1 };
            let run = Run { start, bytes: head >> 3, lines, count };
            start = run.end();
            if offset < start.offset {
                return Some(run);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::LineMap;
    use proptest::prelude::*;

    #[test]
    fn a_line_without_bytes_gives_way_to_the_next() {
        let mut map = LineMap::default();
        [1, 2].into_iter().for_each(|line| map.mark(0, line));
        assert_eq!(map.line_of(0), Some(2));
    }

    #[test]
    fn a_regular_dump_is_one_run() {
        let mut map = LineMap::default();
        (0..1000).for_each(|row| map.mark(row * 16, row + 3));
        assert_eq!(map.packed, None);
        assert_eq!([0, 15, 16, 99_999].map(|at| map.line_of(at)), [3, 3, 4, 1002].map(Some));
    }

    proptest! {
        #[test]
        fn every_byte_has_its_line(
            runs in prop::collection::vec((0..40_usize, prop_oneof![1..3_usize, 1..999_usize], 1..7), 1..150),
        ) {
            let (mut map, mut expected, mut line) = (LineMap::default(), Vec::new(), 1);
            for (bytes, lines, count) in runs {
                for _ in 0..count {
                    map.mark(expected.len(), line);
                    expected.resize(expected.len() + bytes, Some(line));
                    line += lines;
                }
            }
            let half = expected.len() / 2;
            let rest = map.starting_at(half);
            let first = (0..half).map(|at| map.line_of(at));
            let got: Vec<_> = first.chain((half..expected.len()).map(|at| rest.line_of(at - half))).collect();
            prop_assert_eq!(got, expected);
        }
    }
}
