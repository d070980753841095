//! Tells raw code from a file whose magic it happens to start with.
//!
//! Most magics are an instruction on some GPU, but the header that follows one is not code.

use crate::target::representative_targets;
use gfxlens_decoder::Fit;

/// A file of up to this size is too short to score, and too short to be of most formats.
const TINY_BYTES: usize = 32;
/// This is nearly all header, even in a file that holds GPU code.
const START_BYTES: usize = 128;
const NEAR_BYTES: usize = 4096;
const WINDOW_BYTES: usize = 256;

/// In bits for each instruction. A compiler's code gets about 18, and data less than none.
const LEAST_MEAN_AT_START: i64 = 3;
/// There are many windows, so one of them must do better.
const LEAST_MEAN_OF_WINDOW: i64 = 8;
const LEAST_INSTRUCTIONS_IN_WINDOW: usize = 8;

pub(crate) fn starts_as_code(file: &[u8]) -> bool {
    if file.len() <= TINY_BYTES {
        return file.len().is_multiple_of(4) && fits(file).any(|fit| fit.invalid == 0);
    }
    fits(&file[..file.len().min(START_BYTES)]).any(|fit| is_good(fit, LEAST_MEAN_AT_START))
}

/// Whether code follows some data, as it does a kernel's descriptor in a dump of memory.
pub(crate) fn has_code_near_start(file: &[u8]) -> bool {
    let windows = file[..file.len().min(NEAR_BYTES)].chunks(WINDOW_BYTES);
    windows
        .flat_map(fits)
        .any(|fit| fit.valid >= LEAST_INSTRUCTIONS_IN_WINDOW && is_good(fit, LEAST_MEAN_OF_WINDOW))
}

fn is_good(fit: Fit, least_mean: i64) -> bool {
    fit.valid > 0 && fit.score >= least_mean * (fit.valid + fit.invalid) as i64
}

/// For each generation. Padding speaks for neither side, so a run of one word counts once.
fn fits(bytes: &[u8]) -> impl Iterator<Item = Fit> + use<> {
    let mut dwords = bytes.as_chunks::<4>().0.to_vec();
    dwords.dedup();
    representative_targets().iter().map(move |target| target.fit(dwords.as_flattened()))
}
