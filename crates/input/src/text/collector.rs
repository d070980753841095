//! Gathers bytes into regions, and notices into a capped list.

use super::lexer::Lexer;
use crate::{Notice, Region, Severity};
use std::fmt;
use std::ops::Range;

const MAX_NOTICES: usize = 100;
/// Each gap costs a region, and text with this many is in some layout that is not understood.
pub(super) const MAX_GAPS: usize = 10_000;

/// The region that is being filled.
#[derive(Default)]
pub(super) struct Open {
    address: u64,
    pub(super) bytes: Vec<u8>,
    pub(super) lines: crate::line_map::LineMap,
}

impl Open {
    pub(super) fn end(&self) -> u64 {
        self.address + self.bytes.len() as u64
    }
}

/// The code read so far.
#[derive(Default)]
pub(super) struct Code {
    finished: Vec<Region>,
    pub(super) current: Open,
    pub(super) gaps: usize,
}

impl Code {
    pub(super) fn is_empty(&self) -> bool {
        self.finished.is_empty() && self.current.bytes.is_empty()
    }

    /// Whether the current region is the end of a dword whose start was lost.
    pub(super) fn is_in_fragment(&self) -> bool {
        !self.current.address.is_multiple_of(4)
    }

    pub(super) fn push(&mut self, bytes: &[u8], line: usize) {
        for &byte in bytes {
            self.current.lines.mark(self.current.bytes.len(), line);
            self.current.bytes.push(byte);
            // A fragment is a region of its own, so that decoding resumes on a dword boundary.
            if self.is_in_fragment() && self.current.end().is_multiple_of(4) {
                self.start_region(self.current.end());
            }
        }
    }

    /// Leaves `size` bytes unknown, so that what follows keeps its address and alignment.
    pub(super) fn leave_gap(&mut self, size: usize) {
        if size > 0 {
            self.gaps += 1;
            self.start_region(self.current.end() + size as u64);
        }
    }

    fn start_region(&mut self, address: u64) {
        let region = std::mem::replace(&mut self.current, Open { address, ..Open::default() });
        if !region.bytes.is_empty() {
            self.finished
                .push(Region { lines: region.lines, ..Region::new(region.address, region.bytes) });
        }
    }

    pub(super) fn finish(mut self) -> Vec<Region> {
        self.start_region(0);
        self.finished
    }
}

/// A notice about `span`, which is on the current line of `place`.
pub(super) fn notice(
    severity: Severity,
    place: &Lexer<'_>,
    span: Range<usize>,
    address: u64,
    message: fmt::Arguments<'_>,
) -> Notice {
    let before = place.text()[place.line_start..span.start].trim_start_matches('\u{feff}');
    let (line, column) = (place.line, before.chars().count() + 1);
    Notice { severity, line, column, span, message: message.to_string(), address }
}

/// The notices so far.
#[derive(Default)]
pub(super) struct Notices {
    list: Vec<Notice>,
    /// How many were not kept. The first of them is kept in the list to stand for all.
    left_out: usize,
    /// Why the text was not read to its end. It is listed however full the list is.
    pub(super) stop: Option<Notice>,
}

impl Notices {
    /// Adds a [`notice`], which is not even built once the list is full.
    pub(super) fn add(
        &mut self,
        severity: Severity,
        place: &Lexer<'_>,
        span: Range<usize>,
        address: u64,
        message: fmt::Arguments<'_>,
    ) {
        self.left_out += usize::from(self.list.len() >= MAX_NOTICES);
        if let Some(summary) = self.list.get_mut(MAX_NOTICES) {
            if severity == Severity::Error {
                summary.severity = severity;
            }
            return;
        }
        self.list.push(notice(severity, place, span, address, message));
    }

    /// With no code at all, skipped text was not a title: it was the input.
    pub(super) fn finish(mut self, has_code: bool) -> Vec<Notice> {
        if let Some(summary) = self.list.get_mut(MAX_NOTICES).filter(|_| self.left_out > 1) {
            summary.message =
                format!("{} more problems from here on are not listed", self.left_out);
        }
        if !has_code {
            self.list.iter_mut().for_each(|notice| notice.severity = Severity::Error);
        }
        self.list.extend(self.stop);
        self.list
    }
}
