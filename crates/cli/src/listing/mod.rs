//! The listing: address, dwords, text.
//!
//! This is the hot path, so a row of valid code neither allocates nor uses `core::fmt`.

mod labels;

use crate::args::Args;
use crate::explain::write_explanation;
use crate::output::Output;
use crate::terminal::{self, Colour};
use gfxlens_decoder::{Context, Instruction, ProblemKind, Target, TokenKind};
use gfxlens_input::Input;
use labels::Labels;
use std::io::{self, Write};

/// Room for three dwords and the space after each. Longer instructions push their text right.
const CODE_COLUMNS: usize = 3 * 9;
const LINE_NUMBER_COLUMNS: usize = 5;
/// A comment, so that the columns before it stay as they are.
const PC_MARK: &[u8] = b"  ; <== PC";

pub struct Listing {
    explain: bool,
    line_numbers: bool,
    colour: bool,
}

impl Listing {
    pub fn new(args: &Args) -> Listing {
        let colour = terminal::wants_colour();
        Listing { explain: args.explain, line_numbers: args.each_line, colour }
    }

    /// Lists all of `input`, and gives whether every word decoded.
    pub fn write(&self, input: &Input, target: Target, output: &mut Output) -> io::Result<bool> {
        let (mut all_valid, mut previous_end) = (true, None);
        let mut starts = input.functions().map(|function| function.regions.start).peekable();
        for (index, region) in input.regions().iter().enumerate() {
            if previous_end.is_some_and(|end| end != region.address()) {
                output.buffer.extend_from_slice(b"...\n");
            }
            let names = std::iter::from_fn(|| starts.next_if_eq(&index)).count();
            if names > 0 && index > 0 {
                output.buffer.push(b'\n');
            }
            if let Some(descriptor) = region.descriptor().and_then(|d| target.kernel_descriptor(d))
            {
                let out = &mut output.buffer;
                labels::write_descriptor(&descriptor, self.explain, self.colour, out);
            }
            all_valid &= self.write_region(input, index, target, output)?;
            previous_end = Some(region.end());
        }
        Ok(all_valid)
    }

    fn write_region(
        &self,
        input: &Input,
        index: usize,
        target: Target,
        output: &mut Output,
    ) -> io::Result<bool> {
        let region = &input.regions()[index];
        let last_address = region.address().saturating_add(region.bytes().len() as u64 - 1);
        let is_wide = last_address > u64::from(u32::MAX);
        let line = region.line_of(0).filter(|_| self.line_numbers);
        let names_branches = input.object().is_some() || input.is_assembly() && !self.line_numbers;
        let branch_targets =
            if names_branches { region.branch_targets(target) } else { Vec::new() };
        let mut labels = Labels::new(region, &branch_targets, self.colour);
        let mut all_valid = true;
        for (context, instruction) in region.instructions(target) {
            let out = &mut output.buffer;
            labels.write_at(context.address(), out);
            if let Some(line) = line {
                write!(out, "{line:>LINE_NUMBER_COLUMNS$}: ")?;
            }
            Colour::Faint.when(self.colour).paint(out, |out| {
                write_address(context.address(), is_wide, out);
                write_code(instruction.bytes(), out);
            });
            if instruction.is_valid() {
                self.write_text(&instruction, context, out);
            } else {
                all_valid = false;
                self.write_problem(&instruction, out);
            }
            if names_branches && let Some(address) = instruction.branch_target(context) {
                Colour::Faint.when(self.colour).paint(out, |out| {
                    out.extend_from_slice(b"  ; -> ");
                    labels::write_name(input.destination(index, address), out);
                });
            }
            if input.pcs().binary_search(&context.address()).is_ok() {
                Colour::Bold.when(self.colour).paint(out, |out| out.extend_from_slice(PC_MARK));
            }
            let notes = input.notes_at(context.address());
            for note in notes.iter().filter(|_| !self.explain) {
                Colour::Faint.when(self.colour).paint(out, |out| {
                    out.extend_from_slice(b"  ; ");
                    out.extend_from_slice(terminal::escaped(note).as_bytes());
                });
            }
            out.push(b'\n');
            if self.explain {
                write_explanation(&instruction, context, notes, self.colour, out);
            }
            output.drain()?;
        }
        Ok(all_valid)
    }

    #[inline]
    fn write_text(&self, instruction: &Instruction, context: Context, out: &mut Vec<u8>) {
        if !self.colour {
            return instruction.write_text_in(context, out);
        }
        let (text, tokens) = instruction.tokens_in(context);
        for token in tokens {
            let colour = match token.kind {
                TokenKind::Mnemonic => Colour::Bold,
                TokenKind::VectorRegister => Colour::Green,
                TokenKind::ScalarRegister => Colour::Cyan,
                TokenKind::Number => Colour::Yellow,
                TokenKind::Modifier => Colour::Magenta,
                TokenKind::Comment => Colour::Red,
                _ => Colour::Plain,
            };
            colour.paint(out, |out| out.extend_from_slice(text[token.span].as_bytes()));
        }
    }

    fn write_problem(&self, instruction: &Instruction, out: &mut Vec<u8>) {
        let Some(problem) = instruction.problem() else { return };
        let is_truncated = problem.kind == ProblemKind::Truncated;
        Colour::Red.when(self.colour).paint(out, |out| {
            out.extend_from_slice(if is_truncated { b"; truncated" } else { b"; invalid" });
            // An explanation opens with the message, where it has room to wrap.
            if !self.explain {
                out.extend_from_slice(b": ");
                out.extend_from_slice(problem.message.as_bytes());
            }
        });
    }
}

#[inline]
fn write_address(address: u64, is_wide: bool, out: &mut Vec<u8>) {
    if is_wide {
        out.extend_from_slice(&hex((address >> 32) as u32));
    }
    out.extend_from_slice(&hex(address as u32));
    out.extend_from_slice(b":  ");
}

/// Writes whole dwords as numbers, and any bytes after them one by one.
#[inline]
fn write_code(bytes: &[u8], out: &mut Vec<u8>) {
    let column_end = out.len() + CODE_COLUMNS;
    let (dwords, rest) = bytes.as_chunks();
    for &dword in dwords {
        out.extend_from_slice(&hex(u32::from_le_bytes(dword)));
        out.push(b' ');
    }
    for &byte in rest {
        out.extend_from_slice(&hex(byte.into())[6..]);
        out.push(b' ');
    }
    out.resize(out.len().max(column_end) + 1, b' ');
}

#[inline]
fn hex(value: u32) -> [u8; 8] {
    std::array::from_fn(|index| b"0123456789abcdef"[(value >> (28 - 4 * index)) as usize & 15])
}
