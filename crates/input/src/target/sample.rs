//! A bounded sample of an input's code, and how well it fits a target.

use crate::Region;
use gfxlens_decoder::{Fit, Target};

const SAMPLE_BYTES: usize = 4 << 10;
const WINDOW_BYTES: usize = 512;
/// How much code is searched for words that do not decode, and how many of them join the sample.
const SEARCH_BYTES: usize = 128 << 10;
const MOST_FAULTS: usize = 4;
/// No instruction has more dwords after its first.
const LONGEST_LEAD: usize = 4;
/// Decoding falls into step within this many bytes, wherever it starts.
const BYTES_TO_SETTLE: usize = 40;
/// The cost, in bits, of supposing that a region starts inside an instruction.
const CUT_START: i64 = 16;

pub(super) struct Sample<'a> {
    windows: Vec<Window<'a>>,
    /// Empty if the windows hold all the code.
    unseen: &'a [Region],
}

struct Window<'a> {
    region: &'a Region,
    bytes: Vec<u8>,
    start: Start,
}

/// Whether a window starts with an instruction.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Start {
    Known,
    /// It starts a region.
    Likely,
    Unknown,
}

impl<'a> Sample<'a> {
    /// All the code if it is short, and otherwise some of it in evenly spaced windows.
    pub fn of(regions: &'a [Region]) -> Sample<'a> {
        let total: usize = regions.iter().map(|region| region.bytes().len()).sum();
        let (stride, length) = if total <= SAMPLE_BYTES {
            (SAMPLE_BYTES, SAMPLE_BYTES)
        } else {
            (total / (SAMPLE_BYTES / WINDOW_BYTES), WINDOW_BYTES)
        };
        let mut windows = Vec::new();
        // Windows are laid over the regions as if these were joined.
        let mut before = 0;
        for region in regions {
            let (bytes, leftover) = (region.bytes(), 4 * usize::from(region.leftover()));
            for start in (before - before % stride..before + bytes.len()).step_by(stride) {
                let offset = |position: usize| position.saturating_sub(before) & !3;
                let (from, to) =
                    (offset(start).max(leftover), offset(start + length).min(bytes.len()));
                if from < to {
                    let start = if from == leftover { Start::Likely } else { Start::Unknown };
                    windows.push(Window {
                        region,
                        bytes: without_padding(&bytes[from..to]),
                        start,
                    });
                }
            }
            before += bytes.len();
        }
        Sample { windows, unseen: if total > SAMPLE_BYTES { regions } else { &[] } }
    }

    /// Adds a few words that `target` does not decode in the midst of code that it does, and says
    /// whether there were any. Near generations differ in instructions that a sample can miss.
    pub fn add_faults(&mut self, target: Target) -> bool {
        let before = self.windows.len();
        let mut budget = SEARCH_BYTES;
        for region in self.unseen {
            let mut offset = 0;
            for (_, instruction) in region.instructions(target) {
                let rest = &region.bytes()[offset..];
                offset += instruction.bytes().len();
                budget = budget.saturating_sub(instruction.bytes().len());
                if budget == 0 || self.windows.len() == before + MOST_FAULTS {
                    return self.windows.len() > before;
                }
                let bytes = rest.get(..2 * BYTES_TO_SETTLE).filter(|_| !instruction.is_valid());
                if let Some(bytes) = bytes {
                    // Weighing takes longer than decoding.
                    budget = budget.saturating_sub(4 * bytes.len());
                    if region.target(target).fit(bytes).score > 0 {
                        self.windows.push(Window {
                            region,
                            bytes: bytes.into(),
                            start: Start::Known,
                        });
                    }
                }
            }
        }
        self.windows.len() > before
    }

    /// Each window from its first whole instruction, with the target that its region calls for, and
    /// the cost of starting there.
    pub fn pieces(&self, target: Target) -> impl Iterator<Item = (Target, &[u8], i64)> {
        self.windows.iter().map(move |window| {
            let target = window.region.target(target);
            let (leftover, cost) = window.leftover(target);
            (target, &window.bytes[4 * leftover..], cost)
        })
    }

    pub fn fit(&self, target: Target) -> Fit {
        let mut total = Fit::default();
        for (target, bytes, cost) in self.pieces(target) {
            total += target.fit(bytes);
            total.score -= cost;
        }
        total
    }
}

impl Window<'_> {
    /// How many dwords are best taken for the end of an earlier instruction, and what that costs.
    fn leftover(&self, target: Target) -> (usize, i64) {
        if self.start == Start::Known {
            return (0, 0);
        }
        let head = &self.bytes[..self.bytes.len().min(BYTES_TO_SETTLE)];
        // A few dwords are whole instructions, or there would be nothing left to judge.
        let longest = (head.len() / 4).saturating_sub(3).min(LONGEST_LEAD);
        let cost = |leftover: usize| match leftover {
            0 => 0,
            _ => {
                4 * (leftover as i64 - 1) + if self.start == Start::Likely { CUT_START } else { 0 }
            }
        };
        let best = (0..=longest)
            .min_by_key(|&leftover| cost(leftover) - target.fit(&head[4 * leftover..]).score);
        best.map_or((0, 0), |leftover| (leftover, cost(leftover)))
    }
}

/// Padding is one fact, however long it is. A run that may be within an instruction stays whole.
fn without_padding(bytes: &[u8]) -> Vec<u8> {
    let runs = bytes.as_chunks::<4>().0.chunk_by(|a, b| a == b);
    runs.flat_map(|run| run[..run.len().min(LONGEST_LEAD)].as_flattened()).copied().collect()
}
