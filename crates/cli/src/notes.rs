//! What standard error is told about the input and the target.

use crate::args::Args;
use crate::caret::point_at;
use crate::output::Output;
use crate::status::Status;
use crate::terminal;
use gfxlens_api::{name_object, name_objects};
use gfxlens_input::{Form, Input, Origin, Reading, Severity, Suggestion, TargetChoice};
use std::fmt::Arguments;
use std::io;

pub struct Notes<'a> {
    name: &'a str,
    args: &'a Args,
    /// What the user has been told, so that `--each-line` does not repeat it.
    readings: Vec<Reading>,
    last_choice: Option<TargetChoice>,
    lacks_lines: bool,
    is_assembly: bool,
    status: Status,
}

impl<'a> Notes<'a> {
    pub fn new(name: &'a str, args: &'a Args) -> Notes<'a> {
        Notes {
            name,
            args,
            readings: Vec::new(),
            last_choice: None,
            lacks_lines: false,
            is_assembly: false,
            status: Status::Success,
        }
    }

    /// The exit status that the notes so far call for.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Says how the input was read, wherever the user could have meant something else.
    /// Assembly needs its `text`, to show the lines that have errors.
    pub fn on_reading(&mut self, input: &Input, text: &str, output: &mut Output) -> io::Result<()> {
        self.is_assembly = input.is_assembly();
        if let Some(region) = input.regions().first() {
            match region.line_of(0) {
                Some(_) => self.on_text(input, output)?,
                None => self.on_binary(input, output)?,
            }
        }
        if self.args.lines
            && !input.has_source_lines()
            && !std::mem::replace(&mut self.lacks_lines, true)
        {
            let advice = "they come from a code object that was compiled with -g";
            self.say(format_args!(" note: there are no source lines here; {advice}"), output)?;
        }
        for notice in input.notices() {
            let (label, status) = match notice.severity() {
                Severity::Error if self.is_assembly => ("error", Status::Rejected),
                Severity::Error => ("error", Status::BadUsageOrInput),
                _ if self.is_assembly && self.args.llvm_mc.no_warn => continue,
                _ => ("warning", if self.args.strict { Status::Rejected } else { Status::Success }),
            };
            self.status = self.status.max(status);
            let (line, column, message) = (notice.line(), notice.column(), notice.message());
            let place = if line > 0 { format!("{line}:{column}:") } else { String::new() };
            self.say(format_args!("{place} {label}: {message}"), output)?;
            if self.is_assembly && notice.severity() == Severity::Error {
                point_at(text.as_bytes(), notice.span().start);
            }
        }
        Ok(())
    }

    fn on_text(&mut self, input: &Input, output: &mut Output) -> io::Result<()> {
        if let (Some(open), objects) = (input.object(), input.objects()) {
            let (name, number, count) =
                (terminal::escaped(objects[open].name()), open + 1, objects.len());
            self.last_choice = None;
            self.say(
                format_args!(
                    " note: this is {name}, array {number} of {count}; --object picks one"
                ),
                output,
            )?;
        }
        let reading = input.reading();
        // Every listing could be assembled too, which is not worth a note.
        let others = || input.other_readings().iter().filter(|other| other.form() == Form::Bytes);
        if input.is_assembly() || others().next().is_none() || self.readings.contains(&reading) {
            return Ok(());
        }
        self.readings.push(reading);
        let offer =
            |other: &Reading| format!("{other} (--byte-order {})", other.byte_order().name());
        let others: Vec<String> = others().map(offer).collect();
        self.say(format_args!(" note: read as {reading}, not as {}", others.join(" or ")), output)
    }

    fn on_binary(&self, input: &Input, output: &mut Output) -> io::Result<()> {
        if self.args.options().byte_order.is_some() {
            self.say(
                format_args!(" warning: --byte-order has no effect on a binary file"),
                output,
            )?;
        }
        match (input.object(), input.objects()) {
            (None, _) => self
                .say(format_args!(" note: this is not text, so it was read as raw code"), output),
            (Some(open), objects @ [_, _, ..]) => {
                let (shown, others) =
                    (name_object(objects, open), name_objects(objects, Some(open)));
                let hint = "choose with --object, and see them with --list";
                self.say(
                    format_args!(
                        " note: this is code object {shown}; the file also has {others}; {hint}"
                    ),
                    output,
                )
            }
            _ => Ok(()),
        }
    }

    /// Says where the target came from, unless that is all the user's own choice.
    pub fn on_target(
        &mut self,
        input: &Input,
        choice: &TargetChoice,
        output: &mut Output,
    ) -> io::Result<()> {
        // The errors of assembly depend on the target, even if they leave no code.
        let has_errors = input.is_assembly() && !input.notices().is_empty();
        if input.regions().is_empty() && !has_errors || self.last_choice.as_ref() == Some(choice) {
            return Ok(());
        }
        self.last_choice = Some(choice.clone());
        // Those of a target that the user chose were given before the input was read.
        for warning in choice.warnings.iter().filter(|_| choice.origin != Origin::Chosen) {
            self.say(format_args!(" warning: {warning}"), output)?;
        }
        if choice.origin != Origin::Chosen || choice.attributes_from.is_some() {
            let line = input.regions().first().and_then(|region| region.line_of(0));
            let line = line
                .filter(|_| self.args.each_line && choice.origin.is_guess() && !input.is_assembly())
                .map(|line| format!("{line}:"))
                .unwrap_or_default();
            let hint = if choice.origin.is_guess() { " Choose one with --mcpu." } else { "" };
            self.say(format_args!("{line} note: {choice}{hint}"), output)?;
        }
        let cpu = choice.target.cpu();
        let object = input.object().map(|index| &input.objects()[index]);
        match object.filter(|object| !object.runs_on(cpu)) {
            Some(object) if !object.target_id().is_empty() || object.problem().is_some() => {
                let own = Some(object.target_id()).filter(|id| !id.is_empty());
                let (own, cpu) = (own.unwrap_or("a GPU that gfxlens does not know"), cpu.name());
                self.say(
                    format_args!(" warning: the code is for {own}, but is decoded as {cpu}"),
                    output,
                )
            }
            _ => Ok(()),
        }
    }

    /// Offers another target, which the code fits far better.
    pub fn on_fit(&self, better: &Suggestion, output: &mut Output) -> io::Result<()> {
        let mattr = better.target.mattr();
        let mattr = if mattr.is_empty() { mattr } else { format!(" --mattr {mattr}") };
        let cpu = better.target.cpu().name();
        self.say(format_args!(" note: {better} Try --mcpu {cpu}{mattr}"), output)
    }

    pub fn on_no_code(
        &mut self,
        is_empty: bool,
        skip: Option<usize>,
        output: &mut Output,
    ) -> io::Result<()> {
        if self.status == Status::BadUsageOrInput
            || self.is_assembly && self.status == Status::Rejected
        {
            return Ok(());
        }
        if is_empty || self.is_assembly && skip.is_none() {
            return self.say(format_args!(" note: there is no code in the input"), output);
        }
        self.status = Status::BadUsageOrInput;
        match skip {
            Some(skip @ 1..) => {
                self.say(format_args!(" error: there is no code after --skip {skip}"), output)
            }
            _ => self.say(format_args!(" error: no machine code was found in the text"), output),
        }
    }

    /// Writes the input's name, a colon and `message`, after whatever has been listed so far.
    fn say(&self, message: Arguments, output: &mut Output) -> io::Result<()> {
        output.flush()?;
        terminal::say(format_args!("{}:{message}", self.name));
        Ok(())
    }
}
