//! A bounded sample of an input's code, and how well it fits a target.

use crate::Region;
use gfxlens_decoder::{Fit, Target};

const WINDOW_BYTES: usize = 512;
/// No instruction has more dwords after its first.
const LONGEST_LEAD: usize = 4;
/// Decoding falls into step within this many bytes, wherever it starts.
const BYTES_TO_SETTLE: usize = 40;
/// The cost, in bits, of supposing that a region starts inside an instruction.
const CUT_START: i64 = 16;

pub(super) struct Sample<'a> {
    windows: Vec<Window<'a>>,
}

struct Window<'a> {
    region: &'a Region,
    bytes: Vec<u8>,
    starts_region: bool,
}

impl<'a> Sample<'a> {
    /// All the code if it is within `budget` bytes, and otherwise that much in evenly spaced windows.
    pub fn of(regions: &'a [Region], budget: usize) -> Sample<'a> {
        let total: usize = regions.iter().map(|region| region.bytes().len()).sum();
        let (stride, length) = if total <= budget {
            (budget, budget)
        } else {
            (total / (budget / WINDOW_BYTES), WINDOW_BYTES)
        };
        let mut windows = Vec::new();
        // Windows are laid over the regions as if these were joined.
        let mut before = 0;
        for region in regions {
            let (bytes, lead) = (region.bytes(), 4 * usize::from(region.lead()));
            for start in (before - before % stride..before + bytes.len()).step_by(stride) {
                let offset = |position: usize| position.saturating_sub(before) & !3;
                let (from, to) = (offset(start).max(lead), offset(start + length).min(bytes.len()));
                if from < to {
                    let starts_region = from == lead;
                    windows.push(Window { region, bytes: without_padding(&bytes[from..to]), starts_region });
                }
            }
            before += bytes.len();
        }
        Sample { windows }
    }

    /// Each window from its first whole instruction, with the target that its region calls for, and
    /// the cost of starting there.
    pub fn pieces(&self, target: Target) -> impl Iterator<Item = (Target, &[u8], i64)> {
        self.windows.iter().map(move |window| {
            let target = window.region.target(target);
            let (lead, cost) = window.lead(target);
            (target, &window.bytes[4 * lead..], cost)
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
    fn lead(&self, target: Target) -> (usize, i64) {
        let head = &self.bytes[..self.bytes.len().min(BYTES_TO_SETTLE)];
        // A few dwords are whole instructions, or there would be nothing left to judge.
        let longest = (head.len() / 4).saturating_sub(3).min(LONGEST_LEAD);
        let cost = |lead: usize| match lead {
            0 => 0,
            _ => 4 * (lead as i64 - 1) + if self.starts_region { CUT_START } else { 0 },
        };
        let best = (0..=longest).min_by_key(|&lead| cost(lead) - target.fit(&head[4 * lead..]).score);
        best.map_or((0, 0), |lead| (lead, cost(lead)))
    }
}

/// Padding is one fact, however long it is. A run that may be within an instruction stays whole.
fn without_padding(bytes: &[u8]) -> Vec<u8> {
    let runs = bytes.as_chunks::<4>().0.chunk_by(|a, b| a == b);
    runs.flat_map(|run| run[..run.len().min(LONGEST_LEAD)].as_flattened()).copied().collect()
}
