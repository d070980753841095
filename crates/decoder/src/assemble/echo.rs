//! What llvm-mc prints for assembly. It places no labels, so their bits are left to fixups.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use super::spelling::{Spelled, spell};
use super::{Assembled, Assembler, Mistake, Symbol, Symbols, lexer};
use crate::decode::Operations;
use crate::isa::Bits;
use crate::print::write_encoding_comment;
use crate::sink::HighVgprs;
use crate::sink::Sink;
use crate::syntax::builtin::is_function;
use crate::{FieldRole, Instruction, TokenKind};

/// Gives the name to print for a symbol, if that is not the one that was written.
pub type Rename<'a> = &'a mut dyn FnMut(&str) -> Option<String>;

/// The column of a comment that has a line to itself.
const COMMENT_COLUMN: usize = 40;

/// An integer expression as llvm-mc prints it.
///
/// ```
/// use gfxlens_decoder::assemble::echo_expression;
///
/// assert_eq!(echo_expression("a + b * (0x10 - 1)", &|_| None, &mut |_| None).unwrap(), "a+(b*15)");
/// ```
pub fn echo_expression(
    text: &str,
    symbols: Symbols<'_>,
    rename: Rename<'_>,
) -> Result<String, Mistake> {
    Ok(spell(&lexer::tokens(text)?, &|name| constant(symbols, name), rename, None)?.text)
}

impl Assembler {
    /// Assembles one instruction, and appends the lines that llvm-mc prints for it. An operand that
    /// depends on a label or an unknown name keeps its expression, and its bits are left 0.
    pub fn echo(
        &self,
        text: &str,
        symbols: Symbols<'_>,
        rename: Rename<'_>,
        show_encoding: bool,
        out: &mut Vec<u8>,
    ) -> Result<Assembled, Mistake> {
        let (tokens, symbols) = (lexer::tokens(text)?, |name: &str| constant(symbols, name));
        let mut assembled = (self.as_written(&tokens, 0, &symbols))
            .map_err(|mistake| self.with_remedy(mistake, (text, &tokens), 0, &symbols))?;
        let instruction = &in_written_form(&assembled);
        let encoding = show_encoding.then(|| instruction.bytes());
        match &assembled.unresolved[..] {
            [] if let Some((bits, value)) = assembled.negative => {
                let start = write_substituted(instruction, bits, &format!("{value}"), out);
                if let Some(encoding) = encoding {
                    write_encoding_comment(encoding, 0..0, start, out);
                }
                out.push(b'\n');
            }
            [] => instruction.write_line(encoding, out),
            [(bits, span)] => {
                let index_at = |place| tokens.partition_point(|token| token.start < place);
                let operand = &tokens[index_at(span.start)..index_at(span.end)];
                if let [first, second, ..] = operand
                    && is_wrapped(first.text, second.text)
                {
                    let message = "a fixup has no room for a sign or a lit(…) around its symbol";
                    return Err(Mistake::new(span.clone(), message));
                }
                let value = spell(operand, &symbols, rename, Some(self.target.cpu()))?;
                let fixup = Fixup { bits: *bits, value };
                fixup.write(instruction, show_encoding, out);
                assembled.warnings.retain(|(other, _)| other != span);
            }
            [_, (_, span), ..] => {
                let message = "an instruction has room for one literal; put this in a register";
                return Err(Mistake::new(span.clone(), message));
            }
        }
        Ok(assembled)
    }
}

/// llvm-mc prints the form that it read, so an offset of `0x0` does not become `null`.
fn in_written_form(assembled: &Assembled) -> Instruction {
    let Assembled { instruction, written, .. } = *assembled;
    if instruction.outcome.is_ok_and(|decoded| decoded.first == written) {
        return instruction;
    }
    let outcome = instruction.outcome.map(|decoded| Operations { first: written, ..decoded });
    Instruction { outcome, shortcut: None, has_modifiers: true, ..instruction }
}

/// Starts a line with `text` in place of what `bits` print, and gives where the mnemonic starts.
fn write_substituted(
    instruction: &Instruction,
    bits: Bits,
    text: &str,
    out: &mut Vec<u8>,
) -> usize {
    out.push(b'\t');
    let start = out.len();
    instruction.print(HighVgprs::NONE, &mut Substitution { bits, text, out });
    start
}

fn constant(symbols: Symbols<'_>, name: &str) -> Option<Symbol> {
    symbols(name).filter(|symbol| matches!(symbol, Symbol::Constant(_)))
}

/// Whether an operand that starts with these tokens is more than an expression, as `abs(a)` and `-|a|` are.
fn is_wrapped(first: &str, second: &str) -> bool {
    first == "|"
        || (first, second) == ("-", "|")
        || first.starts_with(char::is_alphabetic) && second == "(" && !is_function(first)
}

/// Bits that wait for the value of an expression.
struct Fixup {
    /// A branch's offset, or the first dword of the literal.
    bits: Bits,
    value: Spelled,
}

impl Fixup {
    fn write(&self, instruction: &Instruction, show_encoding: bool, out: &mut Vec<u8>) {
        let start = write_substituted(instruction, self.bits, &self.value.text, out);
        if show_encoding {
            let (bytes, kind) = self.bytes_and_kind(instruction);
            let (offset, value) = (bytes.start, &self.value.text);
            write_encoding_comment(instruction.bytes(), bytes, start, out);
            let comment = format!(";   fixup A - offset: {offset}, value: {value}, kind: {kind}");
            out.extend(format!("\n{:COMMENT_COLUMN$}{comment}", "").bytes());
        }
        out.push(b'\n');
    }

    fn bytes_and_kind(&self, instruction: &Instruction) -> (Range<usize>, String) {
        let start = usize::from(self.bits.low / 8);
        if self.bits != instruction.code.literal_bits()[0] {
            return (start..usize::from(self.bits.end() / 8), "fixup_si_sopp_br".into());
        }
        let size = usize::from(instruction.code.literal_size);
        let base = if self.value.is_pc_relative { "PCRel" } else { "Data" };
        (start..start + size, format!("FK_{base}_{size}"))
    }
}

/// A sink that puts other text in place of that which some bits make.
struct Substitution<'a> {
    bits: Bits,
    text: &'a str,
    out: &'a mut Vec<u8>,
}

impl Sink for Substitution<'_> {
    const KEEPS_LINKS: bool = true;

    fn token(&mut self, _kind: TokenKind, text: &[u8]) {
        self.out.extend_from_slice(text);
    }

    fn position(&self) -> usize {
        self.out.len()
    }

    fn link(&mut self, bits: Bits, _role: FieldRole, start: usize) {
        if bits == self.bits {
            self.out.truncate(start);
            self.out.extend_from_slice(self.text.as_bytes());
        }
    }
}
