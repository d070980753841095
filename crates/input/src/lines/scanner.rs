//! Walks the lines of a text, and keeps what one line says about the next.

use super::annotation;
use super::clean::CleanLines;
use super::line::{Line, Place};
use super::runs::{self, Aside, Surroundings};
use super::token::{Kind, Tokens};
use super::{gutter, pointer, vocabulary};

/// Of blank lines and a fence.
const LONGEST_ENDING: usize = 16;

#[derive(Clone, Debug)]
pub(crate) struct Scanner<'a> {
    lines: CleanLines<'a>,
    surroundings: Surroundings,
    line: Line<'a>,
}

impl<'a> Scanner<'a> {
    pub fn new(lines: CleanLines<'a>) -> Scanner<'a> {
        let (surroundings, line) = Default::default();
        Scanner { lines, surroundings, line }
    }

    /// The next line. It lends the same one each time, to spare the allocations.
    pub fn next_line(&mut self) -> Option<&Line<'a>> {
        let text = self.lines.next()?;
        let is_lead = |byte: &&u8| b" \t>".contains(byte);
        let start = time_length(&text.bytes).unwrap_or(0);
        let mut body = start + text.bytes[start..].iter().take_while(is_lead).count();
        let mut pointers = text.bytes[..body].iter().filter(|&&byte| byte == b'>').count();
        let arrow = pointer::leading_arrow(&text.bytes[body..]);
        let has_arrow = arrow.is_some() || pointer::has_trailing_mark(&text.bytes[body..]);
        if let Some(length) = arrow {
            body = text.bytes.len() - text.bytes[body + length..].trim_ascii_start().len();
        }
        if let [b'*', b' ' | b'\t', rest @ ..] = text.bytes[body..].trim_ascii_end() {
            body += 2 + rest.len() - rest.trim_ascii_start().len();
            pointers += 1;
        }
        let mut runs = std::mem::take(&mut self.line.runs);
        runs.clear();
        let ordinal = self.line.ordinal + usize::from(body < text.bytes.len());
        let rest = self.lines.text();
        let is_last = rest.len() < LONGEST_ENDING && !rest.contains(char::is_alphanumeric);
        let end = pointer::worded_remark(&text.bytes).unwrap_or(text.bytes.len()).max(body);
        self.line = Line {
            text,
            ordinal,
            body,
            end,
            runs,
            pointers,
            has_arrow,
            is_last,
            ..Line::default()
        };

        let was_in_comment = self.surroundings.in_block_comment;
        if self.line.trimmed().is_empty() {
            self.surroundings.aside.take_if(|aside| *aside == Aside::Dump);
            (self.line.is_comment, self.line.ends_in_comment) = (was_in_comment, was_in_comment);
            return Some(&self.line);
        }
        if !annotation::is_diff_header(&self.line) {
            runs::find(&mut self.line, &mut self.surroundings);
        }
        self.surroundings.has_commented_dump &=
            self.line.is_comment && !self.line.uncommented().is_empty();
        gutter::cut(&mut self.line);
        if self.line.gutter.is_some() {
            self.surroundings.in_block_comment = was_in_comment;
        }
        self.line.ends_in_comment = self.surroundings.in_block_comment;
        if self.line.runs.iter().all(|run| run.column.place == Place::Prose) {
            self.read_heading();
        }
        self.line.is_aside = self.surroundings.aside.is_some();
        Some(&self.line)
    }

    fn read_heading(&mut self) {
        let text = self.line.trimmed();
        if self.line.has_assembly() {
            return;
        }
        if let Some(holds_code) = annotation::section(&self.line) {
            self.surroundings.aside = (!holds_code).then_some(Aside::Section);
        } else if annotation::announces_data(&self.line) {
            self.surroundings.aside.get_or_insert(Aside::Dump);
            self.surroundings.has_commented_dump = self.line.is_comment;
        }

        // A row of names, one of which is the code's, heads a table.
        const FEWEST_HEADERS: usize = 4;
        let cells = text.split(|byte| b" \t,|".contains(byte)).filter(|cell| !cell.is_empty());
        let is_name = |cell: &[u8]| cell[0].is_ascii_alphabetic() && !cell.ends_with(b":");
        let is_code = |cell: &[u8]| {
            cell.contains(&b'_') && vocabulary::sense(cell) == vocabulary::Sense::Code
        };
        if cells.clone().all(is_name)
            && cells.clone().count() >= FEWEST_HEADERS
            && cells.clone().any(is_code)
            && !text.contains(&b'=')
        {
            self.surroundings.headers = cells.map(<[u8]>::to_vec).collect();
        }
    }
}

/// The length of the time that a log puts before every line: `[ 12.345678]`, `2026-01-31T10:00:00Z`.
pub(crate) fn time_length(text: &[u8]) -> Option<usize> {
    const SHORTEST: usize = 8;
    let is_bracketed = text.starts_with(b"[");
    let rest = text[usize::from(is_bracketed)..].trim_ascii_start();
    // Most lines are turned away before they are split into tokens.
    rest.iter().take(SHORTEST).find(|byte| b".:-".contains(byte))?;
    let time = Tokens::new(text, text.len() - rest.len()..text.len()).next()?;
    let is_closed = text[time.end()..].starts_with(b"]");
    (time.kind == Kind::Stamp && time.width >= SHORTEST && is_closed == is_bracketed)
        .then(|| time.end() + usize::from(is_closed))
}
