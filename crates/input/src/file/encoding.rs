//! Tells text from binary, in the encodings that editors save.

use super::kind;
use crate::{Error, MAX_TEXT_BYTES};
use std::borrow::Cow;

/// How much of a file's start decides whether it is text.
const SAMPLE_BYTES: usize = 4096;

/// The text in a file, without its byte-order mark, or `None` if the file is binary.
///
/// It takes UTF-8, UTF-16 and Latin-1. A file that [`read_file`](crate::read_file) refuses for its kind is refused here.
pub fn text_of(file: &[u8]) -> Result<Option<Cow<'_, str>>, Error> {
    kind::refuse_foreign(file)?;
    if kind::container(file).is_some() {
        return Ok(None);
    }
    let sample = &file[..file.len().min(SAMPLE_BYTES)];
    let utf16 = [u16::from_le_bytes, u16::from_be_bytes].into_iter().find(|&u| is_utf16(sample, u));
    if utf16.is_none() && !is_narrow_text(sample) {
        return Ok(None);
    }
    if file.len() > MAX_TEXT_BYTES {
        return Err(Error::TextTooLong);
    }
    if let Some(unit) = utf16 {
        let units = file.as_chunks().0.iter().map(|&pair| unit(pair));
        let chars = char::decode_utf16(units.skip_while(|&unit| unit == 0xfeff));
        // Half a unit at the end means a cut-off file, which the reader should get to report.
        let half = (file.len() % 2 == 1).then_some(char::REPLACEMENT_CHARACTER);
        let text = chars.map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).chain(half).collect();
        return Ok(Some(text));
    }
    let file = file.strip_prefix("\u{feff}".as_bytes()).unwrap_or(file);
    Ok(Some(str::from_utf8(file).map_or_else(|_| utf8_or_latin1(file).into(), Cow::Borrowed)))
}

fn utf8_or_latin1(file: &[u8]) -> String {
    let mut text = String::with_capacity(file.len());
    for chunk in file.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().copied().map(char::from));
    }
    text
}

/// Text may hold a few stray bytes. In machine code, more than half are control or non-ASCII.
fn is_narrow_text(sample: &[u8]) -> bool {
    const LATIN1_NO_BREAK_SPACE: u8 = 0xa0;
    let strays = sample.utf8_chunks().map(|chunk| {
        chunk.valid().bytes().filter(|&byte| is_control(byte.into())).count()
            + chunk.invalid().iter().filter(|&&byte| byte != LATIN1_NO_BREAK_SPACE).count()
    });
    strays.sum::<usize>() * 8 < sample.len().max(1)
}

/// A byte-order mark is not proof, since `ff fe` also starts instructions that take a literal.
fn is_utf16(sample: &[u8], unit: fn([u8; 2]) -> u16) -> bool {
    let units = || sample.as_chunks().0.iter().map(|&pair| unit(pair));
    let count = units().count();
    let ascii = || units().filter(|&unit| unit < 0x80 && !is_control(unit)).count();
    if units().next() == Some(0xfeff) {
        units().filter(|&unit| is_control(unit)).count() * 8 < count && ascii() * 3 + 1 >= count
    } else {
        count >= 4 && ascii() * 4 > count * 3
    }
}

/// Whether it is a control character that text does not hold.
fn is_control(code: u16) -> bool {
    const ESCAPE: u16 = 0x1b;
    matches!(code, 0..=8 | 0x0e..=0x1f | 0x7f) && code != ESCAPE
}
