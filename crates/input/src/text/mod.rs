//! Reads code out of text, in whatever layout a tool or a person gave it.
//!
//! No layout is known by name. The text is first rid of what happened to it on its way (`mend`).
//! Each line is split into runs of numbers, and runs that stand in the same place form a column
//! (`scanner`, `runs`). A census samples each column, whose addresses, notation and byte order are
//! then worked out (`survey`, `ranking`). Either the best column is the code (`form`), and is read
//! through the whole text and held against the instructions beside it (`reader`, `witness`), or
//! those instructions are, and are assembled (`extract`).

mod addresses;
mod anchors;
mod annotation;
mod arrays;
mod byte_list;
mod census;
mod choice;
mod clean;
mod code;
mod copies;
mod draft;
mod extract;
mod fallback;
mod fault;
mod form;
mod gutter;
mod judge;
mod layout;
mod lead;
mod line;
mod mend;
mod mentions;
mod merit;
mod notation;
mod notices;
mod numbers;
mod output;
mod pcs;
mod pointer;
mod programs;
mod ranking;
mod reader;
mod rows;
mod runs;
mod scanner;
mod statement;
mod stretch;
mod survey;
mod token;
mod values;
mod vocabulary;
mod witness;

pub(crate) use clean::{CleanLine, CleanLines};
pub(crate) use notices::{Notices, notice};
pub(crate) use vocabulary::is_among;

use crate::named_target::NamedTarget;
use crate::{Error, Form, Input, MAX_TEXT_BYTES, Mark, MarkRole, Options, Reading};
use census::Census;
use draft::Draft;
use mentions::Mentions;
use numbers::Numbers;
use output::Output;
use reader::Evidence;
use scanner::Scanner;
use witness::Assemblers;

/// Finds the code in a text, and reads it with its addresses.
///
/// Whatever may be code but is not understood becomes a [`Notice`](crate::Notice), and the rest is
/// still read. Instructions that have no bytes beside them are [assembled](crate::assemble).
/// Of several arrays, it reads the one that [`Options::object`] picks, or else the first.
pub fn read_text(text: &str, options: &Options) -> Result<Input, Error> {
    programs::choose(read_programs(text, options)?, options)
}

/// As [`read_text`], but gives every array of a text that has several. There is at least one input.
pub fn read_programs(text: &str, options: &Options) -> Result<Vec<Input>, Error> {
    let mut assemblers = Assemblers::default();
    let draft = mended(text, options, &mut assemblers)?;
    Ok(interpret(&draft, options, true, &mut assemblers)?.0)
}

/// As [`read_text`], but gives `None` in place of assembling, which takes far longer than reading.
pub fn read_unless_assembly(text: &str, options: &Options) -> Result<Option<Input>, Error> {
    let mut assemblers = Assemblers::default();
    let draft = mended(text, options, &mut assemblers)?;
    let (programs, _) = interpret(&draft, options, false, &mut assemblers)?;
    (!programs.is_empty()).then(|| programs::choose(programs, options)).transpose()
}

fn mended<'a>(
    text: &'a str,
    options: &Options,
    assemblers: &mut Assemblers,
) -> Result<Draft<'a>, Error> {
    lines_of(text)?;
    let plain = Options { address: None, skip: None, mark_text: true, ..options.clone() };
    mend::mend(text, |draft| {
        let read = interpret(draft, &plain, true, assemblers);
        read.map(|(programs, evidence)| merit::of(&programs, evidence))
    })
}

/// The programs in a text. There are none if it is assembly, unless it `may_assemble`.
fn interpret(
    draft: &Draft<'_>,
    options: &Options,
    may_assemble: bool,
    assemblers: &mut Assemblers,
) -> Result<(Vec<Input>, Evidence), Error> {
    let mut census = Census::of(draft.lines());
    if options.form == Some(Form::Assembly) {
        // A directive's data is no other way to read the text, so it is not worth weighing.
        census.samples.retain(|sample| !sample.is_declared());
    }
    let numbers = Numbers::of(draft.lines(), &census, options);
    let (rows, choice) = (&census.rows, numbers.choice.as_ref());
    let form = options.form.unwrap_or_else(|| match form::form_of(rows, choice) {
        Form::Assembly if options.byte_order.is_some() && choice.is_some() => Form::Bytes,
        Form::Assembly if rows.main().1 == 1 && numbers.is_base64() => Form::Bytes,
        form => form,
    });

    if form == Form::Assembly {
        if !may_assemble {
            return Ok(Default::default());
        }
        let (mut input, steps) = extract::assemble(draft, options)?;
        if let Some(choice) = choice.filter(|choice| !choice.is_data_of_program()) {
            input.other_readings.push(choice.readings().0);
            let unread = form::unread_numbers(choice, &input).filter(|_| options.form.is_none());
            unread.into_iter().for_each(|notice| input.add_notice(notice));
        }
        return Ok((vec![input.placed(options)], Evidence { steps, ..Evidence::default() }));
    }

    let may_have_arrays = choice.is_some_and(|choice| choice.is_list());
    let mut programs = match may_have_arrays {
        true => programs::read_arrays(draft, &numbers, options, assemblers)?,
        false => Vec::new(),
    };
    let mut evidence = Evidence::default();
    if programs.is_empty() {
        let mut input;
        (input, evidence) = numbers.read(options, assemblers)?;
        if rows.main().1 > 0 && !rows.mnemonics.is_empty() || rows.is_program {
            input.other_readings.push(Reading::ASSEMBLY);
        }
        let unread = choice
            .filter(|_| options.form.is_none())
            .and_then(|choice| form::unread_instructions(rows, choice));
        unread.into_iter().for_each(|notice| input.add_notice(notice));
        programs.push(input);
    }
    for input in &mut programs {
        draft.split_at_lines(&mut input.marks);
        fallback::check_whole_dwords(input, draft.original(), options);
    }
    Ok((programs, evidence))
}

/// The target that a text names, and its marks if `options` asks for them.
pub(crate) fn target_named_in(
    lines: CleanLines<'_>,
    options: &Options,
) -> (NamedTarget, Vec<Mark>) {
    let mention = Mentions::of(lines).choose(options.mcpu.as_deref());
    let spans = mention.spans.iter().filter(|_| options.mark_text).cloned();
    (mention.named_target(), spans.map(|span| Mark { span, role: MarkRole::Target }).collect())
}

/// Reads each line as a separate input. Lines and spans still count from the start of `text`.
///
/// A line that is a comment holds no code here, whatever is in it.
pub fn read_each_line(text: &str, options: &Options) -> Result<impl Iterator<Item = Input>, Error> {
    let (mut lines, mut assemblers) = (lines_of(text)?, Assemblers::default());
    Ok(std::iter::from_fn(move || {
        let line = lines.split_line()?;
        if !options.mark_text
            && let Some(input) = byte_list::read(&line.clone().next()?)
        {
            return Some(input.placed(options));
        }
        let mut census = Census::of(line.clone());
        census.samples.retain(|sample| !sample.column.is_muted);
        let read = Numbers::of(line.clone(), &census, options).read(options, &mut assemblers);
        Some(read.map_or_else(|error| refusal(line, &error), |(input, _)| input))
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
