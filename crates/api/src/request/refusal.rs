//! Why a request has no answer.

use gfxlens_exec::BadSetting;
use gfxlens_input::{Input, Severity};
use std::fmt;

/// So many of a text's errors are spelled out.
const MOST_ERRORS: usize = 10;

/// Why a request has no answer. It displays as a message that names the cause and the place.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Refusal {
    /// With a line for each fault.
    pub message: String,
    /// The line and the column of the first fault in a text, from 1.
    pub place: Option<(usize, usize)>,
}

impl Refusal {
    pub(super) fn new(message: impl ToString) -> Refusal {
        Refusal { message: message.to_string(), place: None }
    }

    /// The refusal for an input's errors, if it has any.
    pub(super) fn of_errors(input: &Input) -> Option<Refusal> {
        let first = input.first_error()?;
        let mut errors = input.notices().iter().filter(|each| each.severity() == Severity::Error);
        let mut lines: Vec<_> =
            errors.by_ref().take(MOST_ERRORS).map(ToString::to_string).collect();
        lines.extend(errors.next().map(|_| "There are more errors.".into()));
        let place = (first.line() > 0).then(|| (first.line(), first.column()));
        Some(Refusal { message: lines.join("\n"), place })
    }
}

impl From<crate::Error> for Refusal {
    fn from(error: crate::Error) -> Refusal {
        Refusal::new(error)
    }
}

impl From<gfxlens_input::Error> for Refusal {
    fn from(error: gfxlens_input::Error) -> Refusal {
        Refusal::new(error)
    }
}

impl From<BadSetting> for Refusal {
    fn from(error: BadSetting) -> Refusal {
        Refusal::new(format!("in the setting {}: {error}", error.setting()))
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Refusal {}
