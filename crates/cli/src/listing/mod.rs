//! The listing: address, dwords, text.
//!
//! This is the hot path, so a plain row of valid code neither allocates nor uses `core::fmt`.

mod columns;
mod comments;
mod kernel;
mod labels;

use crate::args::Args;
use crate::explain::write_explanation;
use crate::output::Output;
use crate::parallel::Sharing;
use crate::terminal::{self, BOLD, CYAN, FAINT, GREEN, MAGENTA, PLAIN, RED, YELLOW, paint};
use columns::write_columns;
use comments::Comments;
use gfxlens_decoder::{Context, Instruction, ProblemKind, Target, TokenKind};
use gfxlens_input::{Destination, Input, Part, Stretch};
use labels::Labels;
use std::io::{self, Write};
use std::iter::from_fn;

const LINE_NUMBER_COLUMNS: usize = 5;
/// A comment, so that the columns before it stay as they are.
const PC_MARK: &[u8] = b"  ; <== PC";

/// Some rows, with all that only the rows before them tell.
struct Rows {
    stretch: Stretch,
    starts_function: bool,
    /// The offsets in the region.
    branch_targets: Vec<usize>,
}

pub struct Listing {
    explain: bool,
    line_numbers: bool,
    colour: bool,
}

impl Listing {
    pub fn new(args: &Args) -> Listing {
        let colour = args.llvm_mc.output_file().is_none() && terminal::wants_colour();
        Listing { explain: args.explain, line_numbers: args.each_line, colour }
    }

    /// Lists a part's own regions, and gives whether every word decoded.
    pub fn write(&self, part: &Part, target: Target, output: &mut Output) -> io::Result<bool> {
        let (input, mut all_valid) = (part.input, true);
        let sharing = Sharing::new(part.total_size, if self.explain { 400 } else { 12 });
        let starts = input.functions().map(|function| function.regions.start);
        let mut starts = starts.skip_while(|&index| index < part.regions.start).peekable();
        let mut branch_targets = None;
        let rows = part.stretches(target, sharing.job_size()).map(|stretch| {
            let Stretch { region: index, ref offsets, .. } = stretch;
            if offsets.start == 0 && self.names_branches(input) {
                let all = input.each_branch_target(&input.regions()[index], target);
                branch_targets = Some(all.peekable());
            }
            let next_target = || branch_targets.as_mut()?.next_if(|&at| at < offsets.end);
            Rows {
                starts_function: from_fn(|| starts.next_if_eq(&index)).count() > 0,
                branch_targets: from_fn(next_target).collect(),
                stretch,
            }
        });
        sharing.write_all(
            rows,
            |rows| rows.stretch.offsets.len(),
            |rows, output| self.write_rows(input, rows, target, output),
            output,
            |is_valid| all_valid &= is_valid,
        )?;
        Ok(all_valid)
    }

    fn names_branches(&self, input: &Input) -> bool {
        input.object().is_some() || input.is_assembly() && !self.line_numbers
    }

    fn write_rows(
        &self,
        input: &Input,
        rows: &Rows,
        target: Target,
        output: &mut Output,
    ) -> io::Result<bool> {
        let (earlier, region) =
            (&input.regions()[..rows.stretch.region], &input.regions()[rows.stretch.region]);
        if rows.stretch.offsets.start == 0 {
            if earlier.last().is_some_and(|last| last.end() != region.address()) {
                output.buffer.extend_from_slice(b"...\n");
            }
            if rows.starts_function && !earlier.is_empty() {
                output.buffer.push(b'\n');
            }
            kernel::write_heading(region, target, self.explain, self.colour, output)?;
        }
        let has_remarks = self.explain || input.is_assembly() || !input.pcs().is_empty();
        match has_remarks || self.colour || self.line_numbers {
            true => self.write_instructions::<true>(input, rows, target, output),
            false => self.write_instructions::<false>(input, rows, target, output),
        }
    }

    /// Without `EXTRAS`, the loop is compiled with no test for colour, line numbers or remarks.
    #[inline(never)]
    fn write_instructions<const EXTRAS: bool>(
        &self,
        input: &Input,
        Rows { stretch, branch_targets, .. }: &Rows,
        target: Target,
        output: &mut Output,
    ) -> io::Result<bool> {
        let (index, region) = (stretch.region, &input.regions()[stretch.region]);
        let last_address = region.address().saturating_add(region.bytes().len() as u64 - 1);
        let is_wide = last_address > u64::from(u32::MAX);
        let line = region.line_of(0).filter(|_| EXTRAS && self.line_numbers);
        let (colour, names_branches) = (EXTRAS && self.colour, self.names_branches(input));
        let symbols = input.labels_from(region, stretch.offsets.start);
        let mut labels = Labels::new(region, symbols, branch_targets.iter().copied(), colour);
        let (mut comments, mut all_valid) = (Comments::new(&stretch.annotations), true);
        let mut instructions = stretch.instructions(input, target);
        while let Some((context, instruction)) = instructions.advance() {
            labels.write_at(context.address(), output)?;
            let out = &mut output.buffer;
            let offset = context.address().wrapping_sub(region.address()) as usize;
            let annotations = comments.take(offset);
            if !annotations.is_empty() {
                comments::write_above(annotations, colour, out);
            }
            if let Some(line) = line {
                write!(out, "{line:>LINE_NUMBER_COLUMNS$}: ")?;
            }
            paint(FAINT, colour, out, |out| {
                write_columns(context.address(), is_wide, instruction.bytes(), out);
            });
            if instruction.is_valid() {
                Self::write_text(instruction, context, colour, out);
            } else {
                all_valid = false;
                self.write_problem(instruction, context, out);
            }
            // Where branches get no labels, only a backward one has anything to add to its text.
            if let Some(address) = instruction.branch_target(context)
                && let distance =
                    address.wrapping_sub(context.after(instruction).address()).cast_signed()
                && (names_branches || distance < 0)
                && input.relocation_in(region, offset).is_none()
            {
                write_destination(
                    input.destination(index, address),
                    distance,
                    names_branches,
                    colour,
                    out,
                );
            }
            if !annotations.is_empty() {
                let notes = if self.explain { &[] } else { input.notes_at(context.address()) };
                comments::write_after(annotations, notes, colour, out);
            }
            if EXTRAS {
                self.end_row_with_remarks(input, instruction, context, out);
            } else {
                out.push(b'\n');
            }
            output.code_done += instruction.bytes().len();
            output.drain()?;
        }
        Ok(all_valid)
    }

    #[inline(never)]
    fn end_row_with_remarks(
        &self,
        input: &Input,
        instruction: &Instruction,
        context: Context,
        out: &mut Vec<u8>,
    ) {
        if input.pcs().binary_search(&context.address()).is_ok() {
            paint(BOLD, self.colour, out, |out| out.extend_from_slice(PC_MARK));
        }
        for note in input.notes_at(context.address()).iter().filter(|_| !self.explain) {
            paint(FAINT, self.colour, out, |out| {
                out.extend_from_slice(b"  ; ");
                out.extend_from_slice(terminal::escaped(note).as_bytes());
            });
        }
        out.push(b'\n');
        if self.explain {
            write_explanation(input, instruction, context, self.colour, out);
        }
    }

    #[inline]
    fn write_text(instruction: &Instruction, context: Context, colour: bool, out: &mut Vec<u8>) {
        if colour {
            Self::write_coloured_text(instruction, context, out);
        } else {
            instruction.write_text_in(context, out);
        }
    }

    #[inline(never)]
    fn write_coloured_text(instruction: &Instruction, context: Context, out: &mut Vec<u8>) {
        let (text, tokens) = instruction.tokens(context);
        for token in tokens {
            let style = match token.kind {
                TokenKind::Mnemonic => BOLD,
                TokenKind::VectorRegister => GREEN,
                TokenKind::ScalarRegister => CYAN,
                TokenKind::Number => YELLOW,
                TokenKind::Modifier => MAGENTA,
                TokenKind::Comment => RED,
                _ => PLAIN,
            };
            paint(style, true, out, |out| out.extend_from_slice(text[token.span].as_bytes()));
        }
    }

    #[cold]
    fn write_problem(&self, instruction: &Instruction, context: Context, out: &mut Vec<u8>) {
        let Some(problem) = instruction.problem() else { return };
        let is_truncated = problem.kind == ProblemKind::Truncated;
        paint(RED, self.colour, out, |out| {
            out.extend_from_slice(if is_truncated { b"; truncated" } else { b"; invalid" });
            // An explanation opens with the message, where it has room to wrap.
            if !self.explain {
                out.extend_from_slice(b": ");
                out.extend_from_slice(problem.message.as_bytes());
            }
            if let Some(text) = instruction.would_be(context) {
                out.extend_from_slice(b"; would be ");
                out.extend_from_slice(text.as_bytes());
            }
        });
    }
}

/// A branch's text has its distance without a sign, as LLVM prints it. So a backward one gets it again here.
/// `has_labels` says whether the listing makes up labels for the places that have none.
fn write_destination(
    name: Destination,
    bytes: i64,
    has_labels: bool,
    colour: bool,
    out: &mut Vec<u8>,
) {
    let name = match name {
        Destination::Local(address) if !has_labels => Destination::Address(address),
        _ => name,
    };
    paint(FAINT, colour, out, |out| {
        out.extend_from_slice(b"  ; -> ");
        labels::write_readable_name(name, out);
        if bytes < 0 {
            let unit = if bytes == -4 { "dword" } else { "dwords" };
            write!(out, " ({} {unit})", bytes / 4).expect("a `Vec` takes any bytes");
        }
    });
}
