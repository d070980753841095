//! How much some bytes look like code.

use crate::target::representative_targets;
use gfxlens_decoder::{Fit, Target};

/// The odds, in bits, against the code being for another target than the one named.
const OTHER_TARGET: i64 = 6;

#[derive(Clone, Copy, Debug)]
pub(crate) struct CodeScorer {
    pub target: Option<Target>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct CodeScore {
    /// In bits: positive for code, and negative for noise.
    pub score: i64,
    pub all_decode: bool,
    pub target: Target,
}

impl CodeScorer {
    /// The fit of the target that suits `bytes` best, so that a wrong choice of target does
    /// not lead to a wrong reading as well.
    pub fn best_fit(self, bytes: &[u8]) -> CodeScore {
        let of = |target: Target, handicap: i64| {
            let Fit { score, invalid, .. } = target.fit(bytes);
            CodeScore { score: score - handicap, all_decode: invalid == 0, target }
        };
        let handicap = if self.target.is_some() { OTHER_TARGET } else { 0 };
        let others = representative_targets().iter().map(|&target| of(target, handicap));
        let scores = others.chain(self.target.map(|target| of(target, 0)));
        scores.max_by_key(|fit| fit.score).expect("there are targets")
    }
}
