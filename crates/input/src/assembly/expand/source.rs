//! Where lines come from: a text, or the stored body of a macro or a repeat.

use super::files::File;
use super::macros::Bindings;
use crate::assembly::line::{Call, Line};
use crate::assembly::syntax::{Piece, Uncommenter};
use crate::lines::clean::CleanLine;
use crate::lines::clean::CleanLines;
use std::rc::Rc;

/// Lines without their comments.
pub(super) struct Body {
    text: String,
    /// Where each is written.
    numbers: Vec<u32>,
    file: Option<Rc<File>>,
}

impl Body {
    pub fn in_file(file: Option<&Rc<File>>) -> Body {
        Body { text: String::new(), numbers: Vec::new(), file: file.cloned() }
    }

    /// The indentation stays, since metadata is YAML.
    pub fn push(&mut self, line: &Line<'_>) {
        self.text.extend(std::iter::repeat_n(' ', line.code.start));
        self.text.extend([line.code.text, "\n"]);
        self.numbers.push(line.number as u32);
    }

    pub fn line_count(&self) -> usize {
        self.numbers.len()
    }

    pub fn size(&self) -> usize {
        self.text.len()
    }
}

pub(super) struct Source<'s> {
    lines: Lines<'s>,
    /// The included file in which they are written.
    pub file: Option<&'s Rc<File>>,
}

enum Lines<'s> {
    Text { lines: CleanLines<'s>, uncommenter: Uncommenter, comment_opening: CleanLine<'s> },
    Body { text: &'s str, numbers: &'s [u32], bindings: &'s Bindings<'s> },
}

/// A line, apart from its code.
#[derive(Clone)]
pub(super) struct Fetched<'s> {
    /// Of a body's line, it has only the number.
    written: CleanLine<'s>,
    file: Option<&'s str>,
    /// The offset of the code in the line.
    start: usize,
    /// The work that it took, in bytes.
    pub size: usize,
}

impl Fetched<'_> {
    pub fn line<'a>(&'a self, code: &'a str, call: Option<&'a Call<'a>>) -> Line<'a> {
        Line {
            outer: call.map_or(&self.written, |call| call.line.outer),
            code: Piece { text: code, start: self.start }.after(0),
            number: self.written.number,
            file: self.file,
            call,
        }
    }

    pub fn is_preprocessor_endif(&self) -> bool {
        self.written.bytes.trim_ascii_start().starts_with(b"#endif")
    }
}

impl<'s> Source<'s> {
    pub fn of_text(lines: CleanLines<'s>, file: Option<&'s Rc<File>>) -> Source<'s> {
        let (uncommenter, comment_opening) = Default::default();
        Source { lines: Lines::Text { lines, uncommenter, comment_opening }, file }
    }

    pub fn of_body(body: &'s Body, bindings: &'s Bindings<'s>) -> Source<'s> {
        let lines = Lines::Body { text: &body.text, numbers: &body.numbers, bindings };
        Source { lines, file: body.file.as_ref() }
    }

    /// Puts the next line's code into `code`. Substitution gives up soon after `room` bytes.
    pub fn next_line(&mut self, code: &mut String, room: usize) -> Option<Fetched<'s>> {
        code.clear();
        let (written, start, size) = match &mut self.lines {
            Lines::Text { lines, uncommenter, comment_opening } => {
                let (line, was_in_comment) = (lines.next()?, uncommenter.is_in_comment);
                let Piece { text, start } = uncommenter.code_of(&line);
                code.push_str(text);
                if uncommenter.is_in_comment && !was_in_comment {
                    *comment_opening = line.clone();
                }
                let size = line.bytes.len() + 1;
                (line, start, size)
            }
            Lines::Body { text, numbers, bindings } => {
                let (line, rest) = text.split_once('\n')?;
                *text = rest;
                bindings.substitute(line, code, room);
                let mut written = CleanLine::default();
                written.number = *numbers.split_off_first()? as usize;
                (written, 0, line.len().max(code.len()) + 1)
            }
        };
        Some(Fetched { written, file: self.file_name(), start, size })
    }

    pub fn is_in_comment(&self) -> bool {
        matches!(&self.lines, Lines::Text { uncommenter, .. } if uncommenter.is_in_comment)
    }

    /// Closes a comment that is open, and gives the line on which it starts.
    pub fn close_comment(&mut self) -> Option<Fetched<'s>> {
        let Lines::Text { uncommenter, comment_opening, .. } = &mut self.lines else { return None };
        std::mem::take(&mut uncommenter.is_in_comment).then_some(())?;
        let written = std::mem::take(comment_opening);
        Some(Fetched { written, file: self.file_name(), start: 0, size: 0 })
    }

    fn file_name(&self) -> Option<&'s str> {
        self.file.map(|file| file.name.as_str())
    }
}
