//! Splits a listing or a dump again whose lines were run together and refilled, as by `fmt`.

use crate::text::clean::CleanLines;
use crate::text::draft::Edits;
use crate::text::token::{Kind, Token, Tokens};
use crate::text::vocabulary::is_mnemonic;

/// Shorter numbers before a colon are as likely to be something else.
const SHORTEST_ADDRESS: usize = 6;

/// What starts each record.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Start {
    /// With so many characters.
    Address(usize),
    Mnemonic,
}

pub(super) fn split(text: &str) -> Edits<'_> {
    let mut edits = Edits::of(text);
    let first = CleanLines::of(text).find_map(|line| {
        starts(&line.bytes, true).next().filter(|&(at, _)| is_indent(&line.bytes[..at]))
    });
    let Some((_, wanted)) = first else { return edits };
    let (mut last_end, mut is_open, mut splits) = (0, false, 0);
    for line in CleanLines::of(text) {
        let own = starts(&line.bytes, true).filter(|start| start.1 == wanted).map(|start| start.0);
        let mut own = own.peekable();
        let is_new = own.next_if(|&at| is_indent(&line.bytes[..at])).is_some();
        let words = line.bytes.trim_ascii();
        let is_apart = words.is_empty() || words.starts_with(b"```") || is_heading(words);
        if is_open && !is_new && !is_apart {
            edits.replace(
                last_end..line.offset(line.bytes.len() - line.bytes.trim_ascii_start().len()),
                " ",
            );
        }
        is_open = (is_open || is_new) && !is_apart;
        for at in own.filter(|_| is_open) {
            edits.insert(line.offset(at), "\n");
            splits += 1;
        }
        last_end = line.whole().end;
    }
    if splits > 0 { edits } else { Edits::of(text) }
}

/// Whether a line has the start of another record after its own first.
pub(in crate::text) fn is_run_together(line: &[u8]) -> bool {
    let (mut all, mut later) = (starts(line, true), starts(line, false));
    all.next().is_some_and(|(first, kind)| later.any(|(at, other)| at > first && other == kind))
}

fn is_indent(text: &[u8]) -> bool {
    text.trim_ascii().is_empty()
}

fn is_heading(words: &[u8]) -> bool {
    words.ends_with(b":")
        && !words.contains(&b' ')
        && !words[0].is_ascii_digit()
        && words != b"encoding:"
}

/// Where on a line a record may start. An instruction's text does only at the start of the line
/// if that `counts`, or after the bytes of another.
fn starts(line: &[u8], counts: bool) -> impl Iterator<Item = (usize, Start)> {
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
