//! A line that is being assembled, and the way back from it to the user's text.

use super::syntax::{Piece, STRANGE};
use crate::lines::clean::CleanLine;
use crate::lines::notices::notice;
use crate::{Notice, Severity};
use std::fmt::Write;
use std::ops::Range;

/// How much of an expanded line a message shows, and how many of the calls that led to it.
const MOST_QUOTED: usize = 100;
const MOST_CALLS: usize = 4;

pub(super) struct Line<'a> {
    /// The line of the user's text: this one, or that of the outermost call.
    pub outer: &'a CleanLine<'a>,
    /// Without comments, and with any arguments in place.
    pub code: Piece<'a>,
    /// Where it is written, in the included file that has this name or else in the user's text.
    pub number: usize,
    pub file: Option<&'a str>,
    /// The macro's call, the repeat or the inclusion that gave it.
    pub call: Option<&'a Call<'a>>,
}

pub(super) struct Call<'a> {
    pub line: &'a Line<'a>,
    pub span: Range<usize>,
}

impl<'a> Line<'a> {
    /// Where a part of it is in the user's text, if it stands there just so.
    pub fn span_in_text(&self, span: Range<usize>) -> Option<Range<usize>> {
        self.call.is_none().then(|| self.outer.span(span))
    }

    /// A part of it, with any characters that are not ASCII if the user's text has it.
    pub fn spelled(&self, piece: Piece<'a>) -> &'a str {
        let is_own = self.call.is_none() && !piece.text.is_empty();
        if is_own { self.outer.original(piece.span()) } else { piece.text }
    }

    /// All of it but the white space in front.
    pub fn whole(&self) -> Range<usize> {
        let bytes = &self.outer.bytes;
        match self.call {
            Some(_) => self.code.span(),
            None => bytes.len() - bytes.trim_ascii_start().len()..bytes.len(),
        }
    }

    /// A notice about `span`. Within an expansion it points at the outermost call, and tells the rest.
    pub fn notice(
        &self,
        severity: Severity,
        span: Range<usize>,
        address: u64,
        message: &str,
    ) -> Notice {
        let mut message = String::from(message);
        let calls = || std::iter::successors(self.call, |call| call.line.call);
        let outer_span = calls().last().map_or(span.clone(), |call| call.span.clone());
        if self.call.is_some() {
            message += " (";
            let start = self.code.start;
            let part = self
                .code
                .text
                .get(span.start.saturating_sub(start)..span.end.saturating_sub(start));
            if let Some(part) = part.filter(|part| !part.is_empty() && *part != self.code.text) {
                _ = write!(message, "at \"{}\" ", shortened(part));
            }
            if !self.code.text.is_empty() {
                _ = write!(message, "in \"{}\" ", shortened(self.code.text));
            }
            _ = write!(message, "on {}, reached", self.place());
            let last = calls().count() - 1;
            for (index, call) in calls().enumerate() {
                if index < MOST_CALLS - 1 || index == last {
                    _ = write!(
                        message,
                        "{} from {}",
                        if index > 0 { "," } else { "" },
                        call.line.place()
                    );
                }
            }
            message += ")";
        }
        let message =
            message.replace('\t', " ").replace(|c: char| c == STRANGE || c.is_control(), "?");
        notice(severity, self.outer, outer_span, address, format_args!("{message}"))
    }

    fn place(&self) -> String {
        match self.file {
            Some(file) => format!("line {} of {}", self.number, shortened(file)),
            None => format!("line {}", self.number),
        }
    }
}

fn shortened(text: &str) -> String {
    let end = text.floor_char_boundary(MOST_QUOTED);
    [&text[..end], if end < text.len() { "…" } else { "" }].concat()
}
