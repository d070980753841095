//! What is wrong with some text, and how near it came to being right.

use alloc::string::String;
use core::fmt;
use core::ops::Range;

/// Why some text does not assemble. It displays as its message.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake {
    /// The bytes of the text that are at fault. Empty where something is missing.
    pub span: Range<usize>,
    /// What is wrong, and what would work.
    pub message: String,
    /// Of the mistakes that several forms find, the user hears of the one that came nearest.
    pub(crate) nearness: Nearness,
    pub(crate) cause: Cause,
}

/// The kinds of mistake that are treated apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    /// Text is left over after the last operand.
    Surplus,
    /// A modifier that has no default is left out. The sizes of operands may depend on it.
    NoDefault,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Nearness {
    /// A modifier rules the form out, so its other faults say nothing.
    OtherForm,
    /// The text has another shape than the form.
    Shape,
    /// It has the right sort of thing there, with a wrong value.
    Value,
    /// Every operand is right, and they break a rule together.
    Rule,
}

impl Mistake {
    pub(crate) fn new(span: Range<usize>, message: impl Into<String>) -> Mistake {
        Mistake { span, message: message.into(), nearness: Nearness::Shape, cause: Cause::Other }
    }

    pub(crate) fn caused_by(self, cause: Cause) -> Mistake {
        Mistake { cause, ..self }
    }

    /// Says that the text has the right sort of thing here.
    pub(crate) fn about_value(self) -> Mistake {
        Mistake { nearness: Nearness::Value, ..self }
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl core::error::Error for Mistake {}
