//! Names in expressions: their relocations, and what one that is not defined was meant to be.

use alloc::format;
use alloc::string::String;

use crate::operand::register_names_like;
use crate::target::edit_distance;

/// What may follow a symbol's `@`, and whether the linker then gives a distance from the PC.
const RELOCATIONS: [(&str, bool); 9] = [
    ("abs32@lo", false),
    ("abs32@hi", false),
    ("abs64", false),
    ("rel32@lo", true),
    ("rel32@hi", true),
    ("rel64", true),
    ("gotpcrel", true),
    ("gotpcrel32@lo", true),
    ("gotpcrel32@hi", true),
];

/// Comparing takes the square of the length, and nobody types a longer name.
const LONGEST_COMPARED: usize = 128;

/// A symbol, and the row of its relocation if it has one.
type Relocated<'a> = (&'a str, Option<(&'static str, bool)>);

pub(super) fn split_relocation(text: &str) -> Result<Relocated<'_>, String> {
    let start = if text.starts_with('"') { text.rfind('"').unwrap_or(0) } else { 0 };
    let Some(at) = text[start..].find('@').map(|at| start + at) else { return Ok((text, None)) };
    match RELOCATIONS.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(&text[at + 1..])) {
        None => Err(format!("the relocations are @{}", RELOCATIONS.map(|row| row.0).join(", @"))),
        known => Ok((&text[..at], known)),
    }
}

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

/// The message for a word that starts with a digit and is no number.
pub(super) fn number_advice(word: &str) -> String {
    let is_hex = |digits: &str| digits.bytes().all(|byte| byte.is_ascii_hexdigit());
    let is_decimal = word.bytes().all(|byte| byte.is_ascii_digit());
    let digits = word.strip_suffix(['h', 'H']).unwrap_or(word);
    let float = word.strip_suffix(['f', 'F', 'h', 'H']).filter(|rest| rest.parse::<f64>().is_ok());
    let advice = match float {
        _ if word.strip_prefix("0x").is_some_and(|rest| rest.len() > 16 && is_hex(rest))
            || is_decimal && !word.starts_with('0') =>
        {
            return "this number does not fit in 64 bits".into();
        }
        _ if is_decimal => format!("; a leading 0 means octal, and hex is written 0x{word}"),
        _ if is_hex(digits) && digits.len() <= 16 => format!("; hex is written 0x{digits}"),
        Some(float) if float.len() <= 32 => format!("; a float has no suffix, so write {float}"),
        _ => String::new(),
    };
    format!("this is not a number{advice}")
}
