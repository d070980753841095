//! Assembles whole programs. The decoder assembles each instruction; this is all that surrounds it.
//!
//! Lines (`line`, `syntax`) are expanded (`expand`) to statements (`outline`). Those are laid out
//! (`pass`, `instruction`, `directive`, `data`) until the labels (`symbols`, `sections`) and the
//! wave sizes (`waves`, `pal`) stay as they are. What is kept beside the bytes (`output`) is packed
//! (`statements`, `labels`). A `survey` reads the statements without assembling them, for `guess`
//! and its `clues`. `transcript` prints the program again, as llvm-mc does.

mod clues;
mod data;
mod directive;
mod equivalent;
mod expand;
mod guess;
mod instruction;
mod labels;
mod line;
mod outline;
mod output;
mod pal;
mod pass;
mod sections;
mod statements;
mod survey;
mod symbols;
mod syntax;
mod transcript;
mod waves;

pub use transcript::{TranscriptEntry, TranscriptOptions, transcribe};

use crate::reading::Style;
use crate::target::{is_true16_mode_chosen, known_target};
use crate::text::{CleanLines, lines_of, target_named_in};
use crate::{ByteOrder, Error, Input, Mark, Options, Reading, Region, TargetChoice};
use gfxlens_decoder::assemble::Assembler;
use gfxlens_decoder::{Target, UnknownCpu};
use labels::CompactLabels;
use statements::{Remarks, Statements};
use std::ops::Range;
use std::sync::Arc;

/// What an [`Input`] keeps of the assembly that it came from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Program {
    /// Those of each subsection, in order, with its offset from the origin.
    statements: Vec<(u32, Statements)>,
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
        None => guess::best_target(lines, &named_target, options),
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
    let text = expand::Text::new(text, lines, &options.include_path);
    pass::lay_out(&text, assembler, options)?.finish(&mut input, options);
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
    /// trailing comment, as a range of UTF-8 bytes of the whole text. Data and padding have none,
    /// nor has an instruction from a macro, a repeat or an included file.
    pub fn statement_at(&self, address: u64) -> Option<Range<usize>> {
        Some(self.program.at(address)?.0).filter(|span| !span.is_empty())
    }

    /// Sentences on the choices that the assembler made for the instruction at `address`.
    pub fn notes_at(&self, address: u64) -> &[String] {
        self.program.remarks_at(address).map_or(&[], |remarks| &remarks.notes)
    }

    /// The expression, such as `table@rel32@lo+4`, whose value the bytes that were assembled at
    /// `address` lack, because only a linker can know it.
    pub fn relocation_at(&self, address: u64) -> Option<&str> {
        self.program.remarks_at(address)?.relocation.as_deref()
    }
}

impl Program {
    /// The statements round an address, and its offset among them.
    fn statements_at(&self, address: u64) -> Option<(&Statements, u32)> {
        let offset = self.moves.offset_of(address.wrapping_sub(self.origin))?;
        let before = self.statements.partition_point(|(start, _)| *start <= offset);
        let (start, statements) = self.statements[..before].last()?;
        Some((statements, offset - start))
    }

    fn at(&self, address: u64) -> Option<(Range<usize>, &Remarks)> {
        let (statements, offset) = self.statements_at(address)?;
        statements.at(offset)
    }

    fn remarks_at(&self, address: u64) -> Option<&Remarks> {
        let (statements, offset) =
            self.statements_at(address).filter(|(all, _)| all.has_remarks())?;
        Some(statements.at(offset)?.1)
    }

    /// Data has a statement only for its relocation, and never a span.
    fn has_instruction_at(&self, address: u64) -> bool {
        self.at(address)
            .is_some_and(|(span, remarks)| !span.is_empty() || remarks.relocation.is_none())
    }

    fn offset_of(&self, region: &Region) -> usize {
        self.moves.offset_of(region.address.wrapping_sub(self.origin)).unwrap_or(u32::MAX) as usize
    }
}
