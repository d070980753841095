//! Reads the whole text in one layout.

mod other_lines;
mod selection;

use super::annotation;
use super::copies::Copies;
use super::judge::Judge;
use super::layout::{Layout, Slot};
use super::line::{Line, Place};
use super::notices::notice;
use super::output::Output;
use super::pcs::Pcs;
use super::runs::MAX_RUNS;
use super::scanner::Scanner;
use super::values::Values;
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
    /// The last line of code.
    line: Option<CodeLine>,
    /// Set if that line repeats up to the next address, to the warning for when none comes.
    squeeze: Option<Notice>,
    /// A warning that holds if more code follows.
    pending: Option<Notice>,
    open_comment: Option<Notice>,
    /// The last mnemonic in the text.
    mnemonic: Vec<u8>,
    /// Whether no code has followed that mnemonic, which is not in a comment.
    awaits_code: bool,
}

#[derive(Clone, Copy)]
struct CodeLine {
    ordinal: usize,
    address: u64,
    size: usize,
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
                self.progress.awaits_code = !line.is_comment;
            }
            if let Some(name) = annotation::symbol(line) {
                self.out.code.pending_labels.push(line.text.name(name));
            }
            match values {
                Some((layout, values)) if self.is_wanted(line, &values) => {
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
        self.out.notices.general.extend(self.progress.squeeze.take());
        Ok(())
    }

    fn follows_code(&self, line: &Line<'_>) -> bool {
        self.progress.line.is_some_and(|last| last.ordinal + 1 == line.ordinal)
    }

    /// How many bytes the last line of code had.
    fn last_size(&self) -> usize {
        self.progress.line.map_or(0, |last| last.size)
    }

    /// Moves to the address of a line, filling in what a `*` left out.
    fn place(&mut self, line: &Line<'_>, address: Option<u64>) -> Result<(), Error> {
        let is_register = matches!(self.layout.column.place, Place::Named { means_code: true, .. });
        let announced = self.pcs.announced.take().filter(|_| is_register && !self.is_listing);
        let end = self.out.code.end();
        let Some(address) = address.or(announced).filter(|&address| address != end) else {
            if self.progress.squeeze.take().is_some() {
                let message = "this address leaves no room for the repeats that the * stands for";
                self.out.warn_once(line, line.trimmed_span(), message);
            }
            return Ok(());
        };
        let size = self.last_size() as u64;
        let missing = address.checked_sub(end).filter(|missing| size > 0 && missing % size == 0);
        match self.progress.squeeze.take().and(missing) {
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
        let (bytes, size) = (&self.out.code.bytes, self.last_size());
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
        self.progress.awaits_code = false;
        if layout.column != self.layout.column
            && let Some(word) = line.runs.last().and_then(|run| self.stray_word_before(line, run))
        {
            self.out.leave_out(line, word, format_args!("is not hex"), 0);
        }
        let start = self.out.code.end();
        self.pcs.add_code_line(line, start);
        values.read(line, &mut self.out)?;
        let size = self.out.code.end().wrapping_sub(start) as usize;
        self.progress.line = Some(CodeLine { ordinal: line.ordinal, address: start, size });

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
