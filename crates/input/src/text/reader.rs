//! Reads the whole text in one layout.

use super::annotation::{self, Annotation};
use super::copies::{Copies, Showing};
use super::judge::Judge;
use super::layout::{Layout, Slot};
use super::line::{Column, Line, Place};
use super::notices::notice;
use super::output::Output;
use super::pcs::Pcs;
use super::runs::MAX_RUNS;
use super::scanner::Scanner;
use super::values::Values;
use crate::notice::Quoted;
use crate::{ByteOrder, Error, MarkRole, Notice, Severity};

pub(super) struct Reader {
    pub layout: Layout,
    /// The ordinal of the first line of the layout's column.
    pub first_line: usize,
    pub chosen_order: Option<ByteOrder>,
    pub judge: Judge,
    /// Whether the code stands among assembly text or directives, where `name:` is a label.
    pub is_listing: bool,
    pub copies: Copies,
    pub out: Output,
    pub pcs: Pcs,
    pub progress: Progress,
}

/// What the last lines leave for the next.
#[derive(Default)]
pub(super) struct Progress {
    /// The ordinal, address and size of the last line of code.
    line: Option<(usize, u64, usize)>,
    /// Whether that line repeats up to the next address.
    is_squeezed: bool,
    /// A warning that holds if more code follows.
    pending: Option<Notice>,
    open_comment: Option<Notice>,
    /// The last mnemonic in the text.
    mnemonic: Vec<u8>,
    scratch: Vec<u8>,
}

impl Reader {
    pub fn read(&mut self, mut scanner: Scanner<'_>) -> Result<(), Error> {
        while let Some(line) = scanner.next_line().filter(|_| !self.out.is_stopped) {
            let address = self.layout.address(line);
            let slot = self.layout.addressing.map(|found| found.slot);
            let values = self.code_of(line, address.is_some());
            let names_own_address =
                slot == Some(Slot::Named) && values.is_some() && line.has_assembly();
            self.pcs.read_names(line, names_own_address);
            if let Some(span) = line.mnemonic.clone() {
                line.text.bytes[span].clone_into(&mut self.progress.mnemonic);
            }
            if let Some(name) = annotation::symbol(line) {
                self.out.code.pending_labels.push(line.text.name(name));
            }
            match values {
                Some((layout, values)) if self.is_wanted(line, &layout, &values) => {
                    self.place(line, address.as_ref().map(|pair| pair.0))?;
                    if let Some((_, numeral)) = address {
                        self.out.mark(line, numeral.span, MarkRole::Address);
                    }
                    self.read_code(line, &layout, &values)?;
                }
                Some(_) => {}
                None => self.read_other(line, address.map(|pair| pair.0))?,
            }
            self.check_line(line);
        }
        self.out.report_leftover();
        self.out.notices.general.extend(self.progress.open_comment.take());
        Ok(())
    }

    fn follows_code(&self, line: &Line<'_>) -> bool {
        self.progress.line.is_some_and(|(ordinal, ..)| ordinal + 1 == line.ordinal)
    }

    /// The line's code, and the layout that it is in, which at the edges is not quite the text's.
    fn code_of(&self, line: &Line<'_>, has_address: bool) -> Option<(Layout, Values)> {
        let own = self.layout;
        let of = |layout: Layout| Some((layout, Values::of(line, &layout, self.chosen_order)?));
        let is_whole = |(_, values): &(Layout, Values)| values.is_clean() && values.size % 4 == 0;
        if let Some(run) = own.runs(line).last() {
            if own.addressing.is_some() && own.is_ruler(line) {
                return None;
            }
            if own.addressing.is_some() && !has_address {
                // A long instruction goes on below its address.
                let goes_on = self.follows_code(line) || own.column.place != Place::Data;
                return of(Layout { lead: 0, ..own }).filter(|found| goes_on && is_whole(found));
            }
            return of(own).filter(|(_, values)| values.size >= 4 || !run.has_tail || has_address);
        }

        let run = line.runs.last()?;
        let other = Layout { column: run.column, lead: 0, ..own };
        let is_taken = match run.column {
            // Data among instructions.
            _ if run.declared_size.is_some() => {
                self.is_listing && !run.column.is_muted && !own.column.is_muted
            }
            // The code of a long instruction, wrapped in the comment column.
            Column { place, .. } if place == own.column.place => {
                own.column.place == Place::Beside && self.follows_code(line) && run.before.is_some()
            }
            // A list that starts after a name or a sentence, and goes on in bare lines.
            Column { place: Place::Data, is_muted: false } => {
                self.follows_code(line) && !self.is_listing && own.addressing.is_none()
            }
            Column { place, is_muted } => {
                let means_code = matches!(place, Place::Named { means_code: true, .. });
                let is_last =
                    line.text.bytes[run.span.end..].iter().all(|end| b" \t,\\".contains(end));
                own.is_plain()
                    && !is_muted
                    && is_last
                    && line.ordinal + 1 == self.first_line
                    && (means_code || run.width >= 16 && run.count > 1)
            }
        };
        of(other).filter(|found| is_taken && (is_whole(found) || run.declared_size.is_some()))
    }

    fn is_wanted(&mut self, line: &Line<'_>, layout: &Layout, values: &Values) -> bool {
        let code = &mut self.out.code;
        match self.copies.showing(line, || code.bytes.ends_with(&values.bytes(line, layout))) {
            Showing::First => true,
            Showing::Again | Showing::Unwanted => false,
            Showing::Alternative => {
                let message = "the check lines disagree, and no RUN line says which are for this \
                               target; those that suit it best were read";
                self.out.warn_once(line, values.span.clone(), message);
                let size = self.progress.line.map_or(0, |(.., size)| size);
                let Some(start) = self.out.code.bytes.len().checked_sub(size) else { return true };
                let score = |bytes: &[u8]| {
                    let target = self.judge.target?;
                    let text = target.decode(bytes).text();
                    Some((
                        text.as_bytes().starts_with(&self.progress.mnemonic),
                        target.fit(bytes).score,
                    ))
                };
                let is_better =
                    score(&values.bytes(line, layout)) > score(&self.out.code.bytes[start..]);
                if is_better {
                    self.out.take_back(size);
                }
                is_better
            }
        }
    }

    /// Moves to the address of a line, filling in what a `*` left out.
    fn place(&mut self, line: &Line<'_>, address: Option<u64>) -> Result<(), Error> {
        let is_register = matches!(self.layout.column.place, Place::Named { means_code: true, .. });
        let announced = self.pcs.announced.take().filter(|_| is_register && !self.is_listing);
        let end = self.out.code.end();
        let Some(address) = address.or(announced).filter(|&address| address != end) else {
            self.progress.is_squeezed = false;
            return Ok(());
        };
        let size = self.progress.line.map_or(0, |(.., size)| size) as u64;
        let missing = address.checked_sub(end).filter(|missing| size > 0 && missing % size == 0);
        match missing.filter(|_| std::mem::take(&mut self.progress.is_squeezed)) {
            Some(missing) => {
                if self.layout.addressing.is_some_and(|found| !found.is_proven && found.radix == 16)
                    && line.first_number.as_ref().is_some_and(|n| n.span.len() == 7)
                {
                    let message = "the addresses were read as hex; if they are octal, as od prints \
                                   them, the line above the * is repeated too often";
                    self.out.warn_once(line, line.trimmed_span(), message);
                }
                self.repeat_last_line(missing / size, line.text.number - 1)?;
            }
            None => self.out.move_to(line, address),
        }
        Ok(())
    }

    fn repeat_last_line(&mut self, count: u64, line: usize) -> Result<(), Error> {
        let (bytes, size) = (&self.out.code.bytes, self.progress.line.map_or(0, |(.., size)| size));
        let last = bytes[bytes.len().saturating_sub(size)..].to_vec();
        self.out.repeat(&last, count, line)
    }

    fn read_code(
        &mut self,
        line: &Line<'_>,
        layout: &Layout,
        values: &Values,
    ) -> Result<(), Error> {
        if let Some(warning) = self.progress.pending.take() {
            self.out.notices.add(warning.severity, || warning);
        }
        let start = self.out.code.end();
        self.pcs.add_code_line(line, start);
        values.read(line, layout, &mut self.out, &mut self.progress.scratch)?;
        let size = self.out.code.end().wrapping_sub(start) as usize;
        self.progress.line = Some((line.ordinal, start, size));

        // In `01;05;0a;06`, all but the first byte is a comment, which the writer hardly meant.
        let end = values.span.end;
        if line.text.bytes[end..].starts_with(b";")
            && line.tokens(end + 1..line.text.bytes.len()).next().is_some_and(|next| {
                next.is_number() && layout.values(line).any(|value| value.width == next.width)
            })
        {
            let message = "\";\" starts a comment, so the hex after it was not read; \
                           separate values with commas or spaces";
            self.out.warn_once(line, end..end + 1, message);
        }
        Ok(())
    }

    fn read_other(&mut self, line: &Line<'_>, address: Option<u64>) -> Result<(), Error> {
        let (number, span) = (line.text.number, line.trimmed_span());
        if span.is_empty() || self.copies.is_removed(line) {
            return Ok(());
        }
        self.copies.pass(line);
        // A dump ends with the address that it reached.
        if address.is_some() && self.progress.is_squeezed {
            return self.place(line, address);
        }
        let has_addresses = self.layout.addressing.is_some();
        match annotation::of(line) {
            Some(Annotation::Squeeze) if has_addresses => self.progress.is_squeezed = true,
            Some(Annotation::Squeeze) if self.follows_code(line) => {
                let message =
                    "without addresses there is no telling how often the line above repeats";
                self.out.warn_once(line, span, message);
            }
            Some(Annotation::Elision) if !has_addresses && !self.out.code.is_empty() => {
                self.out.move_to(line, self.out.code.end());
                let message =
                    format_args!("code is left out here, so the later addresses are too low");
                self.hold(Severity::Warning, line, message);
            }
            Some(Annotation::Repeat(count)) if self.follows_code(line) => {
                self.out.mark(line, span, MarkRole::Code);
                self.repeat_last_line(count, number)?;
            }
            Some(Annotation::Fill { count, bytes }) if self.layout.is_plain() && !line.is_aside => {
                self.out.mark(line, span, MarkRole::Code);
                self.out.repeat(&bytes, count, number)?;
            }
            Some(Annotation::Caret) => {
                self.progress.line.into_iter().for_each(|l| self.pcs.add(l.1))
            }
            Some(Annotation::Diagnostic(source_line)) => self.copies.after_diagnostic(source_line),
            Some(Annotation::Label(name)) if self.is_listing && !line.is_aside => {
                const MOST_LABELS_AT_ONE_PLACE: usize = 16;
                let labels = &mut self.out.code.pending_labels;
                if labels.len() < MOST_LABELS_AT_ONE_PLACE {
                    labels.push(line.text.name(name));
                }
            }
            Some(_) => {}
            None => self.check_skipped(line, address.is_some()),
        }
        Ok(())
    }

    /// Says so where a line that was skipped may have been meant as code.
    fn check_skipped(&mut self, line: &Line<'_>, has_address: bool) {
        let span = line.trimmed_span();
        let quoted = Quoted(line.text.original(span.clone()));
        let width: usize = self.layout.runs(line).map(|run| run.width).sum();
        let is_one_word = || line.tokens(span.clone()).nth(1).is_none();
        if line.trimmed().starts_with(b".rep") || line.trimmed().starts_with(b".irp") {
            self.out.warn_once(line, span, "this directive was not followed; its lines count once");
        } else if !self.layout.is_plain() {
            let is_last_address = has_address && self.layout.values(line).next().is_none();
            if width >= 8 && !is_last_address && !self.layout.is_ruler(line) && !line.has_assembly()
            {
                let message = format_args!("{quoted} is unlike the lines of code; it was skipped");
                self.out.report(Severity::Warning, line, span, message);
            }
        } else if self.out.code.is_empty() {
        } else if line.has_assembly() && !line.is_comment && self.is_listing {
            self.hold(
                Severity::Warning,
                line,
                format_args!("{quoted} has no bytes; it was skipped"),
            );
        } else if annotation::is_markup(line) {
        } else if self.follows_code(line) && is_one_word() {
            let message = format_args!("{quoted} is not hex; the line was skipped");
            self.out.report(Severity::Error, line, span, message);
        } else {
            let message = format_args!("{quoted} is not hex; the line was skipped");
            self.hold(Severity::Warning, line, message);
        }
    }

    fn hold(&mut self, severity: Severity, line: &Line<'_>, message: std::fmt::Arguments<'_>) {
        let (span, address) = (line.trimmed_span(), self.out.code.end());
        self.progress
            .pending
            .get_or_insert_with(|| notice(severity, &line.text, span, address, message));
    }

    fn check_line(&mut self, line: &Line<'_>) {
        if line.overflows {
            let message =
                format_args!("reading stopped here, at a line with over {MAX_RUNS} lists");
            self.out.stop(line, line.trimmed_span(), message);
        }
        if let Some(start) = line.opens_comment {
            let message = format_args!("this comment has no \"*/\", so nothing after it was read");
            let span = start..start + 2;
            self.progress.open_comment =
                Some(notice(Severity::Error, &line.text, span, self.out.code.end(), message));
        } else if !line.ends_in_comment {
            self.progress.open_comment = None;
        }
    }
}
