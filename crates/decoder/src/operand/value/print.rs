//! The text of a [`Value`]: its signs, and between them its register or constant.

use super::{Resolved, Value, Width};
use crate::isa::Bits;
use crate::isa::Code;
use crate::isa::InlineText;
use crate::operand::constant::{Constant, Spelling};
use crate::operand::register_class::Class;
use crate::sink::{Printer, Sink};
use crate::{FieldRole, TokenKind};

/// What stands between the signs.
#[derive(Clone, Copy)]
enum Bare {
    Name(TokenKind, InlineText),
    Other(Resolved),
}

impl Value {
    #[inline(always)]
    pub(super) fn print_operand(&self, code: &Code, out: &mut Printer<impl Sink>) {
        let start = out.start_operand();
        if let Some((kind, name)) = self.plain.name(code).filter(|_| out.high_vgprs.is_empty()) {
            out.short(kind, name);
            self.link_unsigned(start, out);
        } else if !self.plain.is_literal(code) || self.print_hex_literal(code, out).is_none() {
            self.print_with_signs(code, out);
        }
    }

    /// Prints its literal if the whole text is `0x` and the digits.
    #[inline(never)]
    fn print_hex_literal(&self, code: &Code, out: &mut Printer<impl Sink>) -> Option<()> {
        let (digits, start) = (InlineText::trimmed_hex(self.plain.literal(code)?), out.position());
        out.token(TokenKind::Number, b"0x");
        out.short(TokenKind::Number, digits);
        self.link_unsigned(start, out);
        out.link_all(&code.literal_bits(), FieldRole::Immediate, start);
        Some(())
    }

    #[inline]
    fn link_unsigned(&self, start: usize, out: &mut Printer<impl Sink>) {
        for bits in [self.sext, self.neg, self.abs] {
            out.link_silent(bits, FieldRole::Modifier);
        }
        self.link(start, out);
    }

    #[inline(never)]
    fn print_with_signs(&self, code: &Code, out: &mut Printer<impl Sink>) {
        let name = self.plain.unsigned_name(code).filter(|_| out.high_vgprs.is_empty());
        let (bare, is_number) = if let Some((kind, name)) = name {
            (Bare::Name(kind, name), kind == TokenKind::Number)
        } else {
            let Ok(resolved) = self.resolve(code) else { return };
            let is_number =
                matches!(resolved, Resolved::Constant(Constant { spelling: Spelling::Plain, .. }));
            (Bare::Other(resolved), is_number)
        };
        let is_set = |bits: Bits| bits.exists() && code.is_set(bits);
        let (sext, neg, abs) = (is_set(self.sext), is_set(self.neg), is_set(self.abs));
        // `-1` is another constant than `neg(1)`.
        let neg_is_call = is_number && !abs;
        print_sign(self.sext, sext, "sext(", out);
        if neg_is_call {
            print_sign(self.neg, neg, "neg(", out);
        } else {
            print_sign(self.neg, neg, "-", out);
        }
        print_sign(self.abs, abs, "|", out);
        let start = out.position();
        match bare {
            Bare::Name(kind, name) => {
                out.short(kind, name);
                self.link(start, out);
            }
            Bare::Other(resolved) => self.print_resolved(resolved, code, out),
        }
        print_sign(self.abs, abs, "|", out);
        print_sign(self.neg, neg && neg_is_call, ")", out);
        print_sign(self.sext, sext, ")", out);
    }

    /// Says that the field and the bits that qualify it made the text from `start` on.
    #[inline]
    fn link(&self, start: usize, out: &mut Printer<impl Sink>) {
        out.link(self.field, self.role(), start);
        out.link_all(&[self.selector, self.status, self.accumulator], FieldRole::Modifier, start);
    }

    #[inline(never)]
    fn print_resolved(&self, resolved: Resolved, code: &Code, out: &mut Printer<impl Sink>) {
        let start = out.position();
        match resolved {
            Resolved::Register(register) => register.print_in(self.field, out),
            Resolved::Constant(constant) => {
                self.constant_type().print(constant, code.generation(), out)
            }
        }
        self.link(start, out);
        match resolved {
            // LLVM lets lane masks pass, as code for the other wave size would be full of objections.
            Resolved::Register(_) if self.width == Width::LaneMask => {}
            // Nor does its disassembler check pairs of 64-bit values, though its assembler does.
            Resolved::Register(register)
                if register.dwords == 4 && self.class_in(code) == Class::VectorOrScalar => {}
            Resolved::Register(register)
                if !self.class_in(code).admits(register, self.numbering, self.is_aligned(code)) =>
            {
                self.class_in(code).print_objection(
                    register.dwords,
                    self.numbering,
                    self.is_aligned(code),
                    out,
                );
            }
            Resolved::Register(_) => {}
            Resolved::Constant(constant) => {
                if self.literal_size(code) != 0 {
                    out.link_all(&code.literal_bits(), FieldRole::Immediate, start);
                }
                if self.constants.is_none() && constant.spelling == Spelling::Plain {
                    out.comment("/*Invalid immediate*/");
                }
            }
        }
    }
}

#[inline]
fn print_sign(bits: Bits, is_shown: bool, text: &str, out: &mut Printer<impl Sink>) {
    let start = out.position();
    if is_shown {
        out.punctuation(text);
    }
    out.link(bits, FieldRole::Modifier, start);
}
