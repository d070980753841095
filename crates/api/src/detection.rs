//! The records of `--detect`.

use gfxlens_input::Candidate;

/// A CPU, and how well some code fits it.
#[derive(Clone, Debug, serde::Serialize)]
pub struct CandidateRecord {
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    mcpu: &'static str,
    rank: usize,
    family: &'static str,
    mattr: String,
    valid: usize,
    invalid: usize,
    score: i64,
}

impl CandidateRecord {
    /// `line` is where the code stands, if each line of a text is ranked by itself.
    pub fn new(candidate: &Candidate, line: Option<usize>) -> CandidateRecord {
        let Candidate { cpu, rank, target, fit, .. } = *candidate;
        CandidateRecord {
            line,
            mcpu: cpu.name(),
            rank,
            family: cpu.family(),
            mattr: target.mattr(),
            valid: fit.valid,
            invalid: fit.invalid,
            score: fit.score,
        }
    }
}
