//! A decoded instruction: its raw words and the forms that match them.

use alloc::string::String;
use alloc::vec::Vec;
use core::ops::{Deref, Range};

use crate::bits::Words;
use crate::code::Code;
use crate::decode::{Failure, Operation, Operations};
use crate::high_vgprs::HighVgprs;
use crate::operand::{Kind, Operand};
use crate::print::{Printer, Sink};
use crate::sketch::{HAS_SKETCHES, Sketched};
use crate::{Context, FieldRole, TokenKind};

/// An instruction, or a word that is not one. It is `Copy` and holds nothing on the heap.
#[derive(Clone, Copy, Debug)]
pub struct Instruction {
    pub(crate) code: Code,
    /// The bytes consumed.
    pub(crate) size: u8,
    /// The bytes that decoding could see.
    pub(crate) available: u8,
    /// Whether the modifiers at the end of its operands may have anything to say.
    pub(crate) has_modifiers: bool,
    pub(crate) sketched: Option<Sketched>,
    pub(crate) outcome: Result<Operations, Failure>,
}

/// What follows an instruction is no part of it.
impl PartialEq for Instruction {
    fn eq(&self, other: &Instruction) -> bool {
        (self.bytes(), self.code.target, self.outcome)
            == (other.bytes(), other.code.target, other.outcome)
    }
}

impl Eq for Instruction {}

/// Whether llvm-mc follows the text with a space, which is no part of it.
#[derive(PartialEq, Eq)]
pub(crate) enum Ending {
    Bare,
    Space,
}

/// Up to 20 bytes, in memory order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding {
    words: Words,
    size: u8,
}

impl Deref for Encoding {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.words.0[..usize::from(self.size)]
    }
}

impl Instruction {
    /// The bytes consumed: all of a refused instruction whose format and opcode are known, one dword
    /// of any other that does not decode, and all that was left for truncated input.
    #[inline]
    pub fn bytes(&self) -> &[u8] {
        &self.code.words.0[..usize::from(self.size)]
    }

    /// Whether LLVM 23 decodes it.
    #[inline]
    pub fn is_valid(&self) -> bool {
        self.outcome.is_ok()
    }

    /// Whether llvm-mc prints it but warns of a "potentially undefined instruction encoding".
    pub fn is_potentially_undefined(&self) -> bool {
        self.outcome.is_ok_and(|operations| {
            let form = operations.first.form;
            form.expects_exec && self.bytes()[0] != form.canonical().value as u8
        })
    }

    /// The address that a branch or call with an offset goes to.
    #[inline]
    pub fn branch_target(&self, context: Context) -> Option<u64> {
        let form = Some(self.outcome.as_ref().ok()?.first.form).filter(|form| form.branches)?;
        form.operands().find_map(|operand| match operand {
            Operand::Branch(branch) => Some(branch.target(&self.code, context.address())),
            _ => None,
        })
    }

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
            _ => self.print(&HighVgprs::of(self, context), out),
        };
    }

    /// Appends llvm-mc's whole output line: tab, text, padding, comments, and the newline.
    /// It appends nothing for a word that is not valid.
    pub fn write_llvm_mc_line(&self, show_encoding: bool, out: &mut Vec<u8>) {
        self.write_line(self.encoding().filter(|_| show_encoding).as_deref(), out);
    }

    /// The same line as the assembler prints it: with these very bytes, which need not be canonical.
    pub fn write_assembled_line(&self, out: &mut Vec<u8>) {
        self.write_line(Some(self.bytes()), out);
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

    /// The canonical bytes, as `llvm-mc -show-encoding` prints them.
    pub fn encoding(&self) -> Option<Encoding> {
        let operations = self.outcome.as_ref().ok()?;
        let patterns = operations.iter().map(|operation| operation.form.canonical());
        let (kept, filled) = patterns
            .fold((0, 0), |(kept, filled), pattern| (kept | pattern.mask, filled | pattern.value));
        let mut canonical = Code { literal_size: 0, ..self.code };
        canonical.words.set_head(self.code.words.head() & kept | filled);
        for operand in operations.iter().flat_map(|operation| operation.form.operands()) {
            operand.canonicalize(&self.code, &mut canonical);
        }
        let size = canonical.size();
        canonical.words.0[usize::from(size)..].fill(0);
        Some(Encoding { words: canonical.words, size })
    }

    /// What [`print`](Self::print) gives without high VGPRs, by a shortcut if there is one.
    #[inline]
    fn write(&self, out: &mut Vec<u8>) -> Ending {
        if HAS_SKETCHES
            && let (Ok(operations), Some(sketched)) = (&self.outcome, &self.sketched)
            && sketched.write(operations.first.entry.mnemonic, &self.code, out).is_some()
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
                    Operand::Value(value) => value.print(&self.code, &mut out),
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
        let digit = |nibble: u8| b"0123456789abcdef"[usize::from(nibble)];
        let before = if index == 0 { b'[' } else { b',' };
        match fixup.contains(&index) {
            true => out.extend_from_slice(&[before, b'A']),
            false => {
                out.extend_from_slice(&[before, b'0', b'x', digit(byte >> 4), digit(byte & 15)])
            }
        }
    }
    out.push(b']');
}

impl Operation {
    #[inline]
    pub(crate) fn print_mnemonic(&self, out: &mut Printer<impl Sink>) {
        let (start, opcode) = (out.start_operation(), self.format.opcode);
        out.name::<32>(TokenKind::Mnemonic, self.entry.mnemonic);
        out.name::<8>(TokenKind::Mnemonic, self.form.suffix);
        out.link_all(&[opcode.high, opcode.low], FieldRole::Opcode, start);
    }
}
