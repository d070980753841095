//! The ways in which a line says that the PC is there, or how far away it is.

use super::line::{Numeral, Origin};
use super::vocabulary::is_among;

/// A remark with one of these is about where a wave is.
const STOPS: &str = "pc fault faults faulted faulting faulty hang hangs hung stuck stop stops stopped \
                     crash crashes crashed trap trapped halted current wave waves";

/// The length of the `=>`, `-->`, `PC>` or `(PC)` that starts `text`.
pub(crate) fn leading_arrow(text: &[u8]) -> Option<usize> {
    let name = match text {
        [b'(', b'P' | b'p', b'C' | b'c', b')', ..] => return Some(4),
        [b'P' | b'p', b'C' | b'c', rest @ ..] => text.len() - rest.trim_ascii_start().len(),
        _ => 0,
    };
    let shaft = text[name..].iter().take_while(|byte| b"-=".contains(byte)).count();
    let length = name + shaft + 1;
    // In `pc -> 0x1008`, the arrow only says what the PC is.
    let is_value =
        name > 0 && text.get(length..)?.trim_ascii().iter().all(u8::is_ascii_alphanumeric);
    (length > 1 && text.get(length - 1) == Some(&b'>') && !is_value).then_some(length)
}

/// Where a remark starts that has an arrow back at its line: `<-- why?`.
pub(crate) fn remark(text: &[u8]) -> Option<usize> {
    memchr::memchr_iter(b'<', text).find(|&at| {
        matches!(
            text[at + 1..],
            [b'-'] | [b'-' | b'=', b'-' | b'=', ..] | [b'-', b' ', ..] | [b'<', b'<', ..]
        ) || matches!(text[at + 1..], [b'='] | [b'=', b' ', b'P' | b'p', b'C' | b'c', ..])
    })
}

/// Where a remark starts that follows some code, and has words.
pub(crate) fn worded_remark(text: &[u8]) -> Option<usize> {
    remark(text).filter(|&start| {
        let mut words = text[start..].split(|byte| !byte.is_ascii_alphanumeric());
        let is_word = |word: &[u8]| {
            word.iter().all(u8::is_ascii_alphabetic) && !word.iter().all(u8::is_ascii_hexdigit)
        };
        text[..start].iter().any(u8::is_ascii_digit)
            && text[..start].last().is_some_and(u8::is_ascii_whitespace)
            && words.any(is_word)
    })
}

/// Whether the end of a line says that the PC is on it.
pub(crate) fn has_trailing_mark(text: &[u8]) -> bool {
    if let Some(start) = remark(text) {
        let words = || {
            text[start..].split(|byte| !byte.is_ascii_alphabetic()).filter(|word| !word.is_empty())
        };
        return words().all(|word| is_among(word, "here this one"))
            || words().any(|word| is_among(word, STOPS));
    }
    let end =
        text.iter().rposition(|byte| !b" \t)]>*/,}".contains(byte)).map_or(0, |last| last + 1);
    let is_alone = match &text[..end] {
        [before @ .., b'P' | b'p', b'C' | b'c'] => {
            before.trim_ascii_end().last().is_some_and(|byte| b";#/([<*".contains(byte))
        }
        _ => false,
    };
    let has = |flag: &[u8]| memchr::memmem::find(text, flag).is_some();
    is_alone || text.ends_with(b"}") && (has(b"\"pc\":true") || has(b"\"pc\": true"))
}

/// The distance in `PC-8:` or `[pc+0x4]`, and where that ends. The word `PC` ends at `start`.
/// It may stand alone if `expects_zero`.
pub(crate) fn distance(line: &[u8], start: usize, expects_zero: bool) -> Option<(Numeral, usize)> {
    let skip = |at: usize, set: &[u8]| {
        at + line[at..].iter().take_while(|byte| set.contains(byte)).count()
    };
    let sign = skip(start, b" ");
    let (span, is_negative) = match line.get(sign)? {
        b'+' | b'-' => {
            let digits = skip(sign + 1, b" ");
            let end = skip(digits, b"0123456789abcdefABCDEFx");
            (
                Some(digits..end)
                    .filter(|_| line.get(digits).is_some_and(u8::is_ascii_hexdigit))?,
                line[sign] == b'-',
            )
        }
        b']' => (start..start, false),
        _ if expects_zero => (start..start, false),
        _ => return None,
    };
    let end = skip(skip(skip(span.end, b" "), b"])> "), b":=");
    let origin = Origin::Pc { is_negative };
    Some((Numeral { span, plus: 0, is_marked: true, is_decimal: false, origin }, end))
}
