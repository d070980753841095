//! Colour, and messages that cannot control the terminal.

use anstyle::{AnsiColor, Style};
use std::env;
use std::fmt;
use std::io::{self, IsTerminal, Write};

/// Whether standard output should be coloured.
pub fn wants_colour() -> bool {
    io::stdout().is_terminal()
        && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && env::var_os("TERM").is_none_or(|name| name != "dumb")
}

// Colours from the terminal's own palette, so that they suit its theme.
pub const PLAIN: Style = Style::new();
pub const BOLD: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const RED: Style = AnsiColor::Red.on_default();
pub const GREEN: Style = AnsiColor::Green.on_default();
pub const YELLOW: Style = AnsiColor::Yellow.on_default();
pub const MAGENTA: Style = AnsiColor::Magenta.on_default();
pub const CYAN: Style = AnsiColor::Cyan.on_default();

/// Wraps what `write` appends to `out` in `style`, if `colour` is wanted.
#[inline(always)]
pub fn paint(style: Style, colour: bool, out: &mut Vec<u8>, write: impl FnOnce(&mut Vec<u8>)) {
    if colour {
        style.write_to(out).expect("a `Vec` takes any bytes");
    }
    write(out);
    if colour {
        style.write_reset_to(out).expect("a `Vec` takes any bytes");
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
