//! Says in each row of a table what only its heading, or the order of its rows, tells.

use crate::lines::clean::CleanLines;
use crate::lines::edited_text::Edits;
use crate::lines::token::{Kind, Token, Tokens};
use crate::lines::vocabulary::{self, Sense, is_among};
use std::ops::Range;

/// What marks a number as an address, wherever it stands on its line.
const ADDRESS: &str = "address=";
/// The headings of numbers that are neither code nor its address.
const COUNTS: &str = "size len length cycles latency count hits hitcount line index no";
/// No row has more code than this.
const LONGEST_STEP: u64 = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Address,
    Count,
    Other,
}

pub(super) fn name_cells(text: &str) -> Edits<'_> {
    let edits = by_heading(text);
    if edits.count() > 0 { edits } else { by_last_number(text) }
}

fn by_heading(text: &str) -> Edits<'_> {
    let mut edits = Edits::of(text);
    let mut table: Option<(u8, Vec<Role>)> = None;
    for line in CleanLines::of(text) {
        let row = table.as_ref().map(|(separator, roles)| (cells(&line.bytes, *separator), roles));
        let Some((cells, roles)) = row.filter(|(cells, roles)| cells.len() == roles.len()) else {
            table = heading(&line.bytes).or(table);
            continue;
        };
        for (index, (cell, role)) in cells.into_iter().zip(roles).enumerate() {
            let mut tokens = Tokens::new(&line.bytes, cell).filter(|token| !is_frame(token));
            let (Some(number), None) = (tokens.next().filter(Token::is_number), tokens.next())
            else {
                continue;
            };
            let span = line.offset(number.start)..line.offset(number.end());
            match role {
                // In the first cell, it is where an address is looked for.
                Role::Address if index > 0 => edits.insert(span.start, ADDRESS),
                Role::Count => edits.replace(span, ""),
                _ => {}
            }
        }
    }
    edits
}

/// The separator and the role of each cell, if the line is a row of names.
pub(super) fn heading(line: &[u8]) -> Option<(u8, Vec<Role>)> {
    const LONGEST: usize = 400;
    let line = Some(line).filter(|line| line.len() <= LONGEST)?;
    let separator = *b"|\t,;".iter().find(|separator| line.contains(separator))?;
    let role = |cell: Range<usize>| {
        let mut words = Tokens::new(line, cell).filter(|token| !is_frame(token));
        words.try_fold(Role::Other, |role, word| match vocabulary::sense(word.text) {
            _ if word.text[0].is_ascii_digit() || vocabulary::is_mnemonic(word.text) => None,
            _ if word.text == b"#" || is_among(word.text, COUNTS) => Some(Role::Count),
            _ if is_among(word.text, "offset off") => Some(Role::Address),
            Sense::Address(part) if part.is_whole() => Some(Role::Address),
            _ => Some(role),
        })
    };
    let roles: Vec<Role> = cells(line, separator).into_iter().map(role).collect::<Option<_>>()?;
    roles.iter().any(|&role| role != Role::Other).then_some((separator, roles))
}

pub(super) fn cells(line: &[u8], separator: u8) -> Vec<Range<usize>> {
    let (mut cells, mut start, mut is_quoted) = (Vec::new(), 0, false);
    for (at, &byte) in line.iter().enumerate() {
        is_quoted ^= byte == b'"';
        if byte == separator && !is_quoted && !line[..at].ends_with(b"\\") {
            cells.push(std::mem::replace(&mut start, at + 1)..at);
        }
    }
    cells.push(start..line.len());
    cells.retain(|cell| separator != b'|' || !cell.is_empty());
    cells
}

/// Without a heading, a number at the end of each row is its address if it creeps upward.
fn by_last_number(text: &str) -> Edits<'_> {
    let mut edits = Edits::of(text);
    let last_numbers = || {
        CleanLines::of(text).filter_map(|line| {
            let word_start = line.bytes.iter().rposition(u8::is_ascii_alphanumeric)?;
            let start = 1 + line.bytes[..word_start]
                .iter()
                .rposition(|byte| !byte.is_ascii_alphanumeric())?;
            let number = Tokens::new(&line.bytes, start..line.bytes.len()).next()?;
            let follows_code = line.bytes[..start].iter().any(u8::is_ascii_digit);
            Some((
                line.offset(start),
                number.value(16).filter(|at| follows_code && at % 4 == 0 && number.width > 2)?,
            ))
        })
    };
    let pairs = last_numbers().zip(last_numbers().skip(1));
    let (count, steps) = pairs.fold((0, 0), |(count, steps), ((_, last), (_, next))| {
        let step = next.wrapping_sub(last);
        (count + 1, steps + usize::from((1..=LONGEST_STEP).contains(&step) && step % 4 == 0))
    });
    if steps > 0 && 4 * steps >= 3 * count {
        last_numbers().for_each(|(start, _)| edits.insert(start, ADDRESS));
    }
    edits
}

fn is_frame(token: &Token<'_>) -> bool {
    matches!(token.kind, Kind::Mark(b'"' | b'`' | b'*' | b'\''))
}
