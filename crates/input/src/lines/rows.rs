//! Counts the lines that hold an instruction, by what stands before it on the line.

use super::annotation::check_prefix;
use super::line::Line;
use super::notices::notice;
use super::statement::Statement;
use super::token::Kind;
use super::vocabulary::{is_known_mnemonic, starts_program};
use crate::{Notice, Severity};

/// Enough to tell whether some bytes are these instructions.
const MOST_MNEMONICS: usize = 32;
const MOST_FRAMES: usize = 16;

/// What stands before an instruction.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Frame {
    /// Nothing, or labels.
    None,
    /// A test's `; CHECK:`.
    Check,
    /// Whatever a tool puts there, as the shape that all its lines share.
    Shape(Vec<u8>),
}

impl Frame {
    /// `None` if the instruction is only spoken of, in a comment or a sentence.
    pub fn of(line: &Line<'_>, statement: &Statement) -> Option<Frame> {
        if line.is_comment {
            return check_prefix(line).map(|_| Frame::Check);
        }
        if is_sentence(&line.text.bytes[statement.mnemonic.end..statement.span.end]) {
            return None;
        }
        let (mut shape, mut are_labels, mut last) = (Vec::new(), true, None);
        for (index, token) in line.tokens(line.body..statement.span.start).enumerate() {
            // Only an address starts with a digit and is long.
            let is_name = match token.kind {
                Kind::Number => !token.text[0].is_ascii_digit() || token.text.len() < 3,
                kind => kind == Kind::Word,
            };
            are_labels &= if index % 2 == 0 { is_name } else { token.text == b":" };
            match token.kind {
                Kind::LineComment if !matches!(line.trimmed(), [b'+' | b'-', ..]) => return None,
                Kind::Mark(mark) if b":,|".contains(&mark) => shape.push(mark),
                Kind::Word | Kind::Number | Kind::Stamp if shape.last() != Some(&b'w') => {
                    shape.push(b'w')
                }
                _ => {}
            }
            last = Some(token);
        }
        let Some(last) = last.filter(|last| !are_labels || last.text != b":") else {
            return Some(Frame::None);
        };
        let follows_word = last.kind == Kind::Word
            && last.end() + 1 == statement.span.start
            && line.text.bytes[last.end()] == b' '
            && last.text.iter().all(u8::is_ascii_alphabetic)
            && last.text.iter().any(u8::is_ascii_lowercase);
        (!follows_word).then_some(Frame::Shape(shape))
    }
}

/// Whether what follows a mnemonic is several plain words, and ends as a sentence does.
pub(crate) fn is_sentence(text: &[u8]) -> bool {
    let [words @ .., b'.' | b'?' | b'!' | b':'] = text.trim_ascii() else { return false };
    words.iter().filter(|&&byte| byte == b' ').count() >= 2
        && words.iter().all(|byte| byte.is_ascii_alphabetic() || b" ,".contains(byte))
}

#[derive(Debug, Default)]
pub(crate) struct Rows {
    plain: usize,
    checks: usize,
    /// How many of all those are in a section that is not code.
    pub aside: usize,
    frames: Vec<(Vec<u8>, usize)>,
    /// Those of the first rows that some CPU has.
    pub mnemonics: Vec<Vec<u8>>,
    /// The warning for when the first of those is not read.
    pub first: Option<Notice>,
    /// Whether it has directives that only an assembler can follow.
    pub is_program: bool,
}

impl Rows {
    /// Gives the line's instruction and its frame, if it counts.
    pub fn add(&mut self, line: &Line<'_>) -> Option<(Statement, Frame)> {
        self.is_program |= starts_program(line.trimmed()) || line.has_expression;
        let statement = line.statement()?;
        let frame = Frame::of(line, &statement)?;
        let mnemonic = &line.text.bytes[statement.mnemonic.clone()];
        // Among other words, only a mnemonic that exists is worth taking for one.
        if frame != Frame::None || self.mnemonics.len() < MOST_MNEMONICS {
            match is_known_mnemonic(mnemonic) {
                true if self.mnemonics.len() < MOST_MNEMONICS => {
                    self.mnemonics.push(mnemonic.into());
                    let message = format_args!(
                        "this looks like code too, but the numbers were read; paste it alone to decode it"
                    );
                    self.first.get_or_insert_with(|| {
                        notice(Severity::Warning, &line.text, statement.span.clone(), 0, message)
                    });
                }
                false if frame != Frame::None => return None,
                _ => {}
            }
        }
        self.aside += usize::from(line.is_aside);
        match &frame {
            Frame::None => self.plain += 1,
            Frame::Check => self.checks += 1,
            Frame::Shape(shape) => match self.frames.iter().position(|known| known.0 == *shape) {
                Some(known) => self.frames[known].1 += 1,
                None if self.frames.len() < MOST_FRAMES => self.frames.push((shape.clone(), 1)),
                None => {}
            },
        }
        Some((statement, frame))
    }

    /// The frame of the text's code, and how many rows have it. A test's source comes before its checks.
    pub fn main(&self) -> (Frame, usize) {
        let commonest = self.frames.iter().rev().max_by_key(|known| known.1);
        let (shape, framed) = commonest.cloned().unwrap_or_default();
        if self.plain == 0 && self.checks > framed {
            (Frame::Check, self.checks)
        } else if framed > self.plain && !self.is_program {
            (Frame::Shape(shape), framed)
        } else {
            (Frame::None, self.plain)
        }
    }
}
