//! `--check`: missing waits and hazards, laid out as a compiler's messages are.

use crate::args::Args;
use crate::output::Output;
use crate::parallel::for_each_function;
use crate::reader::for_each_program;
use crate::source::Source;
use crate::status::{Failure, Status};
use crate::terminal::{self, BOLD, CYAN, RED, escaped, paint};
use gfxlens_analysis::{Finding, Fix, Function, Kind, Severity, blind_spot};
use gfxlens_api::FindingRecord;
use gfxlens_decoder::Target;
use gfxlens_input::{Input, demangle};
use std::collections::BTreeMap;
use std::io::{self, Write};

/// Of each kind in each function. An unrolled loop would bury the errors under one note.
const MOST_NOTES: usize = 5;

pub fn check(source: Source, args: &Args, output: &mut Output) -> Result<Status, Failure> {
    let (file, colour) = (escaped(&source.name), terminal::wants_colour());
    let (mut errors, mut notes, mut instructions) = (0, 0, 0);
    let mut has_code = false;
    let status = for_each_program(source, args, output, |input, choice, output| {
        has_code = has_instruction(input, choice.target);
        if !has_code {
            return Ok(());
        }
        // The instructions that are missing would make faults of their own.
        if input.first_error().is_some() {
            terminal::say(format_args!(
                "{file}: note: the input has errors, so nothing was checked"
            ));
            return Ok(());
        }
        if let Some(sentence) = blind_spot(choice.target.cpu()) {
            terminal::say(format_args!("{file}: note: {sentence}"));
        }
        // It gives how many errors, notes and instructions there are.
        let write = |function: &Function, output: &mut Output| {
            if args.json {
                let records = FindingRecord::all(function, choice);
                records.iter().try_for_each(|record| output.json(record))?;
                let is_error = |record: &&FindingRecord| record.severity == Severity::Error.name();
                return Ok([records.iter().filter(is_error).count(), 0, 0]);
            }
            let findings = function.check();
            let errors = findings.iter().filter(|each| each.severity == Severity::Error).count();
            Report { file: &file, function, colour }.write_all(&findings, output)?;
            Ok([errors, findings.len() - errors, function.steps().len()])
        };
        let add = |[own_errors, own_notes, own_instructions]: [usize; 3]| {
            errors += own_errors;
            notes += own_notes;
            instructions += own_instructions;
        };
        Ok(for_each_function(input, choice.target, output, write, add)?)
    })?;
    if !has_code {
        output.flush()?;
        terminal::say(format_args!(
            "{file}: error: there is no valid instruction, so nothing was checked"
        ));
        return Ok(Status::BadUsageOrInput);
    }
    if !args.json && instructions > 0 {
        let [errors, notes, instructions] =
            [(errors, "error"), (notes, "note"), (instructions, "instruction")].map(
                |(count, noun)| format!("{count} {noun}{}", if count == 1 { "" } else { "s" }),
            );
        writeln!(output.buffer, "{errors} and {notes} in {instructions}")?;
    }
    Ok(if errors > 0 { status.max(Status::Rejected) } else { status })
}

fn has_instruction(input: &Input, target: Target) -> bool {
    let mut words = input.regions().iter().flat_map(|region| region.instructions(target));
    words.any(|(_, instruction)| instruction.is_valid())
}

struct Report<'a> {
    file: &'a str,
    function: &'a Function<'a>,
    colour: bool,
}

impl Report<'_> {
    fn write_all(&self, findings: &[Finding], output: &mut Output) -> io::Result<()> {
        if !findings.is_empty() {
            self.write_heading(&mut output.buffer)?;
        }
        let mut notes = BTreeMap::<Kind, usize>::new();
        for finding in findings {
            let count = notes.entry(finding.kind).or_default();
            *count += usize::from(finding.severity == Severity::Note);
            if finding.severity == Severity::Error || *count <= MOST_NOTES {
                self.write(finding, &mut output.buffer)?;
                output.drain()?;
            }
        }
        for (kind, count) in notes.into_iter().filter(|&(_, count)| count > MOST_NOTES) {
            let (file, more, kind) = (self.file, count - MOST_NOTES, kind.name());
            writeln!(output.buffer, "{file}: note: --json has {more} more of this kind [{kind}]")?;
        }
        Ok(())
    }

    fn write_heading(&self, out: &mut Vec<u8>) -> io::Result<()> {
        let Some(name) = self.function.name() else { return Ok(()) };
        let name = escaped(&demangle(name).unwrap_or_else(|| name.into()));
        writeln!(out, "{}: in {name}:", self.file)
    }

    fn write(&self, finding: &Finding, out: &mut Vec<u8>) -> io::Result<()> {
        let place = format!("{}:{}: ", self.file, self.place(finding.step));
        paint(BOLD, self.colour, out, |out| out.extend(place.as_bytes()));
        let style = if finding.severity == Severity::Error { RED } else { CYAN };
        paint(style, self.colour, out, |out| out.extend(finding.severity.name().as_bytes()));
        writeln!(out, ": {} [{}]", finding.message, finding.kind.name())?;

        let cause = finding.cause.map(|step| ("cause", step));
        let path = finding.path.iter().map(|&step| ("taken", step));
        let rows: Vec<_> = cause.into_iter().chain(path).chain([("here", finding.step)]).collect();
        let width = rows.iter().map(|&(_, step)| self.place(step).len()).max().unwrap_or_default();
        for (role, index) in rows {
            let text = self.function.steps()[index].text();
            writeln!(out, "  {role:5}  {:>width$}  {text}", self.place(index))?;
        }
        match &finding.fix {
            Some(Fix::Insert(lines)) => {
                writeln!(out, "  fix    insert `{}` before it", listed(lines))
            }
            Some(Fix::Replace(lines)) => {
                writeln!(out, "  fix    replace it with `{}`", listed(lines))
            }
            None => Ok(()),
        }
    }

    /// The line in a text, and otherwise the address.
    fn place(&self, step: usize) -> String {
        let address = || format!("{:#x}", self.function.steps()[step].address());
        self.function.line_of(step).map_or_else(address, |line| line.to_string())
    }
}

fn listed(lines: &str) -> String {
    lines.replace('\n', "` and `")
}
