//! A program as llvm-mc prints it again. That takes one pass, since labels are left to fixups.

use super::directive::data_directive;
use super::outline::{Statement, walk};
use super::pass::{Fault, Pass, fault_in};
use super::symbols::is_numeric;
use super::syntax::{Piece, STRANGE};
use crate::text::{CleanLine, CleanLines, lines_of, notice};
use crate::{Error, Notice, Severity};
use gfxlens_decoder::Target;
use gfxlens_decoder::assemble::echo_expression;
use std::collections::BTreeMap;
use std::ops::Range;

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
    let mut transcriber = Transcriber {
        pass: Pass::first(text, &assembler),
        target,
        show_encoding: options.show_encoding,
        undeclared_target: options.target_id.as_deref(),
        temporaries: Temporaries::default(),
        out: Vec::new(),
    };
    if options.each_line {
        while let Some(line) = lines.split_line() {
            transcriber.pass = Pass::first(text, &assembler);
            if let stopped @ Err(_) = transcriber.program(line, &mut visit)? {
                return Ok(stopped);
            }
        }
    } else if let stopped @ Err(_) = transcriber.program(lines, &mut visit)? {
        return Ok(stopped);
    }
    transcriber.declare_target();
    let (offset, place) = (transcriber.pass.here(), text.len());
    Ok(visit(TranscriptEntry::Lines { text: &transcriber.out, offset, place }))
}

struct Transcriber<'a> {
    /// It keeps the symbols, and judges the directives.
    pass: Pass<'a>,
    target: Target,
    show_encoding: bool,
    undeclared_target: Option<&'a str>,
    temporaries: Temporaries,
    /// The lines of the present statement.
    out: Vec<u8>,
}

impl Transcriber<'_> {
    fn program<E>(
        &mut self,
        lines: CleanLines<'_>,
        visit: &mut dyn FnMut(TranscriptEntry<'_>) -> Result<(), E>,
    ) -> Result<Result<(), E>, Error> {
        let mut visited = Ok(());
        walk(lines, &mut |line, statement| {
            visited = self.take(line, statement, visit);
            visited.is_ok() && self.pass.is_within_limits(line)
        });
        self.pass.refusal.take().map_or(Ok(visited), Err)
    }

    fn take<E>(
        &mut self,
        line: &CleanLine<'_>,
        statement: Statement<'_>,
        visit: &mut dyn FnMut(TranscriptEntry<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        let offset = self.pass.here();
        let outcome = match statement {
            Statement::Instruction(text) => self.instruction(line, text),
            _ => self.other_statement(line, statement).map(|()| Vec::new()),
        };
        let (severity, faults) = match outcome {
            Ok(warnings) => (Severity::Warning, warnings),
            Err(fault) => (Severity::Error, vec![fault]),
        };
        for (span, message) in faults {
            let message = message.replace(STRANGE, "?");
            let notice = notice(severity, line, span, offset, format_args!("{message}"));
            visit(TranscriptEntry::Notice(&notice))?;
        }
        visit(TranscriptEntry::Lines { text: &self.out, offset, place: line.span(0..0).start })?;
        self.out.clear();
        Ok(())
    }

    /// Gives its warnings.
    fn instruction(&mut self, line: &CleanLine<'_>, text: Piece<'_>) -> Result<Vec<Fault>, Fault> {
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
        let in_line = |span: Range<usize>| text.start + span.start..text.start + span.end;
        Ok(assembled.warnings.into_iter().map(|(span, why)| (in_line(span), why)).collect())
    }

    fn other_statement(
        &mut self,
        line: &CleanLine<'_>,
        statement: Statement<'_>,
    ) -> Result<(), Fault> {
        let original = |piece: Piece<'_>| line.original(piece.span());
        // An assignment is spelled with the values from before it.
        match statement {
            Statement::Label(name) | Statement::DataLabel(name) => {
                let temporary = self.temporaries.define(name.text);
                self.print(&[temporary.as_deref().unwrap_or(original(name)), ":"]);
            }
            Statement::Assignment(name, value) => {
                let spelled = self.expression(line, value);
                self.print(&[".set ", original(name), ", ", &spelled]);
                let between = line.bytes.get(name.span().end..value.start).unwrap_or_default();
                if !between.contains(&b'=') {
                    self.print(&["\t.no_dead_strip\t", original(name)]);
                }
            }
            Statement::Directive(name, arguments) => self.directive(line, name, arguments)?,
            Statement::Skipped(whole) => {
                let (name, arguments) = whole.split_name();
                self.directive(line, name, arguments)?;
            }
            Statement::Described(_) => self.print(&[line.original(0..line.bytes.len())]),
            Statement::Instruction(_) | Statement::Macro(_) | Statement::Unclosed(_) => {}
        }
        self.pass.carry_out(line, statement).inspect_err(|_| self.out.clear())
    }

    fn directive(
        &mut self,
        line: &CleanLine<'_>,
        name: Piece<'_>,
        arguments: Piece<'_>,
    ) -> Result<(), Fault> {
        if let Some(name) = data_directive(name.text) {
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
            self.print(&["\t", name.text, gap, line.original(arguments.span())]);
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

    /// What cannot be read, such as a call of `max`, stays as it is written.
    fn expression(&mut self, line: &CleanLine<'_>, text: Piece<'_>) -> String {
        let symbols = |name: &str| self.pass.symbols.get(name, self.pass.here());
        let spelled =
            echo_expression(text.text, &symbols, &mut |name| self.temporaries.refer(name));
        let end = self.out.len();
        self.temporaries.define_places(&mut self.out, end);
        spelled.unwrap_or_else(|_| line.original(text.span()).into())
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
