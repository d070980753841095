//! Colour, and messages that cannot control the terminal.

use std::env;
use std::fmt;
use std::io::{self, IsTerminal, Write};

/// Whether standard output should be coloured.
pub fn wants_colour() -> bool {
    io::stdout().is_terminal()
        && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && env::var_os("TERM").is_none_or(|name| name != "dumb")
}

/// Colours from the terminal's own palette, so that they suit its theme.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    Plain,
    Bold,
    Faint,
    Red,
    Green,
    Yellow,
    Magenta,
    Cyan,
}

impl Colour {
    /// Wraps what `write` appends to `out` in this colour.
    #[inline]
    pub fn paint(self, out: &mut Vec<u8>, write: impl FnOnce(&mut Vec<u8>)) {
        self.start(out);
        write(out);
        self.end(out);
    }

    #[inline]
    pub fn start(self, out: &mut Vec<u8>) {
        let start: &[u8] = match self {
            Colour::Plain => return,
            Colour::Bold => b"\x1b[1m",
            Colour::Faint => b"\x1b[2m",
            Colour::Red => b"\x1b[31m",
            Colour::Green => b"\x1b[32m",
            Colour::Yellow => b"\x1b[33m",
            Colour::Magenta => b"\x1b[35m",
            Colour::Cyan => b"\x1b[36m",
        };
        out.extend_from_slice(start);
    }

    #[inline]
    pub fn end(self, out: &mut Vec<u8>) {
        if self != Colour::Plain {
            out.extend_from_slice(b"\x1b[0m");
        }
    }

    /// This colour if `enabled`, and otherwise none.
    #[inline]
    pub fn when(self, enabled: bool) -> Colour {
        if enabled { self } else { Colour::Plain }
    }
}

/// Writes one line to standard error. Every message goes through here, since most quote the user.
pub fn say(message: fmt::Arguments<'_>) {
    let line = escaped(&message.to_string()) + "\n";
    let _progress = crate::progress::hide();
    // There is nowhere left to report a failure of standard error.
    let _ = io::stderr().write_all(line.as_bytes());
}

/// Spells out the characters that a terminal would act on instead of showing.
pub fn escaped(text: &str) -> String {
    let mut safe = String::with_capacity(text.len() + 1);
    for c in text.chars() {
        if is_acted_on(c) {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe
}

/// Whether it is a control character, or one that breaks a line or sets the direction of text.
pub fn is_acted_on(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
