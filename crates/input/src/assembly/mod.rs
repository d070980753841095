//! Assembles whole programs. The decoder assembles each instruction; this is all that surrounds it.
//!
//! The text is split into statements (`syntax`), of which those that are code (`outline`) are
//! laid out (`pass`, `directive`) until the labels (`symbols`) stay where they are.

mod directive;
mod guess;
mod outline;
mod pass;
mod recognition;
mod symbols;
mod syntax;

pub(crate) use recognition::is_assembly;

use crate::reading::Style;
use crate::target::known_target;
use crate::text::{CleanLines, lines_of, target_named_in};
use crate::{ByteOrder, Error, Input, Mark, Options, Reading};
use gfxlens_decoder::Target;
use gfxlens_decoder::assemble::Assembler;
use std::ops::Range;

/// What an [`Input`] keeps of the assembly that it came from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Program {
    /// The instructions, in order.
    statements: Vec<Placed>,
    /// For the few that have notes, in order, their offsets and those.
    notes: Vec<(u32, Vec<String>)>,
    /// The address at which the program starts.
    pub origin: u64,
    /// What it was assembled for, if nothing named a CPU.
    #[cfg_attr(feature = "transfer", serde(with = "crate::transfer::target"))]
    pub guess: Option<Target>,
}

/// It is small, as there may be millions. The limits on text and on repeats bound the numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
struct Placed {
    /// From the program's origin.
    offset: u32,
    span: Range<u32>,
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
    let lines = lines_of(text)?;
    let (blank, assembler) = prepare(lines.clone(), options);
    complete(blank, lines, &assembler, options)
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
        Some(complete(blank.clone(), line.clone(), &assembler, options).unwrap_or_else(|error| {
            Input { notices: crate::text::refusal(line, &error).notices, ..blank.clone() }
        }))
    }))
}

/// An input that has its target but no code yet, and the assembler for that target.
fn prepare(lines: CleanLines<'_>, options: &Options) -> (Input, Assembler) {
    let (named_target, marks) = target_named_in(lines.clone(), options);
    let (assembler, guess) = match known_target(&named_target, options) {
        Some(target) => (Assembler::new(target), None),
        None => {
            let (assembler, guess) = guess::best_target(lines, &named_target, options);
            (assembler, Some(guess))
        }
    };
    let reading = Reading::of_text(Style::Assembly, ByteOrder::Memory);
    let program = Program { guess, ..Program::default() };
    (Input { named_target, marks, reading, program, ..Input::default() }, assembler)
}

fn complete(
    mut input: Input,
    lines: CleanLines<'_>,
    assembler: &Assembler,
    options: &Options,
) -> Result<Input, Error> {
    pass::lay_out(lines, assembler, options.mark_text)?.finish(&mut input);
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
        let Placed { span, .. } =
            self.program.at(address, &self.program.statements, |s| s.offset)?;
        Some(span.start as usize..span.end as usize)
    }

    /// Sentences on the choices that the assembler made for the instruction at `address`.
    pub fn notes_at(&self, address: u64) -> &[String] {
        self.program.at(address, &self.program.notes, |notes| notes.0).map_or(&[], |notes| &notes.1)
    }
}

impl Program {
    /// The item at `address`, among some that are in order of their offsets.
    fn at<'a, T>(&self, address: u64, items: &'a [T], offset_of: fn(&T) -> u32) -> Option<&'a T> {
        let offset = u32::try_from(address.wrapping_sub(self.origin)).ok()?;
        Some(&items[items.binary_search_by_key(&offset, offset_of).ok()?])
    }
}
