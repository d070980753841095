//! Gathers notices into a capped list.

use super::clean::CleanLine;
use crate::{Notice, Severity};
use std::fmt;
use std::ops::Range;

const MAX_NOTICES: usize = 100;

/// A notice about `span` of a line, when the code had reached `address`.
pub(crate) fn notice(
    severity: Severity,
    line: &CleanLine<'_>,
    span: Range<usize>,
    address: u64,
    message: fmt::Arguments<'_>,
) -> Notice {
    let ((number, column), message) = (line.place(span.start), message.to_string());
    Notice { severity, line: number, column, span: line.span(span), message, address }
}

#[derive(Default)]
pub(crate) struct Notices {
    list: Vec<Notice>,
    /// How many were not kept. The first of them is kept in the list to stand for all.
    left_out: usize,
    /// Those about the text as a whole, which are listed however full the list is.
    pub general: Vec<Notice>,
}

impl Notices {
    /// Adds a notice, which is not even built once the list is full.
    pub fn add(&mut self, severity: Severity, build: impl FnOnce() -> Notice) {
        self.left_out += usize::from(self.list.len() >= MAX_NOTICES);
        match self.list.get_mut(MAX_NOTICES) {
            Some(summary) if severity == Severity::Error => summary.severity = severity,
            Some(_) => {}
            None => self.list.push(build()),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.list.is_empty() && self.general.is_empty()
    }

    pub fn finish(mut self) -> Vec<Notice> {
        if let Some(summary) = self.list.get_mut(MAX_NOTICES).filter(|_| self.left_out > 1) {
            summary.message =
                format!("{} more problems from here on are not listed", self.left_out);
        }
        self.list.append(&mut self.general);
        self.list.sort_by_key(|notice| notice.span.start);
        self.list
    }
}
