//! Turns lines into statements, and expands macros, repeats, conditions and inclusions on the way.
//!
//! What is expanded may depend on any symbol so far, so each pass expands the text anew, and
//! nothing but the bodies is stored.

mod arguments;
mod conditions;
mod directives;
mod files;
mod macros;
mod source;

use super::line::{Call, Line};
use super::outline::{Reader, Statement};
use super::prescan::prescan;
use super::syntax::{Fault, Piece};
use crate::Error;
use crate::lines::clean::CleanLines;
use conditions::Conditions;
use files::Files;
use macros::Macro;
use source::{Fetched, Source};
use std::cell::Cell;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;

/// The limits on all that is expanded or included.
const MOST_LINES: usize = 4_000_000;
const MOST_BYTES: usize = 64 << 20;
/// Of expansions within each other. Each takes some of the stack.
const MOST_DEPTH: usize = 100;
/// Past so many lines, a prescan finds out whether a limit lies ahead, since it is much faster.
const LINES_BEFORE_PRESCAN: usize = 10_000;

/// The blocks that describe a kernel, by how they start and end.
const BLOCKS: [(&str, &str); 5] = [
    (".amdhsa_kernel", ".end_amdhsa_kernel"),
    (".amdgpu_metadata", ".end_amdgpu_metadata"),
    (".amdgpu_pal_metadata", ".end_amdgpu_pal_metadata"),
    (".amd_kernel_code_t", ".end_amd_kernel_code_t"),
    (".amd_amdgpu_hsa_metadata", ".end_amd_amdgpu_hsa_metadata"),
];

/// A program's text, with the files that it includes.
pub(super) struct Text<'a> {
    /// All of the user's text, of which the program may be one line.
    pub whole: &'a str,
    lines: CleanLines<'a>,
    files: Files<'a>,
    is_prescanned: Cell<bool>,
}

impl<'a> Text<'a> {
    pub fn new(whole: &'a str, lines: CleanLines<'a>, folders: &'a [PathBuf]) -> Text<'a> {
        Text { whole, lines, files: Files::new(folders), is_prescanned: Cell::new(false) }
    }
}

/// Why reading ends early.
enum Stop {
    /// Only the innermost expansion does.
    Exit,
    End,
    Refused(Error),
}

type Flow<T = ()> = Result<T, Stop>;

struct Expander<'a> {
    text: &'a Text<'a>,
    reader: &'a mut dyn Reader,
    macros: BTreeMap<String, Rc<Macro>>,
    /// How many macros have been called.
    calls: usize,
    /// Whether `.altmacro` is in force.
    is_alternate: bool,
    depth: usize,
    /// How much has been expanded.
    lines: usize,
    bytes: usize,
    /// The limit of a prescan, which may be less than that of assembling.
    prescan_lines: Option<usize>,
}

/// Gives `reader` each statement of the text. Only a prescan has its own limit of expanded lines.
pub(super) fn read(
    text: &Text<'_>,
    prescan_lines: Option<usize>,
    reader: &mut dyn Reader,
) -> Result<(), Error> {
    let mut expander = Expander {
        text,
        reader,
        macros: BTreeMap::new(),
        calls: 0,
        is_alternate: false,
        depth: 0,
        lines: 0,
        bytes: 0,
        prescan_lines,
    };
    match expander.read(Source::of_text(text.lines.clone(), None), None) {
        Err(Stop::Refused(error)) => Err(error),
        _ => Ok(()),
    }
}

fn refusal(line: &Line<'_>, limit: std::fmt::Arguments<'_>) -> Stop {
    let message = format!("line {} passes the limit of {limit}", line.outer.number);
    Stop::Refused(Error::NoMachineCode(message))
}

impl Expander<'_> {
    fn read(&mut self, mut source: Source<'_>, call: Option<&Call<'_>>) -> Flow {
        let (mut code, mut conditions) = (String::new(), Conditions::default());
        while let Some(fetched) = self.fetch(&mut source, &mut code, call)? {
            let line = fetched.line(&code, call);
            if fetched.is_preprocessor_endif() && !source.is_in_comment() {
                self.give(&line, Statement::PreprocessorEndif)?;
            }
            let mut rest = line.code;
            while let Some((label, after)) = rest.split_label().filter(|_| conditions.hold()) {
                let is_code = self.reader.symbols().sections.is_code();
                let kind = if is_code { Statement::Label } else { Statement::DataLabel };
                self.give(&line, kind(label))?;
                rest = after;
            }
            if rest.text.is_empty() || self.condition(&line, rest, &fetched, &mut conditions)? {
                continue;
            }
            if conditions.hold() {
                self.statement(&line, rest, &mut source)?;
            }
        }
        let unclosed = source.close_comment().map(|opening| (opening, "*/"));
        match unclosed.or_else(|| Some((conditions.into_open()?, ".endif"))) {
            Some((opening, end)) => self.give(&opening.line("", call), Statement::Unclosed(end)),
            None => Ok(()),
        }
    }

    /// Reads the lines that `span` of a line stands for.
    fn expand(&mut self, source: Source<'_>, line: &Line<'_>, span: Piece<'_>) -> Flow {
        if self.depth == MOST_DEPTH {
            return Err(refusal(line, format_args!("{MOST_DEPTH} expansions within each other")));
        }
        self.depth += 1;
        let flow = self.read(source, Some(&Call { line, span: span.span() }));
        self.depth -= 1;
        flow
    }

    fn statement(&mut self, line: &Line<'_>, whole: Piece<'_>, source: &mut Source<'_>) -> Flow {
        let (name, rest) = whole.split_name();
        if rest.text.starts_with('=') && !name.text.is_empty() {
            return self.give(line, Statement::Assignment(name, rest.after(1)));
        }
        if let Some(called) = self.macros.get(name.text).cloned() {
            return self.call(&called, line, whole);
        }
        if !name.text.starts_with('.') {
            return self.give(line, Statement::Instruction(whole));
        }
        let word = name.lowercase();
        if self.directive(&word, line, whole, source)? {
            return Ok(());
        }
        self.give(line, Statement::Directive(name, rest))?;
        match BLOCKS.iter().find(|block| block.0 == word) {
            Some((_, end)) => self.block(end, line, source),
            None => Ok(()),
        }
    }

    /// Gives the lines that describe a kernel, up to the one that starts with `end`.
    fn block(&mut self, end: &'static str, opening: &Line<'_>, source: &mut Source<'_>) -> Flow {
        let mut code = String::new();
        while let Some(fetched) = self.fetch(source, &mut code, opening.call)? {
            let line = fetched.line(&code, opening.call);
            if !line.code.text.is_empty() {
                self.give(&line, Statement::Described(line.code))?;
            }
            if line.code.split_name().0.text.eq_ignore_ascii_case(end) {
                return Ok(());
            }
            // Metadata is YAML, in which `/*` opens nothing.
            source.close_comment();
        }
        self.give(opening, Statement::Unclosed(end))
    }

    /// Puts the next line into `code`.
    fn fetch<'s>(
        &mut self,
        source: &mut Source<'s>,
        code: &mut String,
        call: Option<&Call<'_>>,
    ) -> Flow<Option<Fetched<'s>>> {
        let fetched = source.next_line(code, MOST_BYTES - self.bytes);
        if let (Some(fetched), Some(call)) = (&fetched, call) {
            self.spend(call.line, 1, fetched.size)?;
        }
        Ok(fetched)
    }

    /// Refuses the program unless the limits leave so much.
    fn check_room(&self, line: &Line<'_>, lines: usize, bytes: usize) -> Flow {
        let most_lines = self.prescan_lines.unwrap_or(MOST_LINES);
        if lines > most_lines - self.lines {
            return Err(refusal(line, format_args!("{most_lines} expanded lines")));
        }
        if bytes > MOST_BYTES - self.bytes {
            return Err(refusal(line, format_args!("{} MiB of expanded text", MOST_BYTES >> 20)));
        }
        Ok(())
    }

    fn spend(&mut self, line: &Line<'_>, lines: usize, bytes: usize) -> Flow {
        self.check_room(line, lines, bytes)?;
        (self.lines, self.bytes) = (self.lines + lines, self.bytes + bytes);
        if self.lines > LINES_BEFORE_PRESCAN
            && self.prescan_lines.is_none()
            && !self.text.is_prescanned.replace(true)
        {
            let cpu = self.reader.symbols().cpu;
            let findings = prescan(self.text, cpu, MOST_LINES, &mut |_, _, _| true);
            return findings.refusal.map_or(Ok(()), |error| Err(Stop::Refused(error)));
        }
        Ok(())
    }

    fn give(&mut self, line: &Line<'_>, statement: Statement<'_>) -> Flow {
        if self.reader.take(line, statement) { Ok(()) } else { Err(Stop::End) }
    }

    /// Gives the value, or tells the reader why there is none.
    fn or_report<T>(&mut self, line: &Line<'_>, result: Result<T, Fault>) -> Flow<Option<T>> {
        match result {
            Ok(value) => Ok(Some(value)),
            Err(fault) => self.report(line, fault).map(|()| None),
        }
    }

    fn report(&mut self, line: &Line<'_>, (span, message): Fault) -> Flow {
        self.give(line, Statement::Mistake(span.start, span.end, &message))
    }
}
