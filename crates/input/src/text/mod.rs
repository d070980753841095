//! Reads machine code out of text, in whatever layout a tool or a person gave it.
//!
//! No layout is known by name. Each line is split into runs of numbers, and runs that stand in the
//! same place form a column (`scanner`, `runs`). A census samples each column, whose addresses,
//! notation and byte order are then worked out (`survey`, `ranking`). The column with the best
//! structure and the most plausible code is read through the whole text (`reader`).

mod addresses;
mod annotation;
mod byte_list;
mod census;
mod choice;
mod clean;
mod code;
mod copies;
mod fallback;
mod fault;
mod gutter;
mod judge;
mod layout;
mod lead;
mod line;
mod mentions;
mod notation;
mod notices;
mod output;
mod pcs;
mod ranking;
mod reader;
mod runs;
mod scanner;
mod stretch;
mod survey;
mod token;
mod values;
mod vocabulary;

pub(crate) use clean::{CleanLine, CleanLines};
pub(crate) use notices::{Notices, notice};
pub(crate) use vocabulary::{is_among, is_mnemonic};

use crate::assembly::{assemble, is_assembly};
use crate::named_target::NamedTarget;
use crate::reading::Style;
use crate::sort::insertion_sort;
use crate::target::known_target;
use crate::{ByteOrder, Error, Input, MAX_TEXT_BYTES, Mark, MarkRole, Options, Reading};
use census::Census;
use choice::Choice;
use judge::Judge;
use output::Output;
use scanner::Scanner;

/// Finds the code in a text, and reads it with its addresses.
///
/// Whatever may be code but is not understood becomes a [`Notice`](crate::Notice), and the rest is
/// still read. Assembly that has no bytes beside it is [assembled](assemble).
pub fn read_text(text: &str, options: &Options) -> Result<Input, Error> {
    read_unless_assembly(text, options)?.map_or_else(|| assemble(text, options), Ok)
}

/// As [`read_text`], but gives `None` in place of assembling, which takes far longer than reading.
pub fn read_unless_assembly(text: &str, options: &Options) -> Result<Option<Input>, Error> {
    let lines = lines_of(text)?;
    let census = Census::of(lines.clone());
    let has_assembly = census.has_assembly;
    let input = read(lines.clone(), census, options)?;
    // What was skipped may have been all the code.
    let is_skipped = input.regions.is_empty() && options.skip.is_some_and(|skip| skip > 0);
    let unskipped = (has_assembly && is_skipped).then(|| {
        read(lines.clone(), Census::of(lines.clone()), &Options { skip: None, ..options.clone() })
    });
    let unskipped = unskipped.transpose()?;
    let regions = &unskipped.as_ref().unwrap_or(&input).regions;
    Ok((!(has_assembly && is_assembly(lines, regions))).then_some(input))
}

/// The target that a text names, and its marks if `options` asks for them.
pub(crate) fn target_named_in(
    lines: CleanLines<'_>,
    options: &Options,
) -> (NamedTarget, Vec<Mark>) {
    let mention = Census::of(lines).mentions.choose(options.mcpu.as_deref());
    let spans = mention.spans.iter().filter(|_| options.mark_text).cloned();
    (mention.named_target(), spans.map(|span| Mark { span, role: MarkRole::Target }).collect())
}

/// Reads each line as a separate input. Lines and spans still count from the start of `text`.
///
/// A line that is a comment holds no code here, whatever is in it.
pub fn read_each_line(text: &str, options: &Options) -> Result<impl Iterator<Item = Input>, Error> {
    let mut lines = lines_of(text)?;
    Ok(std::iter::from_fn(move || {
        let line = lines.split_line()?;
        if !options.mark_text
            && let Some(input) = byte_list::read(&line.clone().next()?)
        {
            return Some(input.placed(options));
        }
        let mut census = Census::of(line.clone());
        census.samples.retain(|sample| !sample.column.is_muted);
        Some(read(line.clone(), census, options).unwrap_or_else(|error| refusal(line, &error)))
    }))
}

pub(crate) fn lines_of(text: &str) -> Result<CleanLines<'_>, Error> {
    if text.len() > MAX_TEXT_BYTES { Err(Error::TextTooLong) } else { Ok(CleanLines::of(text)) }
}

/// One line's refusal, which leaves the other lines to be read.
pub(crate) fn refusal(line: CleanLines<'_>, error: &Error) -> Input {
    let mut out = Output::default();
    if let Some(line) = Scanner::new(line).next_line() {
        out.stop(line, line.trimmed_span(), format_args!("{error}"));
    }
    Input { notices: out.notices.finish(), ..Input::default() }
}

fn read(lines: CleanLines<'_>, census: Census<'_>, options: &Options) -> Result<Input, Error> {
    let mention = census.mentions.choose(options.mcpu.as_deref());
    let mut input = Input { named_target: mention.named_target(), ..Input::default() };
    let judge = Judge { target: known_target(&input.named_target, options) };
    let mut out = Output::default();
    let target_marks = mention.spans.into_iter().map(|span| Mark { span, role: MarkRole::Target });
    out.marks = options.mark_text.then(|| target_marks.collect());

    let (mut pcs, mut may_lead) = (pcs::Pcs::default(), false);
    let choice = Choice::of(&census.samples, options.byte_order, judge);
    let may_be_base64 = choice.as_ref().is_none_or(|found| fallback::is_base64(found.first_line()));
    if may_be_base64 && fallback::base64(lines.clone(), judge, &mut out) {
        input.reading = Reading::of_text(Style::Base64, ByteOrder::Memory);
    } else if let Some(choice) = choice {
        let mut reader = choice.reader(out, census.diff, mention.check_prefixes);
        reader.read(Scanner::new(lines.clone()))?;
        (out, pcs) = (reader.out, reader.pcs);
        may_lead = options.skip.is_none() && !choice.has_whole_instructions();
        (input.reading, input.other_readings) = choice.readings();
        choice.warn_of_doubts(&mut out);
    }
    if out.code.is_empty() && out.notices.is_empty() {
        fallback::report_no_code(lines, &mut out);
    }

    input.regions = out.code.finish();
    input.notices = out.notices.finish();
    input.pcs = pcs.finish(&input.regions);
    input.marks = out.marks.unwrap_or_default();
    insertion_sort(&mut input.marks, |mark| mark.span.start);
    input.marks.dedup_by(|next, mark| next.span.start < mark.span.end);
    let mut input = input.placed(options);
    input.regions = pcs::align(input.regions, &input.pcs, judge, may_lead);
    Ok(input)
}
