//! A program as llvm-mc prints it again. That takes one pass, since labels are left to fixups.

use super::data::integer_directive;
use super::expand::{Text, read};
use super::line::Line;
use super::outline::{Reader, Statement};
use super::pass::Pass;
use super::symbols::{Symbols, is_numeric};
use super::syntax::{Fault, Piece, fault_in};
use crate::lines::clean::CleanLines;
use crate::lines::lines_of;
use crate::{Error, Notice, Severity};
use gfxlens_decoder::Target;
use gfxlens_decoder::assemble::{Symbol, echo_expression};
use std::collections::BTreeMap;
use std::ops::Range;
use std::path::PathBuf;

const TARGET_DIRECTIVE: &str = ".amdgcn_target";

/// How [`transcribe`] prints.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TranscriptOptions {
    /// Whether an instruction has its bytes and fixups in comments.
    pub show_encoding: bool,
    /// Whether each line is a program of its own.
    pub each_line: bool,
    /// What to declare in `.amdgcn_target` before the first instruction, unless the text has its own.
    pub target_id: Option<String>,
    /// As in [`TargetChoice`](crate::TargetChoice). If not, 16-bit operands may have either spelling.
    pub is_true16_mode_chosen: bool,
    /// As in [`Options`](crate::Options::include_path).
    pub include_path: Vec<PathBuf>,
}

/// A part of a transcript.
#[derive(Clone, Copy, Debug)]
pub enum TranscriptEntry<'a> {
    /// What is printed for one statement.
    Lines {
        /// Whole lines of UTF-8, which may quote any character of the text.
        text: &'a [u8],
        /// How many bytes of code come before the statement.
        offset: u64,
        /// How many bytes of the text come before its line.
        place: usize,
    },
    /// A mistake in the next statement, which then prints nothing, or a warning about it.
    Notice(&'a Notice),
}

/// Assembles `text`, and gives `visit` what llvm-mc would print, in the order of the text. The
/// inner error is that of `visit`, which ends the work.
pub fn transcribe<E>(
    text: &str,
    target: Target,
    options: &TranscriptOptions,
    mut visit: impl FnMut(TranscriptEntry<'_>) -> Result<(), E>,
) -> Result<Result<(), E>, Error> {
    let assembler = super::assembler_for(target, options.is_true16_mode_chosen);
    let mut lines = lines_of(text)?;
    let mut outcome = Ok(());
    let mut transcriber = Transcriber {
        pass: Pass::first(text, &assembler),
        target,
        show_encoding: options.show_encoding,
        undeclared_target: options.target_id.as_deref(),
        temporaries: Temporaries::default(),
        out: Vec::new(),
        offset: 0,
        visit: &mut |entry| visit(entry).map_err(|error| outcome = Err(error)).is_ok(),
        is_stopped: false,
    };
    let program = |lines: CleanLines<'_>, transcriber: &mut Transcriber<'_>| {
        transcriber.pass.symbols.is_hsa = options.target_id.is_some();
        read(&Text::new(text, lines, &options.include_path), None, transcriber)?;
        transcriber.pass.refusal.take().map_or(Ok(()), Err)
    };
    if options.each_line {
        while let Some(line) = lines.split_line().filter(|_| !transcriber.is_stopped) {
            (transcriber.pass, transcriber.offset) = (Pass::first(text, &assembler), 0);
            program(line, &mut transcriber)?;
        }
    } else {
        program(lines, &mut transcriber)?;
    }
    transcriber.declare_target();
    transcriber.flush(text.len());
    Ok(outcome)
}

struct Transcriber<'a> {
    /// It keeps the symbols, and judges the directives.
    pass: Pass<'a>,
    target: Target,
    show_encoding: bool,
    undeclared_target: Option<&'a str>,
    temporaries: Temporaries,
    /// The lines of the present statement, and how many bytes of code come before it.
    out: Vec<u8>,
    offset: u64,
    /// It gives whether to go on.
    visit: &'a mut dyn FnMut(TranscriptEntry<'_>) -> bool,
    is_stopped: bool,
}

impl Reader for Transcriber<'_> {
    fn symbols(&self) -> &Symbols<'_> {
        &self.pass.symbols
    }

    fn take(&mut self, line: &Line<'_>, statement: Statement<'_>) -> bool {
        let sections = &self.pass.symbols.sections;
        let (part, size, is_code) = (sections.part(), sections.size(), sections.is_code());
        let outcome = match statement {
            Statement::Instruction(text) => self.instruction(line, text),
            Statement::Directive(name, text) if name.lowercase() == ".warning" => {
                Ok(vec![(name.span(), text.string().unwrap_or(name.text).into())])
            }
            Statement::Directive(name, text) if name.lowercase() == ".print" => {
                self.print(&[text.string().unwrap_or(text.text)]);
                Ok(Vec::new())
            }
            _ => self.other_statement(line, statement).map(|()| Vec::new()),
        };
        let (severity, faults) = match outcome {
            Ok(warnings) => (Severity::Warning, warnings),
            Err(fault) => (Severity::Error, vec![fault]),
        };
        for (span, message) in faults {
            let notice = line.notice(severity, span, self.offset, &message);
            self.is_stopped = self.is_stopped || !(self.visit)(TranscriptEntry::Notice(&notice));
        }
        self.flush(line.outer.span(0..0).start);
        let sections = &self.pass.symbols.sections;
        if is_code && sections.part() == part {
            self.offset += sections.size() - size;
        }
        !self.is_stopped && self.pass.is_within_limits(line)
    }
}

impl Transcriber<'_> {
    /// Gives the lines so far, which come from this `place` in the text.
    fn flush(&mut self, place: usize) {
        let entry = TranscriptEntry::Lines { text: &self.out, offset: self.offset, place };
        self.is_stopped = self.is_stopped || !(self.visit)(entry);
        self.out.clear();
    }

    /// Gives its warnings.
    fn instruction(&mut self, line: &Line<'_>, text: Piece<'_>) -> Result<Vec<Fault>, Fault> {
        self.declare_target();
        let (start, here) = (self.out.len(), self.pass.here());
        let symbols = |name: &str| self.pass.symbols.get(name, here);
        let rename = &mut |name: &str| self.temporaries.refer(name);
        let assembled = self.pass.assembler.echo(
            text.text,
            &symbols,
            rename,
            self.show_encoding,
            &mut self.out,
        );
        self.temporaries.define_places(&mut self.out, start);
        let assembled = assembled.map_err(|mistake| fault_in(text, mistake))?;
        self.pass.emit(line, text.span(), (assembled.instruction.bytes(), 1), false);
        self.pass.symbols.registers.count(assembled.registers);
        let in_line = |span: Range<usize>| text.start + span.start..text.start + span.end;
        Ok(assembled.warnings.into_iter().map(|(span, why)| (in_line(span), why)).collect())
    }

    fn other_statement(&mut self, line: &Line<'_>, statement: Statement<'_>) -> Result<(), Fault> {
        // An assignment is spelled with the values from before it.
        match statement {
            Statement::Label(name) | Statement::DataLabel(name) => {
                let temporary = self.temporaries.define(name.text);
                self.print(&[temporary.as_deref().unwrap_or(line.spelled(name)), ":"]);
            }
            Statement::Assignment(name, value) if name.text == "." => {
                let spelled = self.expression(line, value);
                self.print(&["\t.org\t", &spelled, ", 0"]);
            }
            Statement::Assignment(name, value) => {
                let spelled = self.expression(line, value);
                self.print(&[".set ", line.spelled(name), ", ", &spelled]);
                let (start, code) = (line.code.start, line.code.text);
                let between = code.get(name.span().end - start..value.start - start);
                if !between.unwrap_or_default().contains('=') {
                    self.print(&["\t.no_dead_strip\t", line.spelled(name)]);
                }
            }
            Statement::Directive(name, arguments) => self.directive(line, name, arguments)?,
            Statement::Described(text) if line.call.is_some() => {
                self.print(&[&" ".repeat(text.start), text.text]);
            }
            Statement::Described(_) => {
                self.print(&[line.outer.original(0..line.outer.bytes.len())])
            }
            _ => {}
        }
        self.pass.carry_out(line, statement).inspect_err(|_| self.out.clear())
    }

    fn directive(
        &mut self,
        line: &Line<'_>,
        name: Piece<'_>,
        arguments: Piece<'_>,
    ) -> Result<(), Fault> {
        if let Some((_, name)) = integer_directive(&name.lowercase()) {
            for value in arguments.arguments() {
                let spelled = self.expression(line, value);
                self.print(&["\t", name, "\t", &spelled]);
            }
            return Ok(());
        }
        if name.text == TARGET_DIRECTIVE {
            self.check_target(arguments)?;
            self.undeclared_target = None;
        }
        if arguments.text.is_empty() {
            self.print(&["\t", name.text]);
        } else {
            let has_space = [".amd", ".cfi_"].iter().any(|family| name.text.starts_with(family));
            let gap = if has_space { " " } else { "\t" };
            self.print(&["\t", name.text, gap, line.spelled(arguments)]);
        }
        Ok(())
    }

    fn check_target(&self, id: Piece<'_>) -> Result<(), Fault> {
        match Target::parse(id.text.trim_matches('"'), "") {
            Ok((named, _)) if named.cpu() != self.target.cpu() => {
                let [named, own] = [named, self.target].map(|target| target.cpu().name());
                Err((id.span(), format!("this is code for {named}, but is assembled for {own}")))
            }
            _ => Ok(()),
        }
    }

    fn declare_target(&mut self) {
        if let Some(id) = self.undeclared_target.take() {
            self.print(&["\t", TARGET_DIRECTIVE, " \"", id, "\""]);
        }
    }

    /// What cannot be read stays as it is written.
    fn expression(&mut self, line: &Line<'_>, text: Piece<'_>) -> String {
        let symbols = |name: &str| self.pass.symbols.get(name, self.pass.here());
        let spelled =
            echo_expression(text.text, &symbols, &mut |name| self.temporaries.refer(name));
        let end = self.out.len();
        self.temporaries.define_places(&mut self.out, end);
        // Only the symbols know the CPU, on which some functions depend.
        spelled.unwrap_or_else(|_| match self.pass.symbols.value_now(text) {
            Ok(Symbol::Constant(value)) => value.to_string(),
            _ => line.spelled(text).into(),
        })
    }

    fn print(&mut self, parts: &[&str]) {
        parts.iter().for_each(|part| self.out.extend_from_slice(part.as_bytes()));
        self.out.push(b'\n');
    }
}

/// The names `.Ltmp0`, `.Ltmp1` and so on, which numbered labels and `.` get at their first mention.
#[derive(Default)]
struct Temporaries {
    count: usize,
    /// By the label's number: that of its last definition, and that of its next.
    behind: BTreeMap<String, usize>,
    ahead: BTreeMap<String, usize>,
    /// Those of `.`, which have yet to be printed as labels.
    places: Vec<usize>,
}

impl Temporaries {
    fn define(&mut self, label: &str) -> Option<String> {
        is_numeric(label).then_some(())?;
        let index = self.ahead.remove(label).unwrap_or_else(|| self.fresh());
        self.behind.insert(label.into(), index);
        Some(temporary_name(index))
    }

    fn refer(&mut self, name: &str) -> Option<String> {
        let index = if name == "." {
            let index = self.fresh();
            self.places.push(index);
            index
        } else if let Some(label) = name.strip_suffix('f').filter(|label| is_numeric(label)) {
            let index = self.ahead.get(label).copied().unwrap_or_else(|| self.fresh());
            *self.ahead.entry(label.into()).or_insert(index)
        } else {
            *self.behind.get(name.strip_suffix('b')?)?
        };
        Some(temporary_name(index))
    }

    /// Puts a label for each new `.` into `out`, at `start`.
    fn define_places(&mut self, out: &mut Vec<u8>, start: usize) {
        for index in self.places.drain(..).rev() {
            out.splice(start..start, (temporary_name(index) + ":\n").into_bytes());
        }
    }

    fn fresh(&mut self) -> usize {
        self.count += 1;
        self.count - 1
    }
}

fn temporary_name(index: usize) -> String {
    format!(".Ltmp{index}")
}
