//! A stand-in for llvm-mc, with its options, input syntax, output and exit status.
//!
//! `-disassemble` does not use the paste reader, because llvm-mc reads the same text differently: `10` is
//! decimal, brackets have a meaning, and a bad token takes the bytes before it along.

mod assembly;
mod diagnostics;
mod options;
mod syntax;

pub use assembly::assemble;
pub use options::LlvmMcOptions;

use crate::args::Args;
use crate::output::Output;
use crate::progress;
use crate::source::{Source, refusal};
use crate::status::{Failure, Status};
use diagnostics::Diagnostics;
use gfxlens_decoder::{Context, Target};
use gfxlens_input::{Error, MAX_TEXT_BYTES};
use std::io;
use std::ops::Range;
use syntax::{Item, Items};

/// How far llvm-mc moves on after bytes that do not decode, even if they were cut off.
const SKIPPED_BYTES: usize = 4;

pub fn disassemble(
    source: &Source,
    target: Target,
    args: &Args,
    output: &mut Output,
) -> Result<Status, Failure> {
    let text = &source.bytes[..];
    if text.len() > MAX_TEXT_BYTES {
        return Err(refusal(&source.name, Error::TextTooLong));
    }
    let mut run = Run {
        target,
        args,
        output,
        diagnostics: Diagnostics::new(&source.name, text),
        bytes: Vec::new(),
        text,
        status: Status::Success,
    };
    let mut start = 0;
    for part in text.split_inclusive(|&byte| args.each_line && byte == b'\n') {
        run.read(start..start + part.len())?;
        start += part.len();
    }
    Ok(run.status)
}

struct Run<'a> {
    target: Target,
    args: &'a Args,
    output: &'a mut Output,
    diagnostics: Diagnostics<'a>,
    text: &'a [u8],
    /// The bytes since the last bracket.
    bytes: Vec<u8>,
    status: Status,
}

impl Run<'_> {
    fn read(&mut self, part: Range<usize>) -> io::Result<()> {
        let (mut in_block, mut first_byte) = (false, part.start);
        for (place, item) in Items::new(&self.text[..part.end], part.start, self.args.llvm_mc.hex) {
            match item {
                Item::Byte(byte) => {
                    if self.bytes.is_empty() {
                        first_byte = place;
                    }
                    self.bytes.push(byte);
                }
                Item::Invalid => {
                    self.bytes.clear();
                    self.report(place, "error: invalid input token", false)?;
                }
                Item::LoneDigit | Item::InvalidPair => {
                    self.decode_pending(first_byte..place, in_block)?;
                    let message = match item {
                        Item::LoneDigit => "error: expected two hex digits",
                        _ => "error: invalid input token",
                    };
                    self.report(place, message, true)?;
                }
                Item::Open | Item::Close => {
                    self.decode_pending(first_byte..place, in_block)?;
                    let was_in_block = std::mem::replace(&mut in_block, item == Item::Open);
                    if was_in_block && in_block {
                        self.report(place, "error: nested atomic blocks make no sense", true)?;
                    } else if !was_in_block && !in_block {
                        let message = "error: attempt to close atomic block without opening";
                        self.report(place, message, true)?;
                    }
                }
            }
        }
        self.decode_pending(first_byte..part.end, in_block)?;
        if in_block {
            self.report(part.end, "error: unclosed atomic block", true)?;
        }
        Ok(())
    }

    /// Decodes the bytes, which `span` of the text spells. In a `[ … ]` block, the first word that
    /// does not decode ends the block and fails the run.
    fn decode_pending(&mut self, span: Range<usize>, in_block: bool) -> io::Result<()> {
        // Few bytes draw a warning, so the text is read again for those and no places are kept.
        let mut items = Items::new(self.text, span.start, self.args.llvm_mc.hex).enumerate();
        let mut place_of =
            |offset| items.find(|item| item.0 == offset).map_or(0, |(_, item)| item.0);
        let text_per_byte = span.len().checked_div(self.bytes.len()).unwrap_or(0);
        let mut bytes = std::mem::take(&mut self.bytes);
        let mut instructions = self.target.instructions(&bytes, Context::at(0));
        while let Some((context, instruction)) = instructions.advance() {
            let offset = context.address() as usize;
            progress::set(span.start + offset * text_per_byte, self.text.len());
            if !instruction.is_valid() {
                self.report(place_of(offset), "warning: invalid instruction encoding", in_block)?;
                if in_block {
                    break;
                }
                let next = bytes.len().min(offset + SKIPPED_BYTES);
                instructions = self.target.instructions(&bytes[next..], Context::at(next as u64));
                continue;
            }
            if instruction.is_potentially_undefined() {
                self.report(
                    place_of(offset),
                    "warning: potentially undefined instruction encoding",
                    false,
                )?;
            }
            instruction
                .write_llvm_mc_line(self.args.llvm_mc.show_encoding, &mut self.output.buffer);
            self.output.drain()?;
        }
        bytes.clear();
        self.bytes = bytes;
        Ok(())
    }

    fn report(&mut self, place: usize, message: &str, fails_run: bool) -> io::Result<()> {
        if fails_run || self.args.strict {
            self.status = Status::Rejected;
        }
        self.output.flush()?;
        self.diagnostics.report(place, message);
        Ok(())
    }
}
