//! Indented text that wraps to fit a terminal.

use crate::terminal::{PLAIN, paint};
use anstyle::Style;
use textwrap::{Options, WordSplitter};

/// Fixed, so that the output is the same in a terminal, a file and a bug report.
const COLUMNS: usize = 100;
const LABEL_COLUMNS: usize = 9;
pub const INDENT: &str = "    ";

pub struct Sheet<'a> {
    out: &'a mut Vec<u8>,
    colour: bool,
}

impl<'a> Sheet<'a> {
    pub fn new(out: &'a mut Vec<u8>, colour: bool) -> Sheet<'a> {
        Sheet { out, colour }
    }

    /// Writes `text` beside its label, or nothing if it is empty.
    pub fn labelled(&mut self, label: &str, style: Style, text: &str) {
        if !text.is_empty() {
            self.hanging(&format!("{INDENT}{label:LABEL_COLUMNS$} "), style, text, PLAIN);
        }
    }

    /// Writes `margin`, and then `text` wrapped in the columns to the right of it.
    pub fn hanging(&mut self, margin: &str, margin_style: Style, text: &str, text_style: Style) {
        // A name such as `real-true16` stays in one piece, so that it can be searched for.
        let options = Options::new(COLUMNS.saturating_sub(margin.len()))
            .word_splitter(WordSplitter::NoHyphenation)
            .break_words(false);
        for (number, line) in textwrap::wrap(text, options).iter().enumerate() {
            match number {
                0 => self.paint(margin, margin_style),
                _ => self.out.resize(self.out.len() + margin.len(), b' '),
            }
            self.paint(line, text_style);
            self.out.push(b'\n');
        }
    }

    /// Leaves one blank line.
    pub fn end_paragraph(&mut self) {
        if !self.out.ends_with(b"\n\n") {
            self.out.push(b'\n');
        }
    }

    fn paint(&mut self, text: &str, style: Style) {
        paint(style, self.colour, self.out, |out| out.extend_from_slice(text.as_bytes()));
    }
}
