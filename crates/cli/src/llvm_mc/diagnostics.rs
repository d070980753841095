//! Messages in llvm-mc's form: the place, the source line, and a caret.

use crate::caret::{is_line_break, point_at};
use crate::terminal;

pub struct Diagnostics<'a> {
    name: &'a str,
    text: &'a [u8],
    /// Lines are counted up to here. Reports come in text order, so each byte is counted once.
    counted: usize,
    line: usize,
    line_start: usize,
}

impl<'a> Diagnostics<'a> {
    pub fn new(name: &'a str, text: &'a [u8]) -> Diagnostics<'a> {
        Diagnostics { name, text, counted: 0, line: 1, line_start: 0 }
    }

    /// Reports `message` at byte `place`, which is not before that of the last report.
    pub fn report(&mut self, place: usize, message: &str) {
        for (offset, &byte) in (self.counted..).zip(&self.text[self.counted..place]) {
            self.line += usize::from(byte == b'\n');
            if is_line_break(byte) {
                self.line_start = offset + 1;
            }
        }
        self.counted = place;

        let (name, line, column) = (self.name, self.line, place - self.line_start + 1);
        terminal::say(format_args!("{name}:{line}:{column}: {message}"));
        point_at(self.text, place);
    }
}
