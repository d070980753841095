//! The ordinary run: chooses the target, and prints a listing or JSON.

use crate::args::Args;
use crate::listing::Listing;
use crate::notes::is_guess;
use crate::output::Output;
use crate::reader::for_each_input;
use crate::source::Source;
use crate::status::{Failure, Status};
use gfxlens_decoder::Target;
use gfxlens_input::{Detail, Options, Origin, Part, TargetChoice, read_text, text_of};
use std::io;

/// `chosen` is the target that the user's options give.
pub fn decode(
    source: Source,
    chosen: Option<Target>,
    args: &Args,
    output: &mut Output,
) -> Result<Status, Failure> {
    let options = args.options();
    let listing = Listing::new(args);
    let named = (args.each_line && chosen.is_none() && !args.assembles())
        .then(|| named_in(&source, &options))
        .flatten();
    let mut all_valid = true;
    // The first part of an input settles its target, and is the sample for a better one.
    let (mut settled, mut better) = (None, None);
    let status = for_each_input(source, args, options.clone(), output, |part, notes, output| {
        let (input, is_first) = (part.input, part.regions.start == 0);
        let (target, is_guess) = match chosen {
            _ if !is_first && let Some(settled) = settled => settled,
            // There may be millions of lines, so none is asked what it would choose.
            Some(target) if args.each_line && !input.is_assembly() => (target, false),
            _ => {
                let choice = named.clone().map_or_else(|| input.target(&options), Ok)?;
                notes.on_target(input, &choice, output)?;
                (choice.target, is_guess(&choice))
            }
        };
        settled = Some((target, is_guess));
        if is_first && !args.each_line && !is_guess {
            better = input.better_target(target);
        }
        all_valid &= if args.json {
            write_json(part, target, is_guess, args, output)?
        } else {
            listing.write(part, target, output)?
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

/// The target that some line of the text names, which then holds for every line.
fn named_in(source: &Source, options: &Options) -> Option<TargetChoice> {
    let whole = read_text(&text_of(&source.bytes).ok()??, options).ok()?;
    whole.target(options).ok().filter(|choice| matches!(choice.origin, Origin::Named { .. }))
}

/// Gives whether every record was valid.
fn write_json(
    part: &Part,
    target: Target,
    is_guess: bool,
    args: &Args,
    output: &mut Output,
) -> io::Result<bool> {
    let detail = if args.explain { Detail::Explained } else { Detail::Plain };
    let mut all_valid = true;
    for record in part.records(target, detail) {
        output.code_done += record.size();
        all_valid &= record.is_valid();
        output.json(&record.with_guess(is_guess))?;
    }
    Ok(all_valid)
}
