//! The input line of each byte, in a few bytes for a whole dump.

/// Offsets and lines fit in 32 bits because text is limited to `MAX_TEXT_BYTES`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct LineMap {
    runs: Vec<Run>,
    /// The offset, in the terms of `runs`, of the region's first byte.
    origin: usize,
}

/// Consecutive lines of `stride` bytes each, but for the last, which holds the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Run {
    offset: u32,
    stride: u32,
    first_line: u32,
    last_line: u32,
}

impl LineMap {
    /// Records that the byte at `offset` is on `line`. Calls come in input order, and the first
    /// byte of each line needs one.
    pub(crate) fn mark(&mut self, offset: usize, line: usize) {
        let (offset, line) = (offset as u32, line as u32);
        if let Some(run) = self.runs.last_mut() {
            if line == run.last_line {
                return;
            }
            // A line whose bytes were taken back leaves the next at the same offset.
            if line == run.last_line + 1 && offset > run.offset {
                if run.first_line == run.last_line {
                    run.stride = offset - run.offset;
                }
                if offset == run.offset + (line - run.first_line) * run.stride {
                    run.last_line = line;
                    return;
                }
            }
        }
        self.runs.push(Run { offset, stride: u32::MAX, first_line: line, last_line: line });
    }

    /// The map of a region that starts `offset` bytes later.
    pub(crate) fn starting_at(&self, offset: usize) -> LineMap {
        LineMap { runs: self.runs.clone(), origin: self.origin + offset }
    }

    pub(crate) fn line_of(&self, offset: usize) -> Option<usize> {
        let offset = u32::try_from(self.origin + offset).ok()?;
        let run = self.runs[..self.runs.partition_point(|run| run.offset <= offset)].last()?;
        Some(run.last_line.min(run.first_line + (offset - run.offset) / run.stride) as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::LineMap;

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
        assert_eq!(map.runs.len(), 1);
        assert_eq!([0, 15, 16, 99_999].map(|at| map.line_of(at)), [3, 3, 4, 1002].map(Some));
    }
}
