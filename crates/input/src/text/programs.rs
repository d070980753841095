//! The separate programs of a text, of which most texts have one.

use super::arrays::{self, Array};
use crate::dump::code_scorer::CodeScorer;
use crate::dump::cross_check::Assemblers;
use crate::dump::numbers::Numbers;
use crate::dump::overview::Overview;
use crate::lines::edited_text::EditedText;
use crate::lines::notices::notice;
use crate::model::notice::Quoted;
use crate::{CodeObject, Error, Input, Label, Notice, Options, Severity};
use std::sync::Arc;

/// Reads each array that holds code. Empty unless the text has several arrays, and some of them do.
pub(super) fn read_arrays(
    edited: &EditedText<'_>,
    whole: &Numbers<'_>,
    options: &Options,
    assemblers: &mut Assemblers,
) -> Result<Vec<Input>, Error> {
    let (mut programs, mut unread) = (Vec::new(), Vec::new());
    for Array { name, lines } in arrays::find(edited.lines()) {
        let overview = Overview::of(lines.clone());
        let mut numbers = Numbers::of(lines, &overview, options);
        // One name for all of the text holds for the arrays that have none.
        if numbers.mention.is_empty() && whole.mention.is_firm() {
            numbers = numbers.with_mention(whole.mention.clone(), options);
        }
        let Some(choice) = &numbers.choice else { continue };
        if (CodeScorer { target: None }).best_fit(choice.sample()).score <= 0 {
            let (line, span) = choice.start();
            let message = format_args!(
                "{} does not look like code, so it was not read; paste it alone to decode it",
                Quoted(&name)
            );
            unread.push(notice(Severity::Warning, &line.text, span, 0, message));
            continue;
        }
        let (mut input, _) = numbers.read(options, assemblers)?;
        input.program.guess = arrays::guess_by_name(&name, &input);
        if let Some(first) = input.regions.first_mut() {
            first.labels.insert(0, Label::new(0, name.clone()));
            programs.push((name, input));
        }
    }
    let object = |(name, input): &(String, Input)| array_object(name, input);
    let objects = Arc::new(programs.iter().map(object).collect::<Vec<_>>());
    let mut inputs: Vec<Input> = programs.into_iter().map(|(_, input)| input).collect();
    for (index, input) in inputs.iter_mut().enumerate().filter(|_| objects.len() > 1) {
        (input.objects, input.object) = (objects.clone(), Some(index));
    }
    if let Some(first) = inputs.first_mut() {
        unread.into_iter().take(MOST_UNREAD).for_each(|notice: Notice| first.add_notice(notice));
    }
    Ok(inputs)
}

const MOST_UNREAD: usize = 100;

/// The program that the user chose, or else the first.
pub(super) fn choose(mut programs: Vec<Input>, options: &Options) -> Result<Input, Error> {
    let count = programs.len();
    match options.object {
        Some(_) if count == 1 => {
            Err(Error::NotFound("this is text with one program, so it has no code objects".into()))
        }
        Some(index) if index >= count => {
            Err(Error::NotFound(format!("the text has only {count} arrays of code")))
        }
        index => Ok(programs.swap_remove(index.unwrap_or(0))),
    }
}

/// The array called `name` in a text, which was read as `input`.
fn array_object(name: &str, input: &Input) -> CodeObject {
    CodeObject {
        name: name.into(),
        target_id: input.named_target.mcpu.clone().unwrap_or_default(),
        cpu: input.target(&Options::default()).ok().map(|choice| choice.target.cpu()),
        size: input.regions.iter().map(|region| region.bytes.len()).sum(),
        ..CodeObject::default()
    }
}
