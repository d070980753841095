//! Joins the lines that a terminal, an editor or a mail program broke at some width.

use crate::lines::clean::CleanLines;
use crate::lines::edited_text::Edits;
use crate::lines::token::{Kind, Token, Tokens};
use crate::lines::vocabulary::{self, Sense};

const NARROWEST: usize = 16;
/// To tell a width from those of lines that were not wrapped.
const FEWEST_FULL_LINES: usize = 3;
const TAB_STOP: usize = 8;

/// A way in which lines may have been broken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Wrapping {
    breaks: Breaks,
    width: usize,
    /// How many columns there are from one tab stop to the next.
    tab: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Breaks {
    /// At the last column. A line that only happens to end there is known by what follows it.
    AtColumn,
    /// The same, where no line only happens to end there.
    AtEveryFullLine,
    BetweenWords,
}

impl Wrapping {
    pub fn possible(text: &str) -> Vec<Wrapping> {
        let lines = || CleanLines::of(text);
        // Whoever writes macros has the file, and any word can start one of its lines.
        if lines().any(|line| vocabulary::starts_program(line.bytes.trim_ascii_start())) {
            return Vec::new();
        }
        let mut found = Vec::new();
        for &tab in &[TAB_STOP, 1][..1 + usize::from(text.contains('\t'))] {
            // The words around a paste are often not wrapped with it.
            let code = lines().filter(|line| may_be_code(&line.bytes));
            let mut widths: Vec<usize> = code.map(|line| width_of(&line.bytes, tab)).collect();
            widths.retain(|&width| width >= NARROWEST);
            widths.sort_unstable();
            let Some(&widest) = widths.last() else { continue };
            let commonest = widths.chunk_by(|a, b| a == b).max_by_key(|same| same.len());
            let commonest = commonest
                .filter(|same| same.len() >= FEWEST_FULL_LINES)
                .map(|same| same[0])
                .filter(|&width| width != widest);
            let [at_column, at_every, between_words] =
                [Breaks::AtColumn, Breaks::AtEveryFullLine, Breaks::BetweenWords]
                    .map(|breaks| Wrapping { breaks, width: widest, tab });
            // The lines of a dump are all full, and all start anew.
            let is_chance = 2 * at_every.undo(text).count() <= 3 * at_column.undo(text).count();
            found.extend(
                [at_column, between_words].into_iter().chain(is_chance.then_some(at_every)),
            );
            found.extend(commonest.map(|width| Wrapping { breaks: Breaks::AtColumn, width, tab }));
        }
        found
    }

    pub fn undo(self, text: &str) -> Edits<'_> {
        let mut edits = Edits::of(text);
        let mut lines = CleanLines::of(text);
        let Some(mut last) = lines.next() else { return edits };
        // The first of the lines that are being joined, and the last such that had an instruction.
        let mut heads = [last.clone(), last.clone()];
        for line in lines {
            let is_new = || heads.iter().any(|head| starts_anew(&head.bytes, &line.bytes));
            match self.joint(&last.bytes, &line.bytes, is_new) {
                Some(joint) => edits.replace(last.whole().end..line.whole().start, joint),
                None if has_mnemonic(&line.bytes) || !has_mnemonic(&heads[1].bytes) => {
                    heads.fill(line.clone())
                }
                None => heads[0] = line.clone(),
            }
            last = line;
        }
        edits
    }

    /// What stood between `last` and `next`, if they were one line. `is_new` tells whether `next` starts as lines do.
    fn joint(self, last: &[u8], next: &[u8], is_new: impl Fn() -> bool) -> Option<&'static str> {
        let (width, words) = (width_of(last, self.tab), next.trim_ascii());
        let is_full =
            width == self.width && (!words.is_empty() || width_of(next, self.tab) == width);
        if is_full && self.breaks == Breaks::AtEveryFullLine {
            return Some("");
        }
        if last.trim_ascii().is_empty() && !is_full || is_new() {
            return None;
        }
        let first_word = words.split(u8::is_ascii_whitespace).next().unwrap_or_default();
        let is_one_word = !last.trim_ascii_start().contains(&b' ');
        let had_no_room = match self.breaks {
            _ if is_full && self.breaks == Breaks::AtColumn => return Some(""),
            // A heading may be as wide as any line.
            _ if !last.iter().any(u8::is_ascii_digit)
                && !has_mnemonic(last)
                && has_mnemonic(next) =>
            {
                false
            }
            _ if is_full && is_one_word => return Some(""),
            // An instruction never ends in a comma.
            Breaks::BetweenWords if last.trim_ascii_end().ends_with(b",") && has_mnemonic(last) => {
                !has_mnemonic(next)
            }
            // Some tools break a line early, to even out a paragraph.
            Breaks::BetweenWords if has_mnemonic(last) && starts_as_operand(words) => true,
            Breaks::BetweenWords => {
                width <= self.width && width + 1 + first_word.len() > self.width
            }
            // The space at its end may have been trimmed.
            _ => width + 1 == self.width,
        };
        let space = if last.ends_with(b" ") { "" } else { " " };
        (!words.is_empty() && (had_no_room || is_comment_column(last, words))).then_some(space)
    }
}

fn width_of(line: &[u8], tab: usize) -> usize {
    line.iter().fold(0, |width, &byte| width + if byte == b'\t' { tab - width % tab } else { 1 })
}

fn tokens(line: &[u8]) -> Tokens<'_> {
    Tokens::new(line, 0..line.len())
}

fn has_mnemonic(line: &[u8]) -> bool {
    line.contains(&b'_') && tokens(line).any(|token| vocabulary::is_mnemonic(token.text))
}

/// Whether it starts as only the rest of an instruction does: `offset:16`, `vmcnt(0)` or `| instskip(NEXT)`.
fn starts_as_operand(words: &[u8]) -> bool {
    let words = words.strip_prefix(b"| ").unwrap_or(words);
    let is_of_name = |byte: &&u8| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_');
    let (name, rest) = words.split_at(words.iter().take_while(is_of_name).count());
    name.iter().any(|byte| !byte.is_ascii_hexdigit())
        && matches!(rest, [b':' | b'(', b'0'..=b'9' | b'A'..=b'Z' | b'[' | b'-', ..])
}

fn may_be_code(line: &[u8]) -> bool {
    let digits = line.iter().filter(|byte| byte.is_ascii_digit()).count();
    8 * digits >= line.trim_ascii().len() || !line.contains(&b' ') || has_mnemonic(line)
}

/// Whether `next` has the numbers that belong beside `last`. Breaking in the padding between
/// the two leaves a line of any width.
fn is_comment_column(last: &[u8], next: &[u8]) -> bool {
    let is_comment = |token: Token<'_>| token.kind == Kind::LineComment;
    tokens(next).next().is_some_and(is_comment)
        && tokens(next).nth(1).is_none_or(|token| {
            token.is_number() && token.width >= 8 || vocabulary::sense(token.text) == Sense::Code
        })
        && has_mnemonic(last)
        && !tokens(last).any(is_comment)
}

/// Whether `next` starts as a line does, and not as the rest of one that started with `head`.
fn starts_anew(head: &[u8], next: &[u8]) -> bool {
    /// Shorter numbers are alike by chance.
    const TELLING_WIDTH: usize = 4;
    let (Some(old), Some(new)) = (first_token(head), first_token(next)) else {
        return next.trim_ascii() == b"*";
    };
    // The rows of a table have their instructions in one column, after a first cell of any width.
    let column = |line| {
        tokens(line).find(|token| vocabulary::is_mnemonic(token.text)).map(|token| token.start)
    };
    if old.is_number() && new.is_number() && column(head).is_some() && column(head) == column(next)
    {
        return true;
    }
    let (old_rest, new_rest) = (&head[old.end()..], &next[new.end()..]);
    let is_alike = match (old.kind, new.kind) {
        _ if vocabulary::is_mnemonic(old.text) => {
            vocabulary::is_mnemonic(new.text) && !next[..new.start].ends_with(b"\"")
        }
        (Kind::Number, Kind::Number) => {
            let is_telling = !old_rest.is_empty() && old.text.len() >= TELLING_WIDTH;
            let is_aligned = old.start > 1 && old.end() == new.end();
            let ends_alike = new_rest.is_empty() || old_rest.first() == new_rest.first();
            ends_alike && (is_aligned || is_telling && old.text.len() == new.text.len())
        }
        (Kind::Stamp, Kind::Stamp) => old.width == new.width,
        _ => {
            let starts_with_number =
                |rest| first_token(rest).is_some_and(|token| token.is_number());
            old.text == new.text
                && old.start == new.start
                && starts_with_number(old_rest) == starts_with_number(new_rest)
        }
    };
    let is_label = new_rest.trim_ascii() == b":"
        && new.kind == Kind::Word
        && vocabulary::sense(new.text) == Sense::Unknown;
    let is_directive = matches!(new.text, [b'.', b'a'..=b'z', b'a'..=b'z', b'a'..=b'z', ..]);
    let is_symbol = new.width >= 8 && new_rest.starts_with(b" <") && new_rest.ends_with(b">:");
    is_alike
        || is_label
        || is_directive
        || is_symbol
        || matches!(new.text, b"`" | b"^")
            && !new_rest.first().is_some_and(u8::is_ascii_alphanumeric)
}

/// The first after any pointer.
fn first_token(line: &[u8]) -> Option<Token<'_>> {
    tokens(line).find(|token| !matches!(token.kind, Kind::Mark(b'=' | b'>' | b'*' | b'+' | b'-')))
}
