//! Reads the whole text in one layout.

mod claims;
mod edges;
mod other_lines;
mod selection;

pub(crate) use edges::Edges;

use super::code_scorer::CodeScorer;
use super::cross_check::Witness;
use super::layout::{Layout, Slot};
use super::output::Output;
use super::values::Values;
use crate::lines::anchors::{Addresses, Anchors};
use crate::lines::annotation;
use crate::lines::copies::Copies;
use crate::lines::line::{Line, Numeral, Place};
use crate::lines::notices::notice;
use crate::lines::runs::MAX_RUNS;
use crate::lines::scanner::Scanner;
use crate::lines::vocabulary::AddressPart;
use crate::{ByteOrder, Error, MarkRole, Notice, Severity};
use claims::Claim;
use std::ops::Range;

pub(crate) struct Reader<'a, 'b> {
    pub layout: Layout,
    /// The ordinal of the first line of the layout's column.
    pub first_line: usize,
    pub chosen_order: Option<ByteOrder>,
    pub scorer: CodeScorer,
    /// Whether the code stands among assembly text or directives, where `name:` is a label.
    pub is_listing: bool,
    pub copies: Copies,
    pub out: Output,
    pub anchors: Anchors,
    /// `None` where no text stands beside the code.
    pub witness: Option<Witness<'b>>,
    pub claim: Claim<'a>,
    pub edges: Edges,
    pub evidence: Evidence,
    pub progress: Progress,
}

/// How many lines bear a reading out, or needed help.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Evidence {
    /// Their bytes are just what their text says.
    pub confirmed: usize,
    /// Their text gave bytes that they lack.
    pub restored: usize,
    /// Their address follows from the line before.
    pub steps: usize,
}

/// What the last lines leave for the next.
#[derive(Default)]
pub(crate) struct Progress {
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

impl<'a> Reader<'a, '_> {
    pub fn read(&mut self, mut scanner: Scanner<'a>) -> Result<(), Error> {
        while let Some(line) = scanner.next_line().filter(|_| !self.out.is_stopped) {
            let code = self.read_line(line)?;
            self.follow_brackets(line, code);
            self.check_line(line);
        }
        self.settle_claim(true);
        self.finish_edges();
        self.out.report_leftover();
        self.out.notices.general.extend(self.progress.open_comment.take());
        self.out.notices.general.extend(self.progress.squeeze.take());
        Ok(())
    }

    /// Gives where the line's values are, if it has any that were read.
    fn read_line(&mut self, line: &Line<'a>) -> Result<Option<Range<usize>>, Error> {
        let (address, numeral) = self.whole_address(line).unzip();
        let code = self.code_of(line, address.is_some());
        // A listing may call the address of each line its PC.
        let is_listed = code.is_some() && (line.has_assembly() || self.layout.is_proven());
        self.anchors.read_pcs(line, numeral.as_ref().filter(|_| is_listed));
        if code.is_none() || self.layout.addressing.is_none() {
            let end = code.as_ref().map_or(line.text.bytes.len(), |(_, values)| values.span.start);
            self.anchors.read_base(line, end);
        }
        if let Some(span) = line.mnemonic.clone() {
            line.text.bytes[span].clone_into(&mut self.progress.mnemonic);
            self.progress.awaits_code = !line.is_comment;
        }
        let statement = line.statement().filter(|_| self.witness.is_some());

        let Some((layout, mut values)) = code else {
            if let Some(statement) =
                statement.filter(|own| self.lacks_its_bytes(line, own, address))
            {
                self.settle_claim(false);
                self.place(line, address, numeral.as_ref(), 0)?;
                self.open_claim(line, &statement);
                self.end_line(line, self.out.code.end());
                return Ok(None);
            }
            self.add_symbol(line);
            return self.read_other(line, address).map(|()| None);
        };
        if !self.is_wanted(line, &values) || self.has_lost_its_start(line) {
            return Ok(None);
        }
        if line.has_assembly() {
            self.settle_claim(false);
        } else {
            self.claim.has_continuations |= self.claim.is_open() && address.is_some();
        }
        self.add_symbol(line);
        self.place(line, address, numeral.as_ref(), values.size)?;
        if let Some(numeral) = numeral.filter(|numeral| !numeral.span.is_empty()) {
            self.out.mark(line, numeral.span, MarkRole::Address);
        }
        self.find_cut_value(line, &layout, &mut values);
        let start = self.out.code.end();
        let is_damaged = !values.is_clean || values.tail.is_some() || values.cut.is_some();
        if let Some(statement) = &statement {
            self.open_claim(line, statement);
        }
        if !(statement.is_some() && is_damaged && self.restore(line, &layout, &values)) {
            self.read_code(line, &layout, &values)?;
        }
        self.progress.awaits_code = false;
        self.end_line(line, start);
        Ok(Some(values.span))
    }

    fn add_symbol(&mut self, line: &Line<'_>) {
        if let Some(name) = annotation::symbol(line) {
            self.settle_claim(false);
            self.out.code.pending_labels.push(line.text.name(name));
        }
    }

    /// Notes that `line` gave the code from `start` on.
    fn end_line(&mut self, line: &Line<'_>, start: u64) {
        let end = self.out.code.end();
        self.anchors.add_code_line(line, start, end);
        if line.has_arrow
            && line.end < line.text.bytes.len()
            && !line.has_assembly()
            && end.wrapping_sub(start) > 4
        {
            let message = "this does not say which of the line's instructions it points at, so the first was taken";
            self.out.warn_once(line, line.end..line.trimmed_span().end, message);
        }
        if let Some(pc) = self.out.bracketed.take() {
            self.anchors.point_at(pc, pc);
        }
        let size = end.wrapping_sub(start) as usize;
        self.progress.line = Some(CodeLine { ordinal: line.ordinal, address: start, size });
    }

    fn follows_code(&self, line: &Line<'_>) -> bool {
        self.progress.line.is_some_and(|last| last.ordinal + 1 == line.ordinal)
    }

    /// How many bytes the last line of code had.
    fn last_size(&self) -> usize {
        self.progress.line.map_or(0, |last| last.size)
    }

    /// The address of a line with `size` bytes: its own, which `numeral` gives, or one announced for it.
    fn address_of(
        &mut self,
        line: &Line<'_>,
        own: Option<u64>,
        numeral: Option<&Numeral>,
        size: usize,
    ) -> Option<u64> {
        /// Registers hold no more than this of the code at the PC.
        const MOST_AT_PC: usize = 12;
        let is_register = matches!(self.layout.column.place, Place::Named { means_code: true, .. })
            && !self.is_listing;
        let base = self.anchors.base.take_if(|_| self.layout.addressing.is_none());
        let pc = self.anchors.announced.take_if(|_| is_register).filter(|_| base.is_none());
        let is_pc = |numeral: &Numeral| {
            line.addresses.iter().any(|named| named.0 == AddressPart::Pc && named.1 == *numeral)
        };
        let is_at_pc = numeral.map_or(pc.is_some(), |numeral| {
            is_pc(numeral) && !self.is_listing && !self.layout.is_proven()
        });
        if is_at_pc && size > MOST_AT_PC {
            let message =
                "the text does not say where this code starts, so it was taken to start at the PC";
            self.out.warn_once(line, line.trimmed_span(), message);
        }
        let address = own.or(base).or(pc)?;
        self.anchors.addresses = numeral.map_or(Addresses::Plain, |numeral| numeral.origin.into());
        Some(address)
    }

    /// Moves to the address of a line, filling in what a `*` left out.
    fn place(
        &mut self,
        line: &Line<'_>,
        own: Option<u64>,
        numeral: Option<&Numeral>,
        size: usize,
    ) -> Result<(), Error> {
        let is_first = self.anchors.addresses == Addresses::None;
        let address = self.address_of(line, own, numeral, size);
        // A record whose start is cut off has lost its address, but not its place.
        if let Some(address) = own.filter(|_| is_first && self.is_listing) {
            self.settle_claim(false);
            self.out.code.end_at(address);
            self.progress.line = None;
        }
        if address.is_some_and(|address| address != self.out.code.end()) {
            self.settle_claim(false);
        }
        let end = self.out.code.end();
        self.evidence.steps += usize::from(own == Some(end) && self.progress.line.is_some());
        let Some(address) = address.filter(|&address| address != end) else {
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
                self.repeat_last_line(missing / size, line.text.number.max(2) - 1)?;
            }
            None => {
                self.report_jump(line, address);
                self.out.move_to(line, address);
            }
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
        if layout.column != self.layout.column
            && let Some(word) = line.runs.last().and_then(|run| self.stray_word_before(line, run))
        {
            self.out.leave_out(line, word, format_args!("is not hex"), 0);
        }
        values.read(line, &mut self.out)?;
        self.report_unread_digits(line, values);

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
