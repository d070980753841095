//! Checks each instruction's bytes by the text beside them, and mends them by it.

use super::{CodeLine, Reader};
use crate::dump::cross_check::{Finding, LONGEST};
use crate::dump::layout::Layout;
use crate::dump::values::Values;
use crate::lines::clean::CleanLine;
use crate::lines::line::Line;
use crate::lines::notation::Notation;
use crate::lines::notices::notice;
use crate::lines::statement::Statement;
use crate::model::notice::Quoted;
use crate::{ByteOrder, MarkRole, Severity};
use gfxlens_decoder::{Instruction, Target};
use std::fmt;
use std::ops::Range;

/// What a line's text says that the next bytes are. They may go on over more lines.
#[derive(Default)]
pub(crate) struct Claim<'a> {
    /// How many regions were finished, and where in the next the bytes start. `None` once it is settled.
    start: Option<(usize, usize)>,
    text: String,
    line: CleanLine<'a>,
    span: Range<usize>,
    /// Whether it is in a comment, and how far from the start of its line.
    column: Option<(bool, usize)>,
    /// Whether some line's bytes went on in the next.
    pub has_continuations: bool,
}

impl Claim<'_> {
    pub fn drop_unsettled(&mut self) {
        self.start = None;
    }

    /// Its text, fit for a message.
    fn said(&self) -> String {
        const MOST_CHARS: usize = 160;
        let text = self.text.split_ascii_whitespace().collect::<Vec<_>>().join(" ");
        text.escape_debug().take(MOST_CHARS).collect()
    }

    pub fn is_open(&self) -> bool {
        self.start.is_some()
    }
}

impl<'a> Reader<'a, '_> {
    /// Notes that the bytes from here on should be `statement`.
    pub(super) fn open_claim(&mut self, line: &Line<'a>, statement: &Statement) {
        let (claim, code) = (&mut self.claim, &self.out.code);
        claim.text.clear();
        claim.text.extend(statement.characters(line));
        // Nothing but its place may set the code apart from the operands.
        let mut runs = self.layout.runs(line).map(|run| run.span.start);
        if let Some(start) = runs.find(|start| statement.span.contains(start)) {
            claim.text.truncate(start - statement.span.start);
            claim.text.truncate(claim.text.trim_end_matches([' ', '\t', ',', '(', '[']).len());
        }
        claim.start = Some((code.region_count(), code.bytes.len()));
        claim.span = statement.span.start..statement.span.start + claim.text.len();
        claim.column = Some((line.is_comment, statement.span.start));
        claim.line.clone_from(&line.text);
    }

    /// Whether a line without bytes is the next instruction of the listing all the same.
    pub(super) fn lacks_its_bytes(
        &self,
        line: &Line<'_>,
        statement: &Statement,
        address: Option<u64>,
    ) -> bool {
        // A table quotes only the cells that need it.
        let is_in_column =
            |start: usize| address.is_some() || start.abs_diff(statement.span.start) <= 1;
        self.claim.is_open()
            && self.follows_code(line)
            && self
                .claim
                .column
                .is_some_and(|(is_comment, start)| !is_comment && is_in_column(start))
            && !line.is_comment
            && !self.copies.is_removed(line)
    }

    /// Reads a line whose values are damaged by what its text says, and gives whether that worked.
    pub(super) fn restore(&mut self, line: &Line<'_>, layout: &Layout, values: &Values) -> bool {
        let (Notation::Hex(size), Some(witness)) = (layout.notation, &mut self.witness) else {
            return false;
        };
        let size = usize::from(size);
        let tokens = || layout.values(line).take(LONGEST);
        let bytes_of = |count: usize| {
            let numbers = tokens().take(count).map_while(|token| token.value(16));
            let mut bytes: Vec<u8> =
                numbers.flat_map(|n| n.to_be_bytes().into_iter().skip(8 - size)).collect();
            layout.order.apply(&mut bytes);
            bytes
        };
        let is_cut = |start: usize| values.cut.as_ref().is_some_and(|cut| cut.start == start);
        let sound = tokens()
            .take_while(|token| layout.notation.size_of(token).is_some() && !is_cut(token.start));
        let (sound, all) = (bytes_of(sound.count()), bytes_of(LONGEST));
        let text = &self.claim.text;
        let span = values.span.start..tokens().last().map_or(values.span.end, |token| token.end());

        // A spreadsheet drops leading zeros.
        if matches!(witness.examine(text, &all, 0), Finding::Agrees(size) if size == all.len() && size > sound.len())
        {
            self.out.code.push(&all, ByteOrder::Memory, line.text.number);
            self.out.mark(line, span, MarkRole::Code);
            return true;
        }
        let whole = match witness.examine(text, &sound, 0) {
            Finding::CutShort(whole) => whole,
            _ => return false,
        };
        self.out.code.push(whole.bytes(), ByteOrder::Memory, line.text.number);
        self.warn_of_missing_bytes();
        true
    }

    /// Holds the last claim against the bytes that have come since. `is_end` says that no more will.
    pub(super) fn settle_claim(&mut self, is_end: bool) {
        let code = &self.out.code;
        let (Some((regions, start)), Some(witness)) = (self.claim.start.take(), &mut self.witness)
        else {
            return;
        };
        if regions != code.region_count() || start > code.bytes.len() || code.unordered() > 0 {
            return;
        }
        let (text, size) = (&self.claim.text, code.bytes.len() - start);
        let from = start.saturating_sub(LONGEST - 4);
        let finding = match size {
            0 => witness.bytes_of(text).map_or(Finding::Silent, Finding::CutShort),
            _ => witness.examine(text, &code.bytes[from..], start - from),
        };
        let (witnessed, quoted) =
            (witness.target, self.claim.line.original(self.claim.span.clone()));
        match finding {
            Finding::Agrees(used) => {
                self.evidence.confirmed += usize::from(used == size);
                self.check_cpu(witnessed, start);
            }
            // A dump of whole dwords may end at any of them.
            Finding::CutShort(_) if is_end && self.claim.has_continuations => {}
            Finding::CutShort(whole) => {
                let missing = &whole.bytes()[size..];
                self.out.code.push(missing, ByteOrder::Memory, self.claim.line.number);
                if let Some(CodeLine { size, .. }) = &mut self.progress.line {
                    *size += missing.len();
                }
                self.warn_of_missing_bytes();
            }
            Finding::Disagrees(found) => {
                let (said, found) = (self.claim.said(), describe(&found));
                self.warn_at_claim(format_args!(
                    "the text says {said}, but the bytes {found}; the bytes were read"
                ));
            }
            Finding::Silent if size == 0 => {
                self.warn_at_claim(format_args!("{} has no bytes; it was skipped", Quoted(quoted)));
            }
            Finding::Silent => {}
        }
    }

    /// Says so, once, if the text is what another CPU than the chosen one makes of the bytes at `start`.
    fn check_cpu(&mut self, witnessed: Target, start: usize) {
        let Some(chosen) = self.scorer.target.filter(|chosen| chosen.cpu() != witnessed.cpu())
        else {
            return;
        };
        let bytes = &self.out.code.bytes[start..];
        let found = chosen.decode(bytes);
        if found.text() != witnessed.decode(bytes).text() && self.out.is_first_time("other CPU") {
            let (own, other, found) =
                (chosen.cpu().name(), witnessed.cpu().name(), describe(&found));
            let said = self.claim.said();
            self.warn_at_claim(format_args!(
                "the text says {said}, as on {other}, but on {own} the bytes {found}"
            ));
        }
    }

    fn warn_of_missing_bytes(&mut self) {
        if self.out.is_first_time("missing bytes") {
            self.warn_at_claim(format_args!(
                "the bytes of this instruction are cut short or damaged, so it was assembled \
                 from its text, as is any later one like it"
            ));
        }
        self.evidence.restored += 1;
    }

    fn warn_at_claim(&mut self, message: fmt::Arguments<'_>) {
        let (Claim { line, span, .. }, address) = (&self.claim, self.out.code.end());
        let build = || notice(Severity::Warning, line, span.clone(), address, message);
        self.out.notices.add(Severity::Warning, build);
    }
}

/// A phrase that can follow "the bytes".
fn describe(instruction: &Instruction) -> String {
    match instruction.is_valid() {
        true => format!("are {}", instruction.text()),
        false => "do not decode".into(),
    }
}
