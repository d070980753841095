//! How well a text has been read, by which its mendings are chosen.

use crate::dump::code_scorer::CodeScorer;
use crate::dump::reader::Evidence;
use crate::{Input, MarkRole, Region, Severity};

/// This much of the code is decoded.
const TRIAL_BYTES: usize = 4096;
/// Small numbers decode about this well when each is taken for a dword. A compiler's code does far better.
const CHANCE_FIT_OF_DWORD: i64 = 4;
/// What each of these counts for, in bits, as the decoder's plausibility does.
const CONFIRMED_INSTRUCTION: i64 = 40;
const ADDRESS_IN_STEP: i64 = 24;
const MARKED_PC: i64 = 8;
/// And what each of these counts against it.
const ERROR: i64 = 48;
const WARNING: i64 = 32;
const GAP: i64 = 24;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Quality {
    /// How much of the code its addresses and the text beside it bear out.
    pub proof: i64,
    /// How much code it gives that decodes as code does.
    pub fit: i64,
    /// What its notices and its gaps count against it.
    pub faults: i64,
    pub is_assembly: bool,
}

impl Quality {
    pub fn total(self) -> i64 {
        self.proof + self.fit - self.faults
    }
}

/// `programs` were read with their marks.
pub(crate) fn of(programs: &[Input], evidence: Evidence) -> Quality {
    let Evidence { confirmed, restored, steps } = evidence;
    let mut quality = Quality {
        fit: 0,
        proof: CONFIRMED_INSTRUCTION * confirmed.saturating_sub(restored) as i64
            + ADDRESS_IN_STEP * steps as i64,
        faults: WARNING * restored as i64,
        is_assembly: programs.iter().any(Input::is_assembly),
    };
    for input in programs {
        let regions = || input.regions.iter().map(|region| region.bytes());
        // A fragment would put all that follows it out of step.
        let dwords = regions().flat_map(|bytes| &bytes[..bytes.len() / 4 * 4]);
        let trial: Vec<u8> = dwords.take(TRIAL_BYTES).copied().collect();
        // People paste noise on purpose, and less of it is no better.
        let by_chance = CHANCE_FIT_OF_DWORD * trial.len() as i64 / 4;
        quality.fit += (CodeScorer { target: None }.best_fit(&trial).score - by_chance).max(0);
        // Half a bit for each character of assembly, so that the rest of a broken line counts.
        let assembled =
            input.marks.iter().filter(|mark| mark.role == MarkRole::Code && input.is_assembly());
        quality.proof += assembled.map(|mark| mark.span.len().div_ceil(2) as i64).sum::<i64>();
        quality.proof += MARKED_PC * i64::from(!input.pcs.is_empty());
        let cost = |severity| if severity == Severity::Error { ERROR } else { WARNING };
        quality.faults += input.notices.iter().map(|notice| cost(notice.severity)).sum::<i64>();
        // A program's data parts its regions, and leaves nothing out.
        let is_gap = |pair: &&[Region]| !input.is_assembly() || pair[0].end() != pair[1].address();
        quality.faults += GAP * input.regions.windows(2).filter(is_gap).count() as i64;
    }
    quality
}
