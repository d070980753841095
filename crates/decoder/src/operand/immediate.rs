//! Numbers that stand as operands: in a field, or always in the literal.

use alloc::format;

use super::constant::{self, Constant, Spelling, Type};
use super::constant_syntax::Written;
use super::register::Register;
use super::{Fault, Kind, Term};
use crate::isa::Code;
use crate::isa::{Bits, sign_extend};
use crate::model::OperandValue;
use crate::sink::Encoder;
use crate::sink::FactSheet;
use crate::sink::Notebook;
use crate::sink::Objections;
use crate::sink::{Printer, Sink};
use crate::syntax::{Mistake, Number};
use crate::target::Generation::Gfx8;
use crate::{FieldRole, TokenKind};

#[derive(Debug)]
pub(crate) struct Immediate {
    term: &'static Term,
    field: Bits,
    style: Style,
    /// Whether the text may leave it out, for zero.
    is_optional: bool,
    /// Whether a field of 16 bits may be written as a negative number.
    may_have_sign: bool,
    /// Whether the hardware extends its sign, though the text shows none.
    is_sign_extended: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Style {
    /// Decimal up to 64, as an inline constant would be, and hex above.
    Small,
    Hex,
    SignedHex,
    /// Left out when zero.
    OptionalDecimal,
}

/// An operand that is always in the literal.
#[derive(Debug)]
pub(crate) struct Literal {
    value_type: Type,
    /// Whether it prints like a source's constant, and not always in hex.
    as_source: bool,
    /// What it means, where it is no value of its type.
    term: Option<&'static Term>,
}

pub(super) mod vocabulary {
    use super::*;

    pub const fn small(term: &'static Term, field: Bits) -> Immediate {
        Immediate::new(term, field, Style::Small)
    }

    pub const fn hex(term: &'static Term, field: Bits) -> Immediate {
        Immediate::new(term, field, Style::Hex)
    }

    pub const fn signed_hex(term: &'static Term, field: Bits) -> Immediate {
        Immediate::new(term, field, Style::SignedHex)
    }

    pub const fn optional_decimal(term: &'static Term, field: Bits) -> Immediate {
        Immediate::new(term, field, Style::OptionalDecimal)
    }

    pub const fn literal(value_type: Type) -> Literal {
        Literal { value_type, as_source: false, term: None }
    }
}

impl Immediate {
    const fn new(term: &'static Term, field: Bits, style: Style) -> Immediate {
        Immediate {
            term,
            field,
            style,
            is_optional: matches!(style, Style::OptionalDecimal),
            may_have_sign: true,
            is_sign_extended: false,
        }
    }

    fn value(&self, code: &Code) -> i32 {
        let bits = code.get(self.field);
        if self.style == Style::SignedHex {
            sign_extend(bits, self.field.width)
        } else {
            bits as i32
        }
    }

    pub const fn unsigned(self) -> Immediate {
        Immediate { may_have_sign: false, ..self }
    }

    pub const fn sign_extended(self) -> Immediate {
        Immediate { is_sign_extended: true, ..self }
    }

    pub const fn optional(self) -> Immediate {
        Immediate { is_optional: true, ..self }
    }
}

impl Kind for Immediate {
    fn gather(&self, code: &Code, sheet: &mut FactSheet<'_>) {
        if self.style != Style::OptionalDecimal || code.is_set(self.field) {
            let value = match self.is_sign_extended {
                true => sign_extend(code.get(self.field), self.field.width),
                false => self.value(code),
            };
            sheet.add_value(OperandValue::Immediate(value.into()), self.field);
        }
    }

    fn assemble(&self, encoder: &mut Encoder<'_>) -> Result<(), Mistake> {
        if self.is_optional && !encoder.has_operand() {
            return Ok(());
        }
        let start = encoder.start_operand("a number")?;
        Register::refuse(start)?;
        let (all, half) = (i64::from(self.field.max()), i64::from(self.field.max() / 2));
        let range = match self.style {
            Style::SignedHex => -half - 1..=half,
            Style::Small | Style::Hex if self.field.width == 16 && self.may_have_sign => {
                -half - 1..=all
            }
            _ => 0..=all,
        };
        let value = encoder.operands.integer("the operand", range)?;
        if self.style == Style::Small && (-16..0).contains(&value) {
            encoder.negative = Some((self.field, value));
        }
        encoder.set(self.field, value as u32 & self.field.max(), encoder.operands.since(start))
    }

    fn print(&self, code: &Code, out: &mut Printer<impl Sink>) {
        const KIND: TokenKind = TokenKind::Number;
        let value = code.get(self.field);
        if self.style == Style::OptionalDecimal && value == 0 {
            return out.link_silent(self.field, FieldRole::Immediate);
        }
        let start = out.start_operand();
        match self.style {
            Style::Small if value <= 64 => out.unsigned(KIND, value),
            Style::Small | Style::Hex => out.hex(KIND, value.into()),
            Style::SignedHex => out.signed_hex(KIND, sign_extend(value, self.field.width)),
            Style::OptionalDecimal => out.unsigned(KIND, value),
        }
        out.link(self.field, FieldRole::Immediate, start);
    }

    fn object(&self, code: &Code, objections: &mut Objections<'_>) {
        self.term.object(self.field, self.value(code), code, objections);
    }

    fn describe(&self, code: &Code, notebook: &mut Notebook) {
        self.term.describe(&[self.field], self.value(code), code, notebook);
        if matches!(self.style, Style::SignedHex) {
            notebook.say_signed(self.field);
        }
    }
}

impl Literal {
    pub const fn printed_as_source(self) -> Literal {
        Literal { as_source: true, ..self }
    }

    pub const fn meaning(self, term: &'static Term) -> Literal {
        Literal { term: Some(term), ..self }
    }

    /// LLVM mistakes a literal that equals the code of an inline constant for that constant.
    fn value_in_llvm(&self, code: &Code) -> u64 {
        match u32::try_from(code.literal()) {
            Ok(literal)
                if !self.as_source
                    && self.size() == 4
                    && code.generation() >= Gfx8
                    && constant::is_inline(literal, Gfx8) =>
            {
                Type::I32.inline(literal, code.generation()).value
            }
            _ => code.literal(),
        }
    }

    pub fn size(&self) -> u8 {
        4 * self.value_type.dwords()
    }
}

impl Kind for Literal {
    fn gather(&self, code: &Code, sheet: &mut FactSheet<'_>) {
        sheet.add_value(OperandValue::Literal(code.literal()), Bits::NONE);
    }

    fn assemble(&self, encoder: &mut Encoder<'_>) -> Result<(), Mistake> {
        let start = encoder.start_operand("a constant")?;
        Register::refuse(start)?;
        let written = Written::parse(&mut encoder.operands, false)?;
        let span = encoder.operands.since(start);
        let is_plain_integer =
            matches!((written.spelling, written.number), (Spelling::Plain, Number::Integer(_)));
        let value = match self.value_type.value_of(written, span.clone(), encoder)? {
            value if self.value_type.is_half() && !self.as_source => value & 0xffff,
            // It has no inline constants, so even a small number is a high half.
            value
                if self.value_type == Type::F64
                    && is_plain_integer
                    && matches!(value as i64, -16..=64) =>
            {
                value << 32
            }
            value => value,
        };
        encoder.set_literal(value, self.size(), span)
    }

    fn check(&self, _code: &Code) -> Result<u8, Fault> {
        Ok(self.size())
    }

    fn print(&self, code: &Code, out: &mut Printer<impl Sink>) {
        let (start, value) = (out.start_operand(), self.value_in_llvm(code));
        match self.value_type {
            Type::F64 if value >> 32 == 0 => {
                Type::F64.print(Type::literal64(value), code.generation(), out)
            }
            Type::F64 if value as u32 == 0 => out.hex(TokenKind::Number, value >> 32),
            _ if self.as_source => self.value_type.print(
                Constant { value, spelling: Spelling::Plain },
                code.generation(),
                out,
            ),
            Type::F64 => out.hex(TokenKind::Number, value),
            Type::F16 if i16::try_from(value as i64).is_ok() => {
                out.hex(TokenKind::Number, value & 0xffff)
            }
            _ => out.hex(TokenKind::Number, value & 0xffff_ffff),
        }
        out.link_all(&code.literal_bits(), FieldRole::Immediate, start);
    }

    /// This literal comes before any that a source offers.
    fn canonicalize(&self, code: &Code, canonical: &mut Code) {
        canonical.literal_size = 0;
        canonical.offer_literal(self.value_in_llvm(code), self.size());
    }

    fn object(&self, code: &Code, objections: &mut Objections<'_>) {
        if let Some(term) = self.term {
            term.object(code.literal_bits()[0], code.literal() as i32, code, objections);
        }
        if self.value_type == Type::F64 {
            objections.doubt_f64_literal(code.literal());
        }
    }

    fn describe(&self, code: &Code, notebook: &mut Notebook) {
        let literal = code.literal();
        match self.term {
            Some(term) => term.describe(&code.literal_bits()[..1], literal as i32, code, notebook),
            None => {
                let reading = self.value_type.read_literal(literal, self.size());
                notebook.say_literal(code, reading, self.value_type.number_type())
            }
        }
        if self.value_type.is_half() && literal >> 16 != 0 {
            notebook.note(
                code.literal_bits()[0],
                format!(
                    "The instruction reads only the low half of the literal, {:#x}.",
                    literal as u16
                ),
            );
        }
        if self.value_in_llvm(code) != literal {
            notebook.note(code.literal_bits()[0], format!("The literal is {literal:#x}. LLVM mistakes it for the code of an inline constant, and prints that constant."));
        }
    }
}
