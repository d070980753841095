//! How well a text has been read, by which its mendings are chosen.

use super::judge::Judge;
use super::reader::Evidence;
use crate::{Input, Severity};

/// This much of the code is decoded.
const TRIAL_BYTES: usize = 4096;
/// What each of these counts for, in bits, as the decoder's plausibility does.
const BYTE: i64 = 2;
const CONFIRMED_INSTRUCTION: i64 = 40;
const ASSEMBLED_DWORD: i64 = 8;
const ADDRESS_IN_STEP: i64 = 24;
/// And what each of these counts against it.
const ERROR: i64 = 48;
const WARNING: i64 = 32;
const GAP: i64 = 24;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Merit {
    /// How much code it gives, how well that decodes, and how much of it the text confirms.
    pub evidence: i64,
    /// What its notices and its gaps count against it.
    pub faults: i64,
    pub is_assembly: bool,
}

pub(super) fn of(programs: &[Input], evidence: Evidence) -> Merit {
    let Evidence { confirmed, restored, steps } = evidence;
    let mut merit = Merit {
        evidence: CONFIRMED_INSTRUCTION * confirmed as i64 + ADDRESS_IN_STEP * steps as i64,
        faults: WARNING * restored as i64,
        is_assembly: programs.iter().any(Input::is_assembly),
    };
    for input in programs {
        let regions = || input.regions.iter().map(|region| region.bytes());
        let size = regions().map(<[u8]>::len).sum::<usize>() as i64;
        // A fragment would put all that follows it out of step.
        let dwords = regions().flat_map(|bytes| &bytes[..bytes.len() / 4 * 4]);
        let trial: Vec<u8> = dwords.take(TRIAL_BYTES).copied().collect();
        // People paste noise on purpose, and less of it is no better.
        merit.evidence += Judge { target: None }.verdict(&trial).score.max(0) + BYTE * size;
        merit.evidence += i64::from(input.is_assembly()) * ASSEMBLED_DWORD * size / 4;
        let cost = |severity| if severity == Severity::Error { ERROR } else { WARNING };
        merit.faults += input.notices.iter().map(|notice| cost(notice.severity)).sum::<i64>();
        merit.faults += GAP * input.regions.len().saturating_sub(1) as i64;
    }
    merit
}
