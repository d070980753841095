//! Messages that point at a place in the text.

use std::fmt;
use std::ops::Range;

/// How much a [`Notice`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub enum Severity {
    /// The code was read, on an assumption that the user should check.
    Warning,
    /// Text that may be code was not understood, and was left out.
    Error,
}

/// A message about a place in the text. It displays as `line 2, column 7: message`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Notice {
    pub(crate) severity: Severity,
    pub(crate) line: usize,
    pub(crate) column: usize,
    pub(crate) span: Range<usize>,
    pub(crate) message: String,
    /// The address that the code had reached, which orders notices among instructions.
    pub(crate) address: u64,
}

impl Notice {
    /// How much it matters.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// The line, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The column in characters, from 1.
    pub fn column(&self) -> usize {
        self.column
    }

    /// The place as a range of UTF-8 bytes of the whole text.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// What is wrong and what was done about it. It holds no control characters.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line, self.column, self.message)
    }
}

/// Displays the user's text in quotes, cut short, with whatever does not print escaped.
pub(crate) struct Quoted<'a>(pub(crate) &'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MAX_CHARS: usize = 32;
        let mut chars = self.0.chars();
        f.write_str("\"")?;
        for c in chars.by_ref().take(MAX_CHARS) {
            if c.is_ascii_graphic() {
                write!(f, "{c}")?;
            } else {
                write!(f, "{}", c.escape_debug())?;
            }
        }
        f.write_str(if chars.next().is_some() { "…\"" } else { "\"" })
    }
}
