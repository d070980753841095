//! Where a row of a dump or a listing starts, on a line that may have several run together.

use super::token::{Kind, Token, Tokens};
use super::vocabulary::is_mnemonic;

/// Shorter numbers before a colon are as likely to be something else.
const SHORTEST_ADDRESS: usize = 6;

/// What starts each record.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Start {
    /// With so many characters.
    Address(usize),
    Mnemonic,
}

/// Whether a line has the start of another record after its own first.
pub(crate) fn is_run_together(line: &[u8]) -> bool {
    let (mut all, mut later) = (starts(line, true), starts(line, false));
    all.next().is_some_and(|(first, kind)| later.any(|(at, other)| at > first && other == kind))
}

/// Where on a line a record may start. An instruction's text does only at the start of the line
/// if that `counts`, or after the bytes of another.
pub(crate) fn starts(line: &[u8], counts: bool) -> impl Iterator<Item = (usize, Start)> {
    let (mut tokens, mut last) = (Tokens::new(line, 0..line.len()), None::<Token<'_>>);
    std::iter::from_fn(move || {
        loop {
            let token = tokens.next()?;
            let before = last.replace(token);
            let follows_bytes = before.map_or(counts, |before| {
                before.text == b"]" || before.is_number() && before.width == 8
            });
            if is_mnemonic(token.text) && follows_bytes {
                return Some((token.start, Start::Mnemonic));
            }
            let mut after = tokens.skip_while(|next| next.kind == Kind::Angle);
            let is_address = token.is_number()
                && token.width >= SHORTEST_ADDRESS
                && after.next().is_some_and(|next| next.text == b":");
            if is_address {
                let arrow = line[..token.start].strip_suffix(b"=> ");
                return Some((
                    arrow.map_or(token.start, <[u8]>::len),
                    Start::Address(token.text.len()),
                ));
            }
        }
    })
}
