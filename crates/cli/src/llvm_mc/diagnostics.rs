//! Messages in llvm-mc's form: the place, the source line, and a caret.

use crate::terminal::{self, escaped};

const TAB_COLUMNS: usize = 8;
/// How much of a line is echoed on each side of the caret. A whole dump can be one line.
const ECHO_BYTES: usize = 500;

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

        let mut echo = String::new();
        append_visibly(
            &self.text[self.line_start.max(place.saturating_sub(ECHO_BYTES))..place],
            &mut echo,
        );
        let caret = echo.chars().count();
        let rest = self.text[place..].iter().take(ECHO_BYTES);
        let length = rest.take_while(|&&byte| !is_line_break(byte)).count();
        append_visibly(&self.text[place..place + length], &mut echo);

        let (name, line, column) = (self.name, self.line, place - self.line_start + 1);
        terminal::say(format_args!("{name}:{line}:{column}: {message}"));
        terminal::say(format_args!("{echo}"));
        terminal::say(format_args!("{:caret$}^", ""));
    }
}

fn is_line_break(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}

/// Appends text as it will look, so that the caret can be put under it.
fn append_visibly(bytes: &[u8], echo: &mut String) {
    for (index, piece) in String::from_utf8_lossy(bytes).split('\t').enumerate() {
        if index > 0 {
            echo.extend(std::iter::repeat_n(' ', TAB_COLUMNS - echo.chars().count() % TAB_COLUMNS));
        }
        echo.push_str(&escaped(piece));
    }
}
