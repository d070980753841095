//! The ordinary run: reads the input, reports on it, and prints a listing or JSON.

use crate::args::Args;
use crate::listing::Listing;
use crate::output::Output;
use crate::source::{Source, refusal};
use crate::status::{Failure, Status};
use crate::terminal;
use gfxlens_decoder::Target;
use gfxlens_input::{
    Detail, Input, Options, Reading, Severity, read_each_line, read_file, text_of,
};
use std::io;

pub fn decode(
    source: Source,
    target: Target,
    args: &Args,
    output: &mut Output,
) -> Result<Status, Failure> {
    let Source { name, bytes } = source;
    let options = Options::default();
    let refused = |error: gfxlens_input::Error| refusal(&name, error);
    let mut printer = Printer {
        name: &name,
        target,
        args,
        output,
        listing: Listing::new(target, args),
        announced: Vec::new(),
        status: Status::Success,
    };
    if args.each_line {
        let Some(text) = text_of(&bytes).map_err(refused)? else {
            return Err(refusal(&name, "this is a binary file, and --each-line needs text"));
        };
        for input in read_each_line(&text, &options).map_err(refused)? {
            printer.print(&input)?;
        }
    } else {
        let input = read_file(bytes, &options).map_err(refused)?;
        if input.regions().is_empty() && input.notices().is_empty() {
            terminal::say(format_args!("{name}: note: there is no code in the input"));
        }
        printer.print(&input)?;
    }
    Ok(printer.status)
}

struct Printer<'a> {
    name: &'a str,
    target: Target,
    args: &'a Args,
    output: &'a mut Output,
    listing: Listing,
    /// The readings that the user has been told of, so that `--each-line` tells of each once.
    announced: Vec<Reading>,
    status: Status,
}

impl Printer<'_> {
    fn print(&mut self, input: &Input) -> io::Result<()> {
        self.announce_reading(input)?;
        self.report_notices(input)?;
        let all_valid = if self.args.json {
            self.write_json(input)?
        } else {
            self.listing.write(input, self.output)?
        };
        if self.args.strict && !(all_valid && input.notices().is_empty()) {
            self.status = self.status.max(Status::Rejected);
        }
        Ok(())
    }

    /// Says how the input was read, wherever the user could have meant something else.
    fn announce_reading(&mut self, input: &Input) -> io::Result<()> {
        let (name, reading) = (self.name, input.reading());
        let Some(region) = input.regions().first() else { return Ok(()) };
        if self.announced.contains(&reading) {
            return Ok(());
        }
        if let Some(other) = input.other_readings().first() {
            self.output.flush()?;
            terminal::say(format_args!("{name}: note: read as {reading}, not as {other}"));
            self.announced.push(reading);
        } else if region.line_of(0).is_none() {
            terminal::say(format_args!(
                "{name}: note: this is not text, so it was read as raw code"
            ));
        }
        Ok(())
    }

    fn report_notices(&mut self, input: &Input) -> io::Result<()> {
        for notice in input.notices() {
            let is_error = notice.severity() == Severity::Error;
            if is_error {
                self.status = Status::BadUsageOrInput;
            }
            let (name, line, column) = (self.name, notice.line(), notice.column());
            let label = if is_error { "error" } else { "warning" };
            self.output.flush()?;
            terminal::say(format_args!("{name}:{line}:{column}: {label}: {}", notice.message()));
        }
        Ok(())
    }

    /// Gives whether every record was valid.
    fn write_json(&mut self, input: &Input) -> io::Result<bool> {
        let detail = if self.args.explain { Detail::Explained } else { Detail::Plain };
        let mut all_valid = true;
        for record in input.records(self.target, detail) {
            all_valid &= record.is_valid();
            serde_json::to_writer(&mut self.output.buffer, &record)?;
            self.output.buffer.push(b'\n');
            self.output.drain()?;
        }
        Ok(all_valid)
    }
}
