//! Judges the wave size by the code: how well it fits each, as for raw bytes.
//!
//! Fitting takes many times as long as listing. So a quick look at the few words that can tell
//! comes first, and only code in which one of them speaks against the expected size is fitted.

use crate::target::LEAST_LEAD_OF_WAVE64;
use gfxlens_decoder::{Attribute, Target};

/// In bits, this is two signs. Wave64 code has uses for half a lane mask, so one is not enough.
const LEAST_LEAD_OF_WAVE32: i64 = 10;
const PIECE_BYTES: usize = 4096;
/// How many pieces that show a size are looked at, and how many signs in each.
const MOST_PIECES: usize = 4;
const MOST_SIGNS: usize = 2;

/// The wave size of some stretches of code, which is `expected` unless they show the other.
pub(super) fn by_code<'a>(
    target: Target,
    code: impl IntoIterator<Item = &'a [u8]>,
    expected: Attribute,
) -> Attribute {
    let readings = [Attribute::WAVE32, Attribute::WAVE64].map(|size| target.with(size, true));
    let expects_wave64 = expected == Attribute::WAVE64;
    let mut telling: [&[u8]; MOST_PIECES] = Default::default();
    let (mut count, mut is_in_doubt) = (0, false);
    for piece in code.into_iter().flat_map(|stretch| stretch.chunks(PIECE_BYTES)) {
        let mut signs =
            signs_of_wave64(readings, piece, expects_wave64).take(MOST_SIGNS).peekable();
        if signs.peek().is_some() {
            is_in_doubt |= signs.any(|is_wave64| is_wave64 != expects_wave64);
            telling[count] = piece;
            count += 1;
        }
        if count == MOST_PIECES {
            break;
        }
    }
    if !is_in_doubt {
        return expected;
    }
    let [wave32, wave64] =
        readings.map(|reading| telling.iter().map(|piece| reading.fit(piece).score).sum::<i64>());
    match wave64 - wave32 {
        lead if lead >= LEAST_LEAD_OF_WAVE64 => Attribute::WAVE64,
        lead if lead <= -LEAST_LEAD_OF_WAVE32 => Attribute::WAVE32,
        _ => expected,
    }
}

/// For each word that fits one size better, whether that is wave64. A literal may pass for one.
///
/// Dual instructions are common in wave32 and slow to refuse in wave64, so they are tried only
/// where they would be news.
fn signs_of_wave64(
    [wave32, wave64]: [Target; 2],
    code: &[u8],
    tries_duals: bool,
) -> impl Iterator<Item = bool> {
    let dwords = code.as_chunks().0.iter().enumerate();
    let telling = dwords.filter(move |&(_, &dword)| {
        may_be_scalar_on_mask(dword) || tries_duals && may_be_dual(dword)
    });
    telling.filter_map(move |(index, _)| {
        let plausibility = |reading: Target| reading.decode(&code[4 * index..]).plausibility();
        let lead = plausibility(wave64) - plausibility(wave32);
        (lead != 0).then_some(lead > 0)
    })
}

fn may_be_scalar_on_mask([source0, source1, destination, format]: [u8; 4]) -> bool {
    const SCALAR: u8 = 0b10;
    const VCC: u8 = 106;
    const EXEC: u8 = 126;
    let is_mask = |operand| matches!(operand, VCC | EXEC);
    format >> 6 == SCALAR && (is_mask(source0) || is_mask(source1) || is_mask(destination & 0x7f))
}

fn may_be_dual([.., format]: [u8; 4]) -> bool {
    const DUAL: u8 = 0b110010;
    format >> 2 == DUAL
}
