//! Which parts of a text were used.

use std::ops::Range;

/// A part of the text that was used. All the rest was ignored.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Mark {
    /// A range of UTF-8 bytes of the whole text, within one line.
    pub span: Range<usize>,
    /// What it gave.
    pub role: MarkRole,
}

/// What a [`Mark`] gave.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub enum MarkRole {
    /// Bytes, or a count of repeats.
    Code,
    /// The address of a line's code.
    Address,
    /// The CPU or its attributes.
    Target,
}
