//! Ranks every CPU by how well the bytes fit it.

use super::has_both_wave_sizes;
use super::sample::Sample;
use crate::Input;
use gfxlens_decoder::{Attribute, Cpu, Fit, Target};

/// A smaller lead than this, in bits, is within the error of the priors.
const LEAST_LEAD: i64 = 12;
/// The error of the priors grows by one bit in this many instructions.
const INSTRUCTIONS_PER_BIT: usize = 8;
pub(crate) const LEAST_LEAD_OF_WAVE64: i64 = 4;

/// Once there are this many instructions and none of them is new, a CPU is likelier than those
/// that extend it.
const MANY: usize = 48;

/// A CPU, and how well the bytes fit it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Candidate {
    /// The CPU.
    pub cpu: Cpu,
    /// From 1, without gaps. CPUs that the bytes do not tell apart share a rank.
    pub rank: usize,
    /// The CPU in wave64 if the bytes show that, and otherwise with its defaults.
    pub target: Target,
    /// Of long code, this is the fit of a sample.
    pub fit: Fit,
}

impl Input {
    /// Every CPU, best first. The work is bounded, however long the code is.
    pub fn detect(&self) -> Vec<Candidate> {
        let mut sample = Sample::of(&self.regions);
        let ranked = rank(&sample);
        if sample.add_faults(ranked[0].target) { rank(&sample) } else { ranked }
    }
}

pub(super) fn rank(sample: &Sample) -> Vec<Candidate> {
    let mut rest = measure(sample);
    let mut ranked = Vec::new();
    let mut rank = 0;
    while let Some(leader) = rest.iter().map(|each| each.fit).max_by_key(|fit| fit.score) {
        rank += 1;
        let is_all_noise = rank == 1 && !is_evidence(leader);
        let first = ranked.len();
        let tied = rest.extract_if(.., |each| is_all_noise || is_tie(leader, each.fit));
        ranked.extend(tied.map(|each| Candidate { rank, ..each }));
        ranked[first..].sort_by_key(|each| order_among_ties(each, leader));
    }
    ranked
}

/// A lead that is too small for a rank still decides which CPU is tried first, unless it is tiny or
/// that of a rare CPU.
fn order_among_ties(candidate: &Candidate, leader: Fit) -> impl Ord + use<> {
    let Candidate { cpu, fit, .. } = *candidate;
    let tiny = 2 + leader.valid as i64 / 100;
    let is_plain = leader.valid >= MANY && cpu.is_extended();
    let place = if is_plain { 0 } else { cpu.commonness().unwrap_or(u8::MAX) };
    (fit.invalid, cpu.is_rare(), (leader.score - fit.score).max(tiny), place)
}

/// Fits one CPU of each set that decodes alike.
fn measure(sample: &Sample) -> Vec<Candidate> {
    let mut candidates: Vec<Candidate> = Vec::new();
    for cpu in Cpu::all() {
        let default = Target::new(cpu);
        let twin = candidates.iter().find(|each| Target::new(each.cpu).decodes_like(default));
        let (is_wave64, fit) = match twin {
            Some(twin) => (twin.target.has(Attribute::WAVE64), twin.fit),
            None => fit_either_wave_size(sample, default),
        };
        let target = default.with(Attribute::WAVE64, is_wave64);
        candidates.push(Candidate { cpu, rank: 0, target, fit });
    }
    candidates
}

/// Whether wave64 is the one, and its fit.
fn fit_either_wave_size(sample: &Sample, default: Target) -> (bool, Fit) {
    let fit = sample.fit(default);
    // The wave size is not why a good part of the words do not decode.
    let is_hopeless = fit.invalid > 8 && fit.invalid * 8 > fit.valid;
    let wave64 = (!is_hopeless && has_both_wave_sizes(default.cpu()))
        .then(|| sample.fit(default.with(Attribute::WAVE64, true)))
        .filter(|wave64| wave64.score >= fit.score + LEAST_LEAD_OF_WAVE64);
    wave64.map_or((default.has(Attribute::WAVE64), fit), |fit| (true, fit))
}

pub(super) fn is_tie(leader: Fit, other: Fit) -> bool {
    let error =
        if other.invalid > leader.invalid { 0 } else { leader.valid / INSTRUCTIONS_PER_BIT };
    leader.score - other.score < LEAST_LEAD + error as i64
}

/// Whether the best fit is one of code, however odd. Noise fits some CPU best too.
pub(super) fn is_evidence(best: Fit) -> bool {
    best.valid > 0 && (best.score > 0 || best.invalid * 16 <= best.valid)
}
