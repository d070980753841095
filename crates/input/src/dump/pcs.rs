//! How to decode so that an instruction starts where each wave stopped.

use super::code_scorer::CodeScorer;
use crate::Region;
use gfxlens_decoder::Target;

/// The longest instruction has five dwords.
const LONGEST_LEFTOVER: u8 = 4;
/// The odds, in bits, against code starting inside an instruction.
const LEFTOVER_COST: i64 = 2;
/// And against each dword of that after the second, since few instructions are so long.
const LONG_LEFTOVER_COST: i64 = 24;
/// This much of a region's start decides its leftover.
const TRIAL_BYTES: usize = 128;

/// Makes each PC start an instruction. `may_start_inside` allows that a region starts inside one.
pub(crate) fn align(
    regions: Vec<Region>,
    pcs: &[u64],
    scorer: CodeScorer,
    may_start_inside: bool,
) -> Vec<Region> {
    if pcs.is_empty() {
        return regions;
    }
    let mut aligned = Vec::with_capacity(regions.len());
    for mut region in regions {
        let inside = &pcs[pcs.partition_point(|&pc| pc <= region.address)..];
        let inside = &inside[..inside.partition_point(|&pc| region.offset_of(pc).is_some())];
        if let Some(first) = inside.first().and_then(|&pc| region.offset_of(pc)) {
            let trial = &region.bytes[..region.bytes.len().min(TRIAL_BYTES)];
            // On a wrong choice of CPU, any first dword would look like the end of something.
            let best = scorer.best_fit(trial).target;
            let target = scorer.target.unwrap_or(best);
            if may_start_inside && region.labels.first().is_none_or(|label| label.offset > 0) {
                region.leftover_dwords = leftover(&region.bytes[..first], best);
            }
            let mut context = region.start();
            for &pc in inside {
                let mut rest = region.instructions_from(context, target).map(|pair| pair.0);
                context = match rest.find(|context| context.address() >= pc) {
                    Some(context) if context.address() == pc => context,
                    _ => {
                        let offset = (pc - region.address) as usize;
                        aligned.push(region.slice(0..offset));
                        region = region.slice(offset..region.bytes.len());
                        region.start()
                    }
                };
            }
        }
        aligned.push(region);
    }
    aligned
}

/// How many dwords of `bytes`, which end where an instruction does, are best not decoded.
fn leftover(bytes: &[u8], target: Target) -> u8 {
    /// What it costs to run past the end.
    const OVERRUN: i64 = 64;
    let score = |&leftover: &u8| {
        let rest = &bytes[4 * usize::from(leftover)..];
        let trial = &bytes[4 * usize::from(leftover)..bytes.len().min(TRIAL_BYTES)];
        let last = target.instructions(trial, Default::default()).last();
        let overruns = trial.len() == rest.len()
            && last
                .and_then(|(_, last)| last.problem())
                .is_some_and(|problem| problem.kind == gfxlens_decoder::ProblemKind::Truncated);
        let cost = LEFTOVER_COST * i64::from(leftover.min(1))
            + LONG_LEFTOVER_COST * i64::from(leftover.saturating_sub(2));
        target.fit(trial).score - cost - OVERRUN * i64::from(overruns)
    };
    let leftovers =
        (0..=LONGEST_LEFTOVER).filter(|&leftover| 4 * usize::from(leftover) <= bytes.len());
    leftovers.rev().max_by_key(score).unwrap_or(0)
}
