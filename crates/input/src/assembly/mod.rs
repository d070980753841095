//! Assembles whole programs. The decoder assembles each instruction; this is all that surrounds it.
//!
//! The text is split into statements (`syntax`), of which those that are code (`outline`) are
//! laid out (`pass`, `directive`) until the labels (`symbols`, `table`) stay where they are.
//! What is kept beside the bytes is packed (`statements`, `labels`). `transcript` prints the
//! program again, as llvm-mc does.

mod directive;
mod equivalent;
mod guess;
mod labels;
mod outline;
mod pass;
mod statements;
mod symbols;
mod syntax;
mod table;
mod transcript;

pub use transcript::{TranscriptEntry, TranscriptOptions, transcribe};

use crate::reading::Style;
use crate::target::{is_true16_mode_chosen, known_target};
use crate::text::{CleanLines, lines_of, target_named_in};
use crate::{ByteOrder, Error, Input, Mark, Options, Reading, Region, TargetChoice};
use gfxlens_decoder::assemble::Assembler;
use gfxlens_decoder::{Target, UnknownCpu};
use labels::CompactLabels;
use statements::Statements;
use std::ops::Range;
use std::sync::Arc;

/// What an [`Input`] keeps of the assembly that it came from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Program {
    statements: Statements,
    /// With [`Options::compact_labels`], in place of those of the regions.
    labels: Option<Arc<CompactLabels>>,
    /// The address at which the program starts.
    pub origin: u64,
    pub moves: crate::placement::Moves,
    /// What it was assembled for, if nothing named a CPU.
    #[cfg_attr(feature = "transfer", serde(with = "crate::transfer::target"))]
    pub guess: Option<Target>,
}

/// Assembles a program for the target that [`Input::target`] then gives.
///
/// A line with a mistake becomes a [`Notice`](crate::Notice), and the rest is still assembled.
///
/// ```
/// let input = gfxlens_input::assemble("again: s_branch again", &Default::default())?;
/// assert_eq!(input.regions()[0].bytes(), [0xff, 0xff, 0xa0, 0xbf]);
/// assert_eq!(input.statement_at(0), Some(7..21));
/// # Ok::<(), gfxlens_input::Error>(())
/// ```
#[inline(never)]
pub fn assemble(text: &str, options: &Options) -> Result<Input, Error> {
    let form = Some(crate::Form::Assembly);
    crate::read_text(text, &Options { form, object: None, ..options.clone() })
}

/// Assembles `lines`, which are a plain program that leads back to `text`, at address 0.
pub(crate) fn assemble_lines(
    text: &str,
    lines: CleanLines<'_>,
    options: &Options,
) -> Result<Input, Error> {
    let (blank, assembler) = prepare(lines.clone(), options);
    complete(
        blank,
        text,
        lines,
        &assembler,
        &Options { address: None, skip: None, ..options.clone() },
    )
}

/// Assembles each line as a separate program, all for one target. Lines and spans still count from
/// the start of `text`.
pub fn assemble_each_line(
    text: &str,
    options: &Options,
) -> Result<impl Iterator<Item = Input>, Error> {
    let mut lines = lines_of(text)?;
    let (mut blank, assembler) = prepare(lines.clone(), options);
    blank.marks.clear();
    Ok(std::iter::from_fn(move || {
        let line = lines.split_line()?;
        Some(complete(blank.clone(), text, line.clone(), &assembler, options).unwrap_or_else(
            |error| Input { notices: crate::text::refusal(line, &error).notices, ..blank.clone() },
        ))
    }))
}

/// The target for which [`assemble`] would assemble `text`, found without doing all of that.
pub fn target_of_assembly(text: &str, options: &Options) -> Result<TargetChoice, UnknownCpu> {
    prepare(CleanLines::of(text), options).0.target(options)
}

/// An input that has its target but no code yet, and the assembler for that target.
fn prepare(lines: CleanLines<'_>, options: &Options) -> (Input, Assembler) {
    let (named_target, marks) = target_named_in(lines.clone(), options);
    let (assembler, guess) = match known_target(&named_target, options) {
        Some(target) => {
            (assembler_for(target, is_true16_mode_chosen(&named_target, options)), None)
        }
        None => {
            let (assembler, guess) = guess::best_target(lines, &named_target, options);
            (assembler, Some(guess))
        }
    };
    let reading = Reading::of_text(Style::Assembly, ByteOrder::Memory);
    let program = Program { guess, ..Program::default() };
    (Input { named_target, marks, reading, program, ..Input::default() }, assembler)
}

fn assembler_for(target: Target, is_true16_mode_chosen: bool) -> Assembler {
    if is_true16_mode_chosen { Assembler::in_chosen_mode(target) } else { Assembler::new(target) }
}

fn complete(
    mut input: Input,
    text: &str,
    lines: CleanLines<'_>,
    assembler: &Assembler,
    options: &Options,
) -> Result<Input, Error> {
    pass::lay_out(text, lines, assembler, options.mark_text)?.finish(&mut input, options);
    input.marks.sort_by_key(|mark: &Mark| mark.span.start);
    input.marks.dedup_by(|next, mark| next.span.start < mark.span.end);
    Ok(input.placed(options))
}

impl Input {
    /// Whether the code was assembled from text. Its bytes then depend on the target.
    pub fn is_assembly(&self) -> bool {
        self.reading == Reading::of_text(Style::Assembly, ByteOrder::Memory)
    }

    /// Where the instruction that was assembled at `address` is written, without labels or a
    /// trailing comment, as a range of UTF-8 bytes of the whole text. Data and padding have none.
    pub fn statement_at(&self, address: u64) -> Option<Range<usize>> {
        Some(self.program.at(address)?.0)
    }

    /// Sentences on the choices that the assembler made for the instruction at `address`.
    pub fn notes_at(&self, address: u64) -> &[String] {
        let has_notes = self.program.statements.has_notes();
        has_notes.then(|| self.program.at(address)).flatten().map_or(&[], |(_, notes)| notes)
    }
}

impl Program {
    fn at(&self, address: u64) -> Option<(Range<usize>, &[String])> {
        self.statements.at(self.moves.offset_of(address.wrapping_sub(self.origin))?)
    }

    fn offset_of(&self, region: &Region) -> usize {
        self.moves.offset_of(region.address.wrapping_sub(self.origin)).unwrap_or(u32::MAX) as usize
    }
}
