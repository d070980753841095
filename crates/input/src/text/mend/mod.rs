//! Undoes what happened to a text on its way here: wrapping, line numbers, quoting as a string.
//!
//! Only what cannot be part of the code, such as a pager's prompt, is taken out on sight.
//! No other mending is trusted. Each one that could apply is tried on the start of the text, alone and
//! after the others, and is kept only if the text then reads better.

mod intrusions;
mod line_numbers;
mod paragraphs;
mod prefixes;
pub(super) mod quality;
mod quote_marks;
mod records;
mod spreadsheet;
mod strings;
mod table;
mod wrapping;

use crate::Error;
use crate::lines::edited_text::{EditedText, Edits};
use quality::Quality;
use wrapping::Wrapping;

/// This much of a text is tried.
const SAMPLE_BYTES: usize = 24 << 10;
/// A numbered table that was wrapped and then quoted needs four.
const MOST_MENDINGS: usize = 4;
const MOST_TRIALS: usize = 32;
/// A smaller gain in how well the code decodes, in bits, may be chance.
const LEAST_GAIN: i64 = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mending {
    QuoteMarks,
    LogPrefixes,
    DiffSigns,
    Paragraphs,
    Unwrap(Wrapping),
    LineNumbers { are_consecutive: bool },
    Strings,
    Json,
    Yaml,
    Table,
}

impl Mending {
    /// Those that are worth a try on `text`, which has had some `done` to it.
    fn suiting(text: &str, done: &[Mending]) -> Vec<Mending> {
        if quote_marks::remove(text).count() > 0 && !done.contains(&Mending::QuoteMarks) {
            return vec![Mending::QuoteMarks];
        }
        let numbers = line_numbers::are_consecutive(text);
        let numbers = numbers.map(|are_consecutive| Mending::LineNumbers { are_consecutive });
        let wrappings = Wrapping::possible(text).into_iter().map(Mending::Unwrap);
        use Mending::*;
        let others = [LogPrefixes, DiffSigns, Strings, Json, Yaml, Table, Paragraphs];
        numbers.into_iter().chain(wrappings).chain(others).collect()
    }

    fn edits(self, text: &str) -> Edits<'_> {
        match self {
            Mending::Unwrap(wrapping) => wrapping.undo(text),
            Mending::LineNumbers { .. } => line_numbers::remove(text),
            Mending::LogPrefixes => prefixes::remove_of_log(text),
            Mending::DiffSigns => prefixes::remove_of_diff(text),
            Mending::Paragraphs => paragraphs::split(text),
            Mending::Strings => strings::unescape(text),
            Mending::Json => records::bracketed(text),
            Mending::Yaml => records::indented(text),
            Mending::QuoteMarks => quote_marks::remove(text),
            Mending::Table => table::name_cells(text),
        }
    }

    fn is_like(self, other: Mending) -> bool {
        std::mem::discriminant(&self) == std::mem::discriminant(&other)
    }
}

/// Some mendings in order, and the sample after them.
struct Trial<'a> {
    plan: Vec<Mending>,
    edited: EditedText<'a>,
    /// How many lines it joins, if that is one of its mendings.
    joins: Option<usize>,
}

/// `text` with the mendings under which `quality` finds it best. That fails for a text past a limit.
pub(super) fn mend<'a>(
    text: &'a str,
    mut quality: impl FnMut(&EditedText<'_>) -> Result<Quality, Error>,
) -> Result<EditedText<'a>, Error> {
    let mut edited = EditedText::of(text).after(intrusions::remove(text));
    edited = edited.after(spreadsheet::undo(edited.text()));
    if prefixes::is_log(edited.text()) {
        edited = edited.after(prefixes::remove_of_log(edited.text()));
    }
    let cleaned = edited.clone();
    let trials = trials(sample(cleaned.text()));
    let [untouched, mended @ ..] = &trials[..] else { return Ok(edited) };
    if mended.is_empty() {
        return Ok(edited);
    }
    let base = quality(&untouched.edited)?;
    let (mut best, mut best_total) = (untouched, base.total());
    for trial in mended {
        let Ok(found) = quality(&trial.edited) else { continue };
        // Joining would hide the instructions of a sound program in its comments.
        if trial.joins.is_some() && base.is_assembly && base.faults == 0 && !found.is_assembly {
            continue;
        }
        // Numbers that count lines are no code, even where they do no harm.
        let is_certain = trial.plan.contains(&Mending::LineNumbers { are_consecutive: true });
        let total = found.total() + i64::from(is_certain);
        // One line that is joined to a comment loses its fault too, and its code with it.
        let may_hide = trial.joins.is_some_and(|joins| joins == 1 || found.is_assembly);
        let is_pattern = !may_hide && found.faults < base.faults;
        // Where numbers read well as they are, their text is no better.
        if trial.joins.is_some()
            && found.is_assembly
            && !base.is_assembly
            && base.faults == 0
            && base.fit > 0
        {
            continue;
        }
        let decodes_better = found.faults <= base.faults && found.fit >= base.fit + LEAST_GAIN;
        if total > best_total
            && (found.proof > base.proof || decodes_better || is_pattern || is_certain)
        {
            (best, best_total) = (trial, total);
        }
    }
    for mending in &best.plan {
        edited = edited.after(mending.edits(edited.text()));
    }
    Ok(edited)
}

fn sample(text: &str) -> &str {
    let head = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
    let end =
        head.rfind(['\n', '\r']).filter(|&end| head.len() < text.len() && end > head.len() / 2);
    &head[..end.unwrap_or(head.len())]
}

/// The sample as it is, and then each other text that mendings make of it, shortest plan first.
fn trials(sample: &str) -> Vec<Trial<'_>> {
    let mut trials = vec![Trial { plan: Vec::new(), edited: EditedText::of(sample), joins: None }];
    let mut next = 0;
    while let Some(from) = trials.get(next).filter(|from| from.plan.len() < MOST_MENDINGS) {
        let mut longer = Vec::new();
        for mending in Mending::suiting(from.edited.text(), &from.plan) {
            if from.plan.iter().any(|&done| done.is_like(mending)) {
                continue;
            }
            let edits = mending.edits(from.edited.text());
            let (plan, count) = ([&from.plan[..], &[mending]].concat(), edits.count());
            let joins = from.joins.or(matches!(mending, Mending::Unwrap(_)).then_some(count));
            let trial = Trial { plan, edited: from.edited.after(edits), joins };
            let is_same = |known: &Trial<'_>| known.edited.text() == trial.edited.text();
            if count > 0 && !trials.iter().chain(&longer).any(is_same) {
                longer.push(trial);
            }
        }
        trials.extend(longer.into_iter().take(MOST_TRIALS - trials.len()));
        next += 1;
    }
    trials
}
