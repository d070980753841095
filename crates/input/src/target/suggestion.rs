//! Notices that the code is for another target than the chosen one.

use super::detect;
use super::has_both_wave_sizes;
use super::sample::Sample;
use crate::Input;
use gfxlens_decoder::{Attribute, Context, Cpu, Fit, Target};

/// Real code gets more than this, in bits for each instruction.
const GOOD_MEAN: i64 = 5;
/// How far another target must be ahead, in bits, before it is worth the user's attention.
const CLEAR_LEAD: i64 = 40;
/// An instruction that loses this many bits on another target is misread there.
const MISREAD: i32 = 12;

/// A target that fits the code far better than the chosen one. It displays as a sentence for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Suggestion {
    /// The target to offer.
    pub target: Target,
    /// The CPUs that fit as well, that of `target` first.
    pub tied: Vec<Cpu>,
    /// The target that fits badly.
    pub chosen: Target,
}

impl Input {
    /// Another target, if `chosen` fits the code badly and that one fits it well.
    pub fn better_target(&self, chosen: Target) -> Option<Suggestion> {
        if self.is_assembly() {
            return None;
        }
        let mut sample = Sample::of(&self.regions);
        sample.add_faults(chosen);
        let fit = sample.fit(chosen);
        let other_cpu = || {
            let candidates = detect::rank(&sample);
            let best = candidates[0];
            let tied = candidates.iter().filter(|each| each.rank == 1).map(|each| each.cpu);
            let is_better = fits_well(best.fit)
                && best.fit.score >= fit.score + CLEAR_LEAD
                && !detect::is_tie(best.fit, fit)
                && misreads_several(&sample, best.target, chosen);
            let mut tied: Vec<Cpu> = tied.collect();
            if tied.contains(&chosen.cpu()) {
                // Then it is the attributes that are wrong.
                tied = vec![chosen.cpu()];
            }
            let target = candidates.iter().find(|each| each.cpu == tied[0])?.target;
            (is_better && target != chosen).then_some(Suggestion { target, tied, chosen })
        };
        // Wave64 code decodes without fault in wave32, but its lane masks are shown at half their width.
        let wave64 = || {
            let target = chosen.with(Attribute::WAVE64, true);
            let other = (target != chosen && has_both_wave_sizes(chosen.cpu()))
                .then(|| sample.fit(target))?;
            (fits_well(other) && other.score >= fit.score + CLEAR_LEAD).then(|| Suggestion {
                target,
                tied: vec![chosen.cpu()],
                chosen,
            })
        };
        if fit.invalid == 0 && fits_well(fit) { wave64() } else { other_cpu().or_else(wave64) }
    }
}

fn fits_well(fit: Fit) -> bool {
    fit.score >= GOOD_MEAN * (fit.valid + fit.invalid) as i64 && fit.invalid * 16 <= fit.valid
}

/// Whether `wrong` misreads two different instructions of `right`. A single one may be the user's very question.
fn misreads_several(sample: &Sample, right: Target, wrong: Target) -> bool {
    let pieces = sample.pieces(right);
    let instructions =
        pieces.flat_map(|(target, bytes, _)| target.instructions(bytes, Context::default()));
    let mut misread = instructions.map(|(_, instruction)| instruction).filter(|instruction| {
        let other = wrong.decode(instruction.bytes());
        instruction.is_valid() && instruction.plausibility() - other.plausibility() >= MISREAD
    });
    misread.next().is_some_and(|first| misread.any(|other| other != first))
}
