//! An instruction's text. One walk through its operands makes it, whatever else the sink records.

mod recorder;
mod registers;

use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

pub(crate) use recorder::Recorder;

use crate::decode::{Context, Instruction, Operation};
use crate::model::{FieldRole, Token, TokenKind};
use crate::operand::{Kind, OperandSlot};
use crate::sink::{HighVgprs, Printer, Sink};
use crate::tables::Name;

/// Whether llvm-mc follows the text with a space, which is no part of it.
#[derive(PartialEq, Eq)]
pub(crate) enum Ending {
    Bare,
    Space,
}

impl Instruction {
    /// LLVM's text. Empty when not valid.
    pub fn text(&self) -> String {
        let mut text = Vec::with_capacity(80);
        self.write_text(&mut text);
        String::from_utf8(text).unwrap_or_default()
    }

    /// Appends [`text`](Self::text), which is ASCII, without allocating.
    pub fn write_text(&self, out: &mut Vec<u8>) {
        self.write(out);
    }

    /// Appends the text that llvm-objdump prints in a listing. On gfx1250 that has the real number
    /// of each VGPR whose high bits an earlier instruction set, as in `v1 /*v257*/`.
    pub fn write_text_in(&self, context: Context, out: &mut Vec<u8>) {
        match context.vgpr_high_bits {
            0 => self.write(out),
            _ => self.print(&self.high_vgprs(context), out),
        };
    }

    /// Appends llvm-mc's whole output line: tab, text, padding, comments, and the newline.
    /// It appends nothing for a word that is not valid.
    pub fn write_llvm_mc_line(&self, show_encoding: bool, out: &mut Vec<u8>) {
        self.write_line(show_encoding.then(|| self.encoding()).flatten().as_deref(), out);
    }

    pub(crate) fn write_line(&self, encoding: Option<&[u8]>, out: &mut Vec<u8>) {
        if !self.is_valid() {
            return;
        }
        out.push(b'\t');
        let start = out.len();
        if self.write(out) == Ending::Space {
            out.push(b' ');
        }
        if let Some(encoding) = encoding {
            write_encoding_comment(encoding, 0..0, start, out);
        }
        out.push(b'\n');
    }

    /// The text of [`write_text_in`](Self::write_text_in) and its tokens, for colouring.
    /// Far cheaper than [`explain`](Self::explain).
    pub fn tokens(&self, context: Context) -> (String, Vec<Token>) {
        let recorder = Recorder::of(self, &self.high_vgprs(context));
        (recorder.text, recorder.tokens)
    }

    /// What [`print`](Self::print) gives without high VGPRs, by a shortcut if there is one.
    #[inline]
    fn write(&self, out: &mut Vec<u8>) -> Ending {
        if let (Ok(operations), Some(shortcut)) = (&self.outcome, &self.shortcut)
            && shortcut.write(operations.first.entry.mnemonic, &self.code, out).is_some()
        {
            return Ending::Bare;
        }
        self.print(HighVgprs::NONE, out)
    }

    /// The one walk that makes the text, whether the sink keeps only that or also which fields made it.
    #[inline(never)]
    pub(crate) fn print<S: Sink>(&self, high_vgprs: &HighVgprs, sink: &mut S) -> Ending {
        let Ok(operations) = &self.outcome else { return Ending::Bare };
        let mut out = Printer::new(sink);
        out.high_vgprs = high_vgprs;
        // A modifier that prints nothing still has a link to make.
        let has_modifiers = self.has_modifiers || S::KEEPS_LINKS;
        let (mut operation, mut second) = (&operations.first, operations.second.as_ref());
        loop {
            operation.print_mnemonic(&mut out);
            for operand in operation.form.operands_to_read(has_modifiers) {
                // A test finds the commonest kind sooner than a jump through a table.
                match operand {
                    OperandSlot::Value(value) => value.print(&self.code, &mut out),
                    _ => operand.print(&self.code, &mut out),
                }
            }
            let Some(next) = second.take() else { break };
            out.punctuation(" :: ");
            operation = next;
        }
        if out.owes_space() { Ending::Space } else { Ending::Bare }
    }
}

/// Pads the text that begins at `start` of `out`, and appends llvm-mc's comment with its `encoding`.
/// The bytes of a `fixup` show as its letter.
#[inline]
pub(crate) fn write_encoding_comment(
    encoding: &[u8],
    fixup: Range<usize>,
    start: usize,
    out: &mut Vec<u8>,
) {
    const TEXT_COLUMNS: usize = 40;
    out.resize((start + TEXT_COLUMNS).max(out.len() + 1), b' ');
    out.extend_from_slice(b"; encoding: ");
    for (index, &byte) in encoding.iter().enumerate() {
        let before = if index == 0 { b'[' } else { b',' };
        match fixup.contains(&index) {
            true => out.extend_from_slice(&[before, b'A']),
            false => {
                let [high, low] = *const_hex::const_encode::<1, false>(&[byte]).as_byte_array();
                out.extend_from_slice(&[before, b'0', b'x', high, low]);
            }
        }
    }
    out.push(b']');
}

impl Operation {
    #[inline]
    pub(crate) fn print_mnemonic(&self, out: &mut Printer<impl Sink>) {
        let (start, opcode) = (out.start_operation(), self.format.opcode);
        print_name::<32>(self.entry.mnemonic, out);
        print_name::<8>(self.form.suffix, out);
        out.link_all(&[opcode.high, opcode.low], FieldRole::Opcode, start);
    }
}

/// Part of a mnemonic, most of which have up to `N` bytes.
#[inline]
fn print_name<const N: usize>(name: Name, out: &mut Printer<impl Sink>) {
    match name.padded::<N>() {
        Some((padded, len)) => out.padded(TokenKind::Mnemonic, padded, len),
        None => out.token(TokenKind::Mnemonic, name.as_bytes()),
    }
}
