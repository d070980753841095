//! What a name that is not defined was meant to be.

use alloc::format;
use alloc::string::String;

use crate::operand::register_names_like;
use crate::target::edit_distance;

/// Comparing takes the square of the length, and nobody types a longer name.
const LONGEST_COMPARED: usize = 128;

/// Of some `names`, the one that `word` is most like. One that is far off would only mislead.
pub fn nearest_name<'a>(word: &str, names: &mut dyn Iterator<Item = &'a str>) -> Option<&'a str> {
    let limit = (1 + word.len() / 4).min(word.len().saturating_sub(1)).min(4);
    let letters = |name: &str| name.bytes().fold(0_u128, |set, c| set | 1 << (c & 0x5f));
    let own = letters(word);
    let near = names.filter(|name| {
        name.len() <= LONGEST_COMPARED
            && name.len().abs_diff(word.len()) <= limit
            && (letters(name) ^ own).count_ones() as usize <= 2 * limit
    });
    let scored = near.map(|name| (edit_distance(word, name), name));
    scored.min_by_key(|each| each.0).filter(|each| each.0 <= limit).map(|each| each.1)
}

/// What an undefined `word` in an operand may have been meant as: a register, a number in hex, or
/// one of a program's `symbols`.
///
/// ```
/// use gfxlens_decoder::assemble::likely_meaning;
///
/// let meaning = |word| likely_meaning(word, &mut ["loop"].into_iter()).unwrap();
/// assert_eq!(["lop", "vcc_low", "bf800000"].map(meaning), ["loop", "vcc_lo", "0xbf800000"]);
/// ```
pub fn likely_meaning(word: &str, symbols: &mut dyn Iterator<Item = &str>) -> Option<String> {
    let (symbol, registers) = (nearest_name(word, symbols), register_names_like(word));
    let mut names = symbol.into_iter().chain(registers.iter().map(String::as_str));
    let is_hex = word.len() >= 4 && word.bytes().all(|byte| byte.is_ascii_hexdigit());
    let nearest = nearest_name(word, &mut names).map(String::from);
    nearest.or_else(|| is_hex.then(|| format!("0x{word}")))
}
