//! The ordinary run: chooses the target, and prints a listing or JSON.

use crate::args::Args;
use crate::listing::Listing;
use crate::output::Output;
use crate::parallel::Sharing;
use crate::reader::for_each_input;
use crate::source::Source;
use crate::status::{Failure, Status};
use gfxlens_api::{Detail, Record, records, records_in, target_named_in};
use gfxlens_input::{Input, Part, TargetChoice, text_of};
use std::io;

pub fn decode(source: Source, args: &Args, output: &mut Output) -> Result<Status, Failure> {
    let options = args.options_for(&source);
    let listing = Listing::new(args);
    // There may be millions of lines, so what holds for all of them is worked out once.
    let common = match options.mcpu {
        _ if !args.each_line || args.assembles() => None,
        Some(_) => Some(Input::default().target(&options)?),
        None => {
            text_of(&source.bytes).ok().flatten().and_then(|text| target_named_in(&text, &options))
        }
    };
    let mut all_valid = true;
    // The first part of an input settles its target, and is the sample for a better one.
    let (mut settled, mut better) = (None, None);
    let status = for_each_input(source, args, options.clone(), output, |part, notes, output| {
        let (input, is_first) = (part.input, part.regions.start == 0);
        let choice = match (&common, &settled) {
            (Some(choice), _) => choice,
            (None, Some(choice)) if !is_first => choice,
            (None, _) => settled.insert(input.target(&options)?),
        };
        if is_first {
            notes.on_target(input, choice, output)?;
        }
        if is_first && !args.each_line && !choice.origin.is_guess() {
            better = input.better_target(choice.target);
        }
        all_valid &= if args.json {
            write_json(part, choice, args, output)?
        } else {
            listing.write(part, choice.target, output)?
        };
        if part.regions.end == input.regions().len()
            && let Some(better) = better.take()
        {
            notes.on_fit(&better, output)?;
        }
        Ok(())
    })?;
    Ok(if args.strict && !all_valid { status.max(Status::Rejected) } else { status })
}

/// Gives whether every record was valid.
fn write_json(
    part: &Part,
    choice: &TargetChoice,
    args: &Args,
    output: &mut Output,
) -> io::Result<bool> {
    let detail = if args.explain { Detail::Explained } else { Detail::Plain };
    // Text that was not understood has records too, which go between those of the code.
    if part.input.first_error().is_some() {
        return write_records(records(part, choice, detail), output);
    }
    let (sharing, mut all_valid) =
        (Sharing::new(part.total_size, if args.explain { 500 } else { 30 }), true);
    sharing.write_all(
        part.stretches(choice.target, sharing.job_size()),
        |stretch| stretch.offsets.len(),
        |stretch, output| write_records(records_in(stretch, part.input, choice, detail), output),
        output,
        |is_valid| all_valid &= is_valid,
    )?;
    Ok(all_valid)
}

fn write_records<'a>(
    records: impl Iterator<Item = Record<'a>>,
    output: &mut Output,
) -> io::Result<bool> {
    let mut all_valid = true;
    for record in records {
        output.code_done += record.size();
        all_valid &= record.is_valid();
        output.json(&record)?;
    }
    Ok(all_valid)
}
