//! One line of text at a time: its tokens, its runs of numbers, its instruction, and what it says
//! of addresses, PCs and targets. Dumps and assembly are both read from these.
//!
//! A line is made plain ASCII (`clean`) and split (`token`). The `scanner` gives each as a `line`,
//! whose numbers stand in `runs`. Runs in the same place on several lines form a column.

pub mod anchors;
pub mod annotation;
pub mod clean;
pub mod copies;
pub mod edited_text;
pub mod gutter;
pub mod line;
pub mod mentions;
pub mod notation;
pub mod notices;
pub mod pointer;
pub mod record_start;
pub mod region_builder;
pub mod rows;
pub mod runs;
pub mod scanner;
pub mod statement;
pub mod stretch;
pub mod token;
pub mod vocabulary;

use crate::model::named_target::NamedTarget;
use crate::{Error, Input, MAX_TEXT_BYTES, Mark, MarkRole, Options, Severity};
use clean::CleanLines;
use mentions::Mentions;
use notices::notice;
use scanner::Scanner;

pub(crate) fn lines_of(text: &str) -> Result<CleanLines<'_>, Error> {
    if text.len() > MAX_TEXT_BYTES { Err(Error::TextTooLong) } else { Ok(CleanLines::of(text)) }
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

/// One line's refusal, which leaves the other lines to be read.
pub(crate) fn refusal(line: CleanLines<'_>, error: &Error) -> Input {
    let mut scanner = Scanner::new(line);
    let refusal = scanner.next_line().map(|line| {
        notice(Severity::Error, &line.text, line.trimmed_span(), 0, format_args!("{error}"))
    });
    Input { notices: refusal.into_iter().collect(), ..Input::default() }
}
