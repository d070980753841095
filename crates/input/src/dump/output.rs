//! What reading produces, and the limits on it.

use crate::lines::line::Line;
use crate::lines::notices::{Notices, notice};
use crate::lines::region_builder::RegionBuilder;
use crate::model::notice::Quoted;
use crate::{ByteOrder, Error, MAX_REPEATED_BYTES, Mark, MarkRole, Notice, Severity};
use std::fmt;
use std::ops::Range;

/// Each gap costs a region, and text with this many is in some layout that is not understood.
const MAX_GAPS: usize = 10_000;
const MAX_REGIONS: usize = 100_000;

#[derive(Default)]
pub(crate) struct Output {
    pub code: RegionBuilder,
    pub notices: Notices,
    /// `None` unless they were asked for.
    pub marks: Option<Vec<Mark>>,
    /// Whether a limit ended the reading.
    pub is_stopped: bool,
    /// The notice for digits that a later line has yet to complete to a whole number.
    pub leftover: Option<Notice>,
    /// The size of the last value, for a `<repeats 4 times>` after it.
    pub repeatable: usize,
    /// The address of a value in angle brackets, until the reader takes it.
    pub bracketed: Option<u64>,
    gaps: usize,
    repeated: usize,
    reported: Vec<&'static str>,
}

impl Output {
    pub fn report(
        &mut self,
        severity: Severity,
        line: &Line<'_>,
        span: Range<usize>,
        message: fmt::Arguments<'_>,
    ) {
        let address = self.code.end();
        self.notices.add(severity, || notice(severity, &line.text, span, address, message));
    }

    pub fn is_first_time(&mut self, topic: &'static str) -> bool {
        let is_new = !self.reported.contains(&topic);
        self.reported.extend(is_new.then_some(topic));
        is_new
    }

    /// Warns at the first place only.
    pub fn warn_once(&mut self, line: &Line<'_>, span: Range<usize>, message: &'static str) {
        if self.is_first_time(message) {
            self.report(Severity::Warning, line, span, format_args!("{message}"));
        }
    }

    /// Reports that the text was not read past `span`.
    pub fn stop(&mut self, line: &Line<'_>, span: Range<usize>, message: fmt::Arguments<'_>) {
        let stop = notice(Severity::Error, &line.text, span, self.code.end(), message);
        self.notices.general.push(stop);
        self.is_stopped = true;
    }

    pub fn mark(&mut self, line: &Line<'_>, span: Range<usize>, role: MarkRole) {
        if let Some(marks) = &mut self.marks {
            marks.push(Mark { span: line.text.span(span), role });
        }
    }

    /// Reports a value that is not code, and leaves `gap` bytes for it.
    pub fn leave_out(
        &mut self,
        line: &Line<'_>,
        span: Range<usize>,
        fault: fmt::Arguments<'_>,
        gap: usize,
    ) {
        let quoted = Quoted(line.text.original(span.clone()));
        if gap == 0 {
            let message = format_args!("{quoted} {fault}; it was skipped");
            return self.report(Severity::Error, line, span, message);
        }
        if self.gaps == MAX_GAPS {
            let message = format_args!("reading stopped here, after {MAX_GAPS} damaged values");
            return self.stop(line, span, message);
        }
        let bytes = if gap == 1 { "byte" } else { "bytes" };
        let message = format_args!(
            "{quoted} {fault}; it leaves a gap of {gap} {bytes}, \
             and what follows may start inside an instruction"
        );
        self.report(Severity::Error, line, span, message);
        self.gaps += 1;
        self.leftover = None;
        self.code.leave_gap(gap);
    }

    /// Forgets the last line of code, which had `size` bytes.
    pub fn take_back(&mut self, size: usize) {
        self.code.take_back(size);
        self.marks.as_mut().map(Vec::pop);
    }

    /// Starts a new region at `address`.
    pub fn move_to(&mut self, line: &Line<'_>, address: u64) {
        self.report_leftover();
        self.code.move_to(address);
        if self.code.region_count() >= MAX_REGIONS {
            let message =
                format_args!("reading stopped here, after {MAX_REGIONS} separate regions");
            self.stop(line, line.trimmed_span(), message);
        }
    }

    pub fn report_leftover(&mut self) {
        if let Some(leftover) = self.leftover.take().filter(|_| self.code.unordered() > 0) {
            self.notices.add(Severity::Error, || leftover);
        }
    }

    /// Appends `count` copies of `bytes`, which are in memory order.
    pub fn repeat(&mut self, bytes: &[u8], count: u64, line: usize) -> Result<(), Error> {
        let size = usize::try_from(count).ok().and_then(|count| count.checked_mul(bytes.len()));
        let size = size.filter(|&size| size <= MAX_REPEATED_BYTES - self.repeated);
        let size = size.ok_or(Error::TooManyRepeats { line })?;
        self.repeated += size;
        for _ in 0..size.checked_div(bytes.len()).unwrap_or(0) {
            self.code.pending().extend_from_slice(bytes);
        }
        if size > 0 {
            self.code.commit(ByteOrder::Memory, line);
        }
        Ok(())
    }
}
