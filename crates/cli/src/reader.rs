//! Turns the source into one input, or one for each line, and reports on each.

use crate::args::Args;
use crate::notes::Notes;
use crate::output::Output;
use crate::progress;
use crate::source::{Source, refusal};
use crate::status::{Failure, Status};
use gfxlens_api::{Contents, name_objects};
use gfxlens_input::{
    Error, File, Form, Input, Options, Part, TargetChoice, assemble, assemble_each_line,
    read_each_line, read_file, text_of,
};

/// Gives each part of each input to `print`, after the notes on how it was read.
/// The status is that of the reading.
pub fn for_each_input(
    source: Source,
    args: &Args,
    mut options: Options,
    output: &mut Output,
    mut print: impl FnMut(&Part, &mut Notes, &mut Output) -> Result<(), Failure>,
) -> Result<Status, Failure> {
    let Source { name, bytes, .. } = source;
    let refused = |error: Error| refusal(&name, error);
    let mut notes = Notes::new(&name, args);
    let mut has_code = false;
    let mut take = |part: &Part, text: &str, output: &mut Output| {
        if part.regions.start == 0 {
            has_code |= !part.regions.is_empty();
            notes.on_reading(part.input, text, output)?;
        }
        output.code_total = if args.each_line { 0 } else { part.total_size };
        print(part, &mut notes, output)
    };

    let text = text_of(&bytes).map_err(refused)?;
    let is_empty = text.as_deref().is_some_and(is_blank);
    if args.each_line || args.assembles() {
        let needs = if args.each_line { "--each-line" } else { "assembling" };
        let binary = || refusal(&name, format!("this is a binary file, and {needs} needs text"));
        let text = text.ok_or_else(binary)?;
        let lines = text.bytes().filter(|&byte| byte == b'\n').count();
        let mut take = |input: Input| {
            if let Some(line) = input.regions().first().and_then(|region| region.line_of(0)) {
                progress::set(line - 1, lines);
            }
            take(&input.with_assembly_metadata().as_part(), &text, output)
        };
        match (args.each_line, args.assembles()) {
            (false, _) if options.symbol.is_some() => {
                let mut options = options.clone();
                options.form = Some(Form::Assembly);
                take(read_file(&bytes[..], &options).map_err(refused)?)?
            }
            (false, _) => take(assemble(&text, &options).map_err(refused)?)?,
            (true, true) => {
                assemble_each_line(&text, &options).map_err(refused)?.try_for_each(take)?
            }
            (true, false) => {
                read_each_line(&text, &options).map_err(refused)?.try_for_each(take)?
            }
        }
    } else {
        drop(text);
        let file = File::open(bytes).map_err(refused)?;
        let object = args.object.as_ref().map(|wanted| find_object(&Contents::of(&file), wanted));
        options.object = object.transpose().map_err(|cause| refusal(&name, cause))?;
        let mut take = |part: &Part| {
            // Only the messages about assembly quote their text.
            let text = part.input.is_assembly().then(|| text_of(file.bytes()).ok()?).flatten();
            take(part, &text.unwrap_or_default(), output)
        };
        if args.analyses() {
            take(&file.read(&options).map_err(refused)?.as_part())?;
        } else {
            file.read_in_parts(&options, take).map_err(refused)??;
        }
    }
    if !has_code {
        notes.on_no_code(is_empty, options.skip, output)?;
    }
    Ok(notes.status())
}

/// Gives the whole input and its target to `print`, for a mode that [analyses](Args::analyses).
pub fn for_each_program(
    source: Source,
    args: &Args,
    output: &mut Output,
    mut print: impl FnMut(&Input, &TargetChoice, &mut Output) -> Result<(), Failure>,
) -> Result<Status, Failure> {
    let options = args.options_for(&source);
    for_each_input(source, args, options.clone(), output, |part, notes, output| {
        let choice = part.input.target(&options)?;
        notes.on_target(part.input, &choice, output)?;
        if let Some(better) =
            part.input.better_target(choice.target).filter(|_| !choice.origin.is_guess())
        {
            notes.on_fit(&better, output)?;
        }
        print(&part.input.split_into_functions(choice.target), &choice, output)
    })
}

/// The index of the code object that `--object` names.
pub fn find_object(contents: &Contents, wanted: &str) -> Result<usize, String> {
    contents.find(wanted).ok_or_else(|| match contents.objects() {
        [] => "this is text or raw code, so it has no code objects".into(),
        objects => {
            let known = name_objects(objects, None);
            format!("there is no code object {wanted:?}; the file has {known}")
        }
    })
}

/// Whether it has nothing but blank lines and comments.
fn is_blank(text: &str) -> bool {
    let is_comment = |line: &str| ["#", "//", ";"].iter().any(|mark| line.starts_with(mark));
    text.split(['\n', '\r']).map(str::trim).all(|line| line.is_empty() || is_comment(line))
}
