//! Tells text from binary, and decodes it.

use super::kind;
use super::likeness::starts_as_code;
use crate::{Error, MAX_TEXT_BYTES};
use encoding_rs::UTF_8;
use std::borrow::Cow;

/// How much of a file's start, once decoded, decides whether it is text.
const SAMPLE_BYTES: usize = 4096;

/// The text in a file, without its byte-order mark, or `None` if the file is binary.
///
/// It is UTF-8 unless the mark says UTF-16, and bytes that are no character become U+FFFD.
/// A file that [`read_file`](crate::read_file) refuses for its kind is refused here.
pub fn text_of(file: &[u8]) -> Result<Option<Cow<'_, str>>, Error> {
    kind::refuse_foreign(file)?;
    if kind::container(file).is_some() || !is_text(file) {
        return Ok(None);
    }
    if file.len() > MAX_TEXT_BYTES {
        return Err(Error::TextTooLong);
    }
    Ok(Some(UTF_8.decode(file).0))
}

/// Text may hold a few stray characters. In machine code, more than half are.
pub(crate) fn is_text(file: &[u8]) -> bool {
    let (mut decoder, mut buffer) = (UTF_8.new_decoder(), [0; SAMPLE_BYTES]);
    let (_, _, length, _) = decoder.decode_to_utf8(file, &mut buffer, true);
    let sample = String::from_utf8_lossy(&buffer[..length]);
    let count = |is_kind: fn(char) -> bool| sample.chars().filter(|&c| is_kind(c)).count();
    let (all, controls) = (count(|_| true), count(is_control));
    let strays = controls + count(|c| c == char::REPLACEMENT_CHARACTER);
    let has_ascii = count(|c| c.is_ascii()) * 3 >= all;
    if strays * 8 < all.max(1) {
        // `ff fe` also starts instructions that take a literal, and most pairs of bytes are UTF-16.
        decoder.encoding() == UTF_8 || has_ascii
    } else {
        // Text from an older editor has many broken characters, but no control ones.
        let is_wordy = count(|c| c.is_ascii_alphanumeric() || c.is_whitespace()) * 5 >= all * 3;
        let has_plain_line = sample.lines().any(|line| line.is_ascii() && line.len() >= 16);
        controls == 0 && (is_wordy || has_plain_line) && !starts_as_code(file)
    }
}

/// Whether it is a control character that text does not hold.
fn is_control(c: char) -> bool {
    const ESCAPE: char = '\x1b';
    c.is_ascii_control() && !c.is_whitespace() && c != ESCAPE
}
