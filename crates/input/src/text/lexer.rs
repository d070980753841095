//! Splits text into lines of tokens, and drops separators and comments.

use std::ops::Range;

/// A stretch of text between separators.
#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    /// Its byte offset in the whole text.
    pub(super) start: usize,
    /// What follows `0x`, or all of it.
    pub(super) digits: &'a [u8],
    /// Whether it starts with `0x`.
    pub(super) prefixed: bool,
    /// How many of `digits` are not hex digits.
    pub(super) flaws: usize,
}

impl Token<'_> {
    pub(super) fn span(&self) -> Range<usize> {
        self.start..self.start + 2 * usize::from(self.prefixed) + self.digits.len()
    }
}

/// Iterates over the tokens of the current line. A copy is a bookmark.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lexer<'a> {
    text: &'a str,
    at: usize,
    /// The byte offset of a `/*` that is still open.
    pub(super) open_comment: Option<usize>,
    /// The current line, from 1.
    pub(super) line: usize,
    /// The byte offset at which it starts.
    pub(super) line_start: usize,
}

impl<'a> Lexer<'a> {
    /// Starts at byte `at` of `text`, which begins line number `line`.
    pub(super) fn new(text: &'a str, at: usize, line: usize) -> Lexer<'a> {
        Lexer { text, at, open_comment: None, line, line_start: at }
    }

    pub(super) fn text(&self) -> &'a str {
        self.text
    }

    /// The byte offset of the line break that ends the current line, or of the text's end.
    pub(super) fn line_end(&self) -> usize {
        let rest = &self.text.as_bytes()[self.at..];
        self.at + rest.iter().position(|&byte| is_line_break(byte)).unwrap_or(rest.len())
    }

    /// Moves to the start of the next line, if there is one.
    pub(super) fn next_line(&mut self) -> bool {
        let end = self.line_end();
        self.at = match &self.text.as_bytes()[end..] {
            [] => return false,
            [b'\r', b'\n', ..] => end + 2,
            _ => end + 1,
        };
        self.line += 1;
        self.line_start = self.at;
        true
    }

    fn skip_block_comment(&mut self) {
        let bytes = self.text.as_bytes();
        while bytes.get(self.at).is_some_and(|&byte| !is_line_break(byte)) {
            if bytes[self.at..].starts_with(b"*/") {
                self.at += 2;
                self.open_comment = None;
                return;
            }
            self.at += 1;
        }
    }

    /// What starts at the current place, and its length in bytes.
    #[inline]
    fn peek(&self) -> (Class, usize) {
        let bytes = self.text.as_bytes();
        match bytes.get(self.at).map_or(Class::LineBreak, |&byte| CLASSES[usize::from(byte)]) {
            Class::Slash => match bytes.get(self.at + 1) {
                Some(b'/') => (Class::LineComment, 2),
                Some(b'*') => (Class::Slash, 2),
                _ => (Class::Other, 1),
            },
            Class::NotAscii => {
                let c = self.text[self.at..].chars().next().unwrap_or_default();
                (if is_wide_separator(c) { Class::Separator } else { Class::Other }, c.len_utf8())
            }
            class => (class, 1),
        }
    }

    #[inline]
    fn token(&mut self) -> Token<'a> {
        let (bytes, start) = (self.text.as_bytes(), self.at);
        let prefixed = matches!(bytes[start..], [b'0', b'x' | b'X', ..]);
        self.at += 2 * usize::from(prefixed);
        let (digits_start, mut flaws) = (self.at, 0);
        loop {
            let is_digit = |byte: &&u8| CLASSES[usize::from(**byte)] == Class::Digit;
            self.at += bytes[self.at..].iter().take_while(is_digit).count();
            let (Class::Other, length) = self.peek() else {
                return Token { start, digits: &bytes[digits_start..self.at], prefixed, flaws };
            };
            flaws += length;
            self.at += length;
        }
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Token<'a>;

    #[inline]
    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            if self.open_comment.is_some() {
                self.skip_block_comment();
            }
            match self.peek() {
                (Class::LineBreak | Class::LineComment, _) => return None,
                (Class::Separator, length) => self.at += length,
                (Class::Slash, length) => {
                    self.open_comment = Some(self.at);
                    self.at += length;
                }
                _ => return Some(self.token()),
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    Digit,
    Separator,
    LineBreak,
    LineComment,
    /// In the table, any `/`. From `peek`, the start of a block comment.
    Slash,
    NotAscii,
    Other,
}

static CLASSES: [Class; 256] = {
    let mut classes = [Class::NotAscii; 256];
    let mut byte = 0u8;
    while byte < 0x80 {
        classes[byte as usize] = match byte {
            b'0'..=b'9' | b'a'..=b'f' | b'A'..=b'F' => Class::Digit,
            b' ' | b'\t' | 0x0b | 0x0c | b',' | b'"' | b'\'' | b'`' => Class::Separator,
            b'[' | b']' | b'{' | b'}' | b'(' | b')' => Class::Separator,
            b'\n' | b'\r' => Class::LineBreak,
            b'#' | b';' => Class::LineComment,
            b'/' => Class::Slash,
            _ => Class::Other,
        };
        byte += 1;
    }
    classes
};

fn is_line_break(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}

/// What editors, chat tools and web pages put in place of spaces, commas and quotes, or beside them.
fn is_wide_separator(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}')
        || matches!(c, '‘' | '’' | '“' | '”' | '，')
}
