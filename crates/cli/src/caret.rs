//! Shows a line of the input on standard error, with a caret under one place in it.

use crate::terminal::{self, escaped};

const TAB_COLUMNS: usize = 8;
/// How much of a line is echoed on each side of the caret. A whole dump can be one line.
const ECHO_BYTES: usize = 500;

/// `place` is an offset in `text`.
pub fn point_at(text: &[u8], place: usize) {
    let (before, after) = text.split_at(place);
    let in_line = |byte: &&u8| !is_line_break(**byte);
    let lead = before.iter().rev().take(ECHO_BYTES).take_while(in_line).count();
    let before = &before[place - lead..];
    let mut echo = String::new();
    append_visibly(before.strip_prefix("\u{feff}".as_bytes()).unwrap_or(before), &mut echo);
    let caret = echo.chars().count();
    let length = after.iter().take(ECHO_BYTES).take_while(in_line).count();
    append_visibly(&after[..length], &mut echo);
    terminal::say(format_args!("{echo}"));
    terminal::say(format_args!("{:caret$}^", ""));
}

pub fn is_line_break(byte: u8) -> bool {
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
