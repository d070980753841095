//! Reads hex text.
//!
//! The start of a paste decides its style. A line that holds nothing but code in that style is
//! read in one pass. Any other line is counted first, and then read token by token.

mod collector;
mod digits;
mod fault;
mod lexer;
mod reader;
mod shape;

use crate::{Error, Input, MAX_TEXT_BYTES, Options};
use lexer::Lexer;

/// Reads a list of bytes, a list of dwords or unbroken hex.
///
/// Whatever is not understood becomes a [`Notice`](crate::Notice), and the rest is still read.
pub fn read_text(text: &str, options: &Options) -> Result<Input, Error> {
    Ok(reader::read(lexer_of(text)?, options))
}

/// Reads each line as a separate input. Lines and spans still count from the start of `text`.
pub fn read_each_line(text: &str, options: &Options) -> Result<impl Iterator<Item = Input>, Error> {
    let lines = std::iter::successors(Some(lexer_of(text)?), |&(mut lexer)| {
        lexer.next_line().then_some(lexer)
    });
    Ok(lines.map(|at| {
        reader::read(Lexer::new(&text[..at.line_end()], at.line_start, at.line), options)
    }))
}

fn lexer_of(text: &str) -> Result<Lexer<'_>, Error> {
    if text.len() > MAX_TEXT_BYTES { Err(Error::TextTooLong) } else { Ok(Lexer::new(text, 0, 1)) }
}
