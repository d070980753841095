//! One pass through a program, which gives its bytes and finds where its labels are.

use super::outline::{Statement, walk};
use super::statements::StatementWriter;
use super::symbols::Symbols;
use super::syntax::{Piece, STRANGE};
use crate::line_map::LineMap;
use crate::notice::Quoted;
use crate::text::{CleanLine, CleanLines, Notices, notice};
use crate::{Error, Input, Mark, MarkRole, Notice, Options, Region, Severity};
use bytes::Bytes;
use gfxlens_decoder::Attribute;
use gfxlens_decoder::assemble::{Assembler, Mistake};
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

/// Two do, unless a mistake shows only once the labels are known, as a branch that is too long does.
const MOST_PASSES: usize = 5;
/// Saying what would have worked is slow, and text with this many mistakes is not assembly.
const MOST_MISTAKES: u16 = 1000;
/// Each of these takes far more memory than its text. No compiler's output comes near either limit.
const MOST_SYMBOLS: usize = 1_000_000;
const MOST_REGIONS: usize = 100_000;

/// A place in the line, and what is wrong there.
pub(super) type Fault = (Range<usize>, String);

pub(super) struct Pass<'a> {
    pub assembler: &'a Assembler,
    pub symbols: Symbols<'a>,
    /// How many bytes `.fill` and the like have made.
    pub repeated: usize,
    pub refusal: Option<Error>,
    /// Those of all the regions.
    bytes: Vec<u8>,
    /// Where each finished region is among them, and its lines.
    regions: Vec<(Range<usize>, LineMap)>,
    /// The same of the region that is being filled.
    start: usize,
    lines: LineMap,
    ends_in_data: bool,
    /// Whether some instruction reads as it is written only with real-true16.
    needs_true16: bool,
    statements: StatementWriter,
    marks: Option<Vec<Mark>>,
    /// Apart, so that a flood of warnings hides no error.
    errors: Notices,
    warnings: Notices,
    /// The first line that was skipped, and how many were.
    skipped: Option<(Notice, usize)>,
    /// The lines that failed only once the labels were known. They stay failed, so that passes end.
    late_faults: BTreeMap<usize, Fault>,
    is_first: bool,
}

/// Makes passes over some `lines` of `text` until the labels stay where they are, and gives the last.
pub(super) fn lay_out<'a>(
    text: &'a str,
    lines: CleanLines<'_>,
    assembler: &'a Assembler,
    marks_text: bool,
) -> Result<Pass<'a>, Error> {
    let (mut symbols, mut late_faults) = (Symbols::new(text), BTreeMap::new());
    // Buffers that grew anew in each pass would leave as much again in holes in the heap.
    let (mut bytes, mut statements) = (Vec::new(), StatementWriter::default());
    for count in 0..MOST_PASSES {
        let mut pass = Pass {
            symbols,
            bytes,
            statements,
            marks: marks_text.then(Vec::new),
            late_faults,
            is_first: count == 0,
            ..Pass::first(text, assembler)
        };
        walk(lines.clone(), &mut |line, statement| pass.take(line, statement));
        if let Some(error) = pass.refusal {
            return Err(error);
        }
        if pass.symbols.are_settled() {
            return Ok(pass);
        }
        (symbols, late_faults) = (pass.symbols.for_next_pass(), pass.late_faults);
        (bytes, statements) = (pass.bytes, pass.statements.cleared());
        bytes.clear();
    }
    Err(Error::NoMachineCode("the program's symbols depend on each other in a circle".into()))
}

pub(super) fn fault_in(piece: Piece<'_>, mistake: Mistake) -> Fault {
    (piece.start + mistake.span.start..piece.start + mistake.span.end, mistake.message)
}

impl<'a> Pass<'a> {
    pub fn first(text: &'a str, assembler: &'a Assembler) -> Pass<'a> {
        Pass {
            assembler,
            symbols: Symbols::new(text),
            repeated: 0,
            refusal: None,
            bytes: Vec::new(),
            regions: Vec::new(),
            start: 0,
            lines: LineMap::default(),
            ends_in_data: false,
            needs_true16: false,
            statements: StatementWriter::default(),
            marks: None,
            errors: Notices::default(),
            warnings: Notices::default(),
            skipped: None,
            late_faults: BTreeMap::new(),
            is_first: true,
        }
    }

    /// The address of the next byte.
    pub fn here(&self) -> u64 {
        self.bytes.len() as u64
    }

    /// Gives whether to go on.
    fn take(&mut self, line: &CleanLine<'_>, statement: Statement<'_>) -> bool {
        self.symbols.crossed_loss.set(false);
        if let Err((span, message)) = self.carry_out(line, statement) {
            let has_bytes = !matches!(statement, Statement::Label(_) | Statement::Assignment(..));
            self.symbols.lost += u16::from(has_bytes);
            self.report(Severity::Error, line, span.clone(), &message);
            if self.symbols.lost == MOST_MISTAKES {
                let message = format_args!("assembling stopped here, after {MOST_MISTAKES} errors");
                self.errors.general.push(notice(Severity::Error, line, span, self.here(), message));
            }
        }
        self.is_within_limits(line) && self.symbols.lost < MOST_MISTAKES
    }

    pub fn carry_out(
        &mut self,
        line: &CleanLine<'_>,
        statement: Statement<'_>,
    ) -> Result<(), Fault> {
        match statement {
            Statement::Label(name) => self.label(line, name),
            Statement::Assignment(name, value) => self.assign(line, name, value),
            Statement::Instruction(text) => self.instruction(line, text),
            Statement::Directive(name, arguments) => self.directive(line, name, arguments),
            Statement::Macro(name) => {
                let advice = "expand them first, as llvm-mc does when it prints assembly";
                let name_text = Quoted(name.text);
                Err((name.span(), format!("{name_text}: macros are out of scope; {advice}")))
            }
            Statement::DataLabel(_) => Ok(()),
            Statement::Skipped(text) | Statement::Described(text) => {
                self.skip(line, text);
                Ok(())
            }
            Statement::Unclosed(end) => {
                let indent = line.bytes.len() - line.bytes.trim_ascii_start().len();
                Err((indent..line.bytes.len(), format!("this is never closed with {end}")))
            }
        }
    }

    /// If it is not, the program has its `refusal`.
    pub fn is_within_limits(&mut self, line: &CleanLine<'_>) -> bool {
        for (count, most, what) in [
            (self.symbols.count(), MOST_SYMBOLS, "symbols"),
            (self.regions.len(), MOST_REGIONS, "runs of data between instructions"),
        ] {
            if count > most {
                let line = line.number;
                let message = format!("line {line} passes the limit of {most} {what}");
                self.refusal = Some(Error::NoMachineCode(message));
            }
        }
        self.refusal.is_none()
    }

    fn label(&mut self, line: &CleanLine<'_>, label: Piece<'_>) -> Result<(), Fault> {
        let name = label.text.trim_matches('"');
        if !self.symbols.define_label(name, line.span(label.span()).start, self.here() as u32) {
            return Err((label.span(), format!("{} is already defined", Quoted(name))));
        }
        Ok(())
    }

    fn instruction(&mut self, line: &CleanLine<'_>, text: Piece<'_>) -> Result<(), Fault> {
        if let Some(fault) = self.late_faults.get(&line.number) {
            return Err(fault.clone());
        }
        let offset = self.here();
        let symbols = |name: &str| self.symbols.get(name, offset);
        let assembled =
            self.assembler.instruction(text.text, offset, &symbols).map_err(|mistake| {
                let fault = fault_in(text, mistake);
                if !self.is_first {
                    self.late_faults.insert(line.number, fault.clone());
                }
                fault
            })?;
        for (span, message) in &assembled.warnings {
            let span = text.start + span.start..text.start + span.end;
            self.report(Severity::Warning, line, span, message);
        }
        self.emit(line, text.span(), (assembled.instruction.bytes(), 1), false);
        self.needs_true16 |= assembled.needs_true16;
        self.statements.push(offset as u32, line.span(text.span()), assembled.notes);
        Ok(())
    }

    /// Appends `count` copies of the bytes that `span` of the line gave.
    pub fn emit(
        &mut self,
        line: &CleanLine<'_>,
        span: Range<usize>,
        (bytes, count): (&[u8], usize),
        is_data: bool,
    ) {
        if bytes.is_empty() || count == 0 {
            return;
        }
        if self.symbols.crossed_loss.take() {
            let message = "this refers to a label beyond a line that gave no bytes, \
                           so its value will change when that line is mended";
            self.report(Severity::Warning, line, span.clone(), message);
        }
        // No instruction spans two regions, so data that looks like the start of one stops here.
        if self.ends_in_data && !is_data {
            self.close_region();
        }
        self.ends_in_data = is_data;
        self.lines.mark(self.bytes.len() - self.start, line.number);
        append_copies(&mut self.bytes, bytes, count);
        if let Some(marks) = &mut self.marks {
            marks.push(Mark { span: line.span(span), role: MarkRole::Code });
        }
    }

    fn close_region(&mut self) {
        let range = std::mem::replace(&mut self.start, self.bytes.len())..self.bytes.len();
        let lines = std::mem::take(&mut self.lines);
        self.regions.extend((!range.is_empty()).then_some((range, lines)));
    }

    pub fn skip(&mut self, line: &CleanLine<'_>, text: Piece<'_>) {
        let here = self.here();
        let first = || (notice(Severity::Warning, line, text.span(), here, format_args!("")), 0);
        self.skipped.get_or_insert_with(first).1 += 1;
    }

    pub fn report(
        &mut self,
        severity: Severity,
        line: &CleanLine<'_>,
        span: Range<usize>,
        message: &str,
    ) {
        let (here, message) = (self.here(), message.replace(STRANGE, "?"));
        let list = if severity == Severity::Error { &mut self.errors } else { &mut self.warnings };
        list.add(severity, || notice(severity, line, span, here, format_args!("{message}")));
    }

    pub fn finish(mut self, input: &mut Input, options: &Options) {
        self.close_region();
        if let Some((first, count)) = self.skipped {
            let message = match count {
                1 => "this directive gives no code, and was skipped".into(),
                _ => format!("{count} lines of directives and data that give no code were skipped"),
            };
            self.warnings.general.push(Notice { message, ..first });
        }
        self.errors.general.append(&mut self.warnings.finish());
        input.notices = self.errors.finish();
        input.marks.extend(self.marks.unwrap_or_default());
        input.program.statements = self.statements.finish();
        let labels = self.symbols.into_labels();
        let bytes = Bytes::from(self.bytes);
        let attributes = self.needs_true16.then(|| format!("+{}", Attribute::REAL_TRUE16.name()));
        let region = |(range, lines): (Range<usize>, LineMap)| Region {
            address: range.start as u64,
            bytes: bytes.slice(range),
            lines,
            attributes: attributes.clone().unwrap_or_default(),
            ..Region::default()
        };
        input.regions = self.regions.into_iter().map(region).collect();
        if options.compact_labels {
            input.program.labels = Some(Arc::new(labels));
        } else {
            input.regions.iter_mut().for_each(|region| region.labels = labels.expand(region));
        }
    }
}

/// There is at least one copy, and there may be millions, so they double.
fn append_copies(to: &mut Vec<u8>, bytes: &[u8], count: usize) {
    let (start, size) = (to.len(), bytes.len() * count);
    to.reserve(size);
    to.extend_from_slice(bytes);
    while let done = to.len() - start
        && done < size
    {
        to.extend_from_within(start..start + done.min(size - done));
    }
}
