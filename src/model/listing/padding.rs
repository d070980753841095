//! Finds the runs of filler between functions, which the page folds.

use super::{Listing, Row};
use gfxlens_decoder::catalogue::Topic;
use gfxlens_decoder::facts::Flow;
use gfxlens_decoder::{Context, Instruction};

/// A shorter run takes hardly more lines than its fold would.
const SHORTEST_RUN: usize = 6;

/// The rows between the first and the last of a run. Each is one dword.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Padding {
    pub offset: usize,
    pub line: usize,
    pub rows: usize,
}

impl Padding {
    pub fn holds(&self, offset: usize) -> bool {
        (self.offset..self.offset + 4 * self.rows).contains(&offset)
    }
}

#[derive(Default)]
pub struct PaddingFinder {
    found: Vec<Padding>,
    run: Run,
    before_run: Option<Spot>,
    follows_padding: bool,
}

/// Equal rows of one dword, or else one longer row. It is small, since every row starts one.
#[derive(Default)]
struct Run {
    first: Spot,
    offset: usize,
    line: usize,
    dword: Option<[u8; 4]>,
    rows: usize,
}

/// The index of a row's region, and its context, from which it can be decoded again.
type Spot = (usize, Context);

impl PaddingFinder {
    pub fn take(&mut self, row: &Row, listing: &Listing) {
        let (dword, run) = (row.instruction.bytes().try_into().ok(), &mut self.run);
        // A line is missing where a label stands between two rows.
        if dword.is_some() && run.dword == dword && run.line + run.rows == row.line && !row.holds_pc
        {
            run.rows += 1;
        } else {
            self.end_run(listing);
            let (first, Row { offset, line, .. }) = ((row.region, row.context), *row);
            self.run = Run { first, offset, line, dword, rows: 1 };
        }
    }

    pub fn finish(mut self, listing: &Listing) -> Vec<Padding> {
        self.end_run(listing);
        self.found
    }

    fn end_run(&mut self, listing: &Listing) {
        let Run { first, offset, line, rows, .. } = self.run;
        let decoded = |(region, context): Spot| {
            listing.code.regions()[region].instructions_from(context, listing.target).next()
        };
        let is_unreached = || {
            let mut spots = self.before_run.into_iter().chain([first]);
            self.follows_padding || spots.any(|spot| decoded(spot).is_some_and(never_goes_on))
        };
        self.follows_padding =
            rows >= SHORTEST_RUN && decoded(first).is_some_and(is_filler) && is_unreached();
        if self.follows_padding {
            self.found.push(Padding { offset: offset + 4, line: line + 1, rows: rows - 2 });
        }
        self.before_run = (rows > 0).then_some(first);
    }
}

fn is_filler((_, instruction): (Context, Instruction)) -> bool {
    let is_idle = |topic| matches!(topic, Topic::Wait | Topic::State);
    instruction.bytes() == [0; 4]
        || instruction.opcodes().iter().any(|opcode| is_idle(opcode.topic()))
}

fn never_goes_on((context, instruction): (Context, Instruction)) -> bool {
    instruction.facts(context).is_some_and(|facts| matches!(facts.flow, Flow::End | Flow::Jump))
}
