//! A [`Value`] from its text.

use alloc::format;
use alloc::string::String;
use core::ops::Range;

use super::{Reach, Resolved, Value, Width};
use crate::isa::Bits;
use crate::isa::Code;
use crate::model::Port;
use crate::operand::constant::{self, Constant, LITERAL, LITERAL64, Spelling, Type};
use crate::operand::constant_syntax::Written;
use crate::operand::register::{Bank, FIRST_VGPR, Register};
use crate::operand::register_class::{Class, Numbering};
use crate::sink::Encoder;
use crate::syntax::{Cursor, Mistake, Number};
use crate::target::Generation;

/// What is written round a register or a constant.
#[derive(Clone, Copy, Default)]
struct Signs {
    neg: bool,
    abs: bool,
    sext: bool,
}

enum Core<'a> {
    Register(Register),
    Constant(Written<'a>),
}

fn parse<'a>(cursor: &mut Cursor<'a>) -> Result<(Signs, Core<'a>), Mistake> {
    let sext = cursor.take_call("sext");
    let neg_call = cursor.take_call("neg");
    // Before a number, a minus is part of it.
    let mut after = *cursor;
    let minus = after.take("-")
        && (matches!(after.ahead(0), "|" | "abs") || Register::parse(&mut { after })?.is_some());
    if minus {
        *cursor = after;
    }
    let abs_call = cursor.take_call("abs");
    let bars = !abs_call && cursor.take("|");
    let core = match Register::parse(cursor)? {
        Some(register) => Core::Register(register),
        None => Core::Constant(Written::parse(cursor, bars)?),
    };
    for (_, sign) in
        [(bars, "|"), (abs_call, ")"), (neg_call, ")"), (sext, ")")].iter().filter(|each| each.0)
    {
        cursor.expect(sign)?;
    }
    Ok((Signs { neg: neg_call || minus, abs: abs_call || bars, sext }, core))
}

impl Value {
    /// Whether it is both a source and the destination.
    pub fn is_updated(&self) -> bool {
        self.port == Port::Updated
    }

    pub fn is_written(&self) -> bool {
        self.port == Port::Written
    }

    pub fn is_lane_mask(&self) -> bool {
        self.width == Width::LaneMask
    }

    pub(super) fn assemble_operand(&self, encoder: &mut Encoder<'_>) -> Result<(), Mistake> {
        if encoder.omits_vcc && !self.field.exists() {
            return Ok(());
        }
        let wanted =
            if self.constants.is_some() { "a register or a constant" } else { "a register" };
        let start = encoder.start_operand(wanted)?;
        if start.ahead(0) == "off" {
            return Err(start.expected(&self.wanted(&encoder.code)));
        }
        let (mut signs, core) = parse(&mut encoder.operands)?;
        let span = encoder.operands.since(start);
        match core {
            Core::Register(register) => self.assemble_register(register, span.clone(), encoder)?,
            Core::Constant(written) => {
                self.assemble_constant(written, &mut signs, span.clone(), encoder)?
            }
        }
        let switches = [
            (self.neg, signs.neg, "negated"),
            (self.abs, signs.abs, "made absolute"),
            (self.sext, signs.sext, "sign-extended"),
        ];
        for (bits, _, verb) in switches.into_iter().filter(|&(_, is_written, _)| is_written) {
            if !bits.exists() {
                return Err(Mistake::new(span, format!("this operand cannot be {verb}")));
            }
            encoder.set(bits, 1, span.clone())?;
        }
        Ok(())
    }

    fn takes_only_vgprs(&self) -> bool {
        matches!(self.reach, Reach::Vgprs | Reach::OppositeParity)
            || self.reach == Reach::Sdwa && !self.selector.exists()
    }

    /// What the operand takes, in words.
    fn wanted(&self, code: &Code) -> String {
        // It is a source like any other, but this form has no bits for the rest.
        if self.takes_only_vgprs() && self.constants.is_some() {
            return "a VGPR".into();
        }
        let members = match self.class_in(code) {
            _ if self.class == Class::ChosenFile => "VGPRs or AGPRs",
            class => class.members(),
        };
        match (self.reach, self.dwords(code)) {
            (Reach::Fixed(_), 1) => "vcc_lo".into(),
            (Reach::Fixed(_), _) => "vcc".into(),
            (_, 1) => format!("one of the {members}"),
            (_, dwords) => format!("{dwords} {members}"),
        }
    }

    fn assemble_register(
        &self,
        register: Register,
        span: Range<usize>,
        encoder: &mut Encoder<'_>,
    ) -> Result<(), Mistake> {
        let dwords = self.dwords(&encoder.code);
        let register = register.widened(dwords);
        let wrong_sort = |code: &Code| {
            Mistake::new(span.clone(), format!("{} must be {}", register.text(), self.wanted(code)))
        };
        let wrong_value = |message: String| Mistake::new(span.clone(), message).about_value();
        if !self.takes_sort_of(register, &encoder.code) {
            return Err(wrong_sort(&encoder.code));
        }
        if register.dwords != dwords {
            return Err(wrong_value(self.size_advice(register, dwords)));
        }
        if is_vector(register) {
            self.check_numbering(register, span.clone())?;
        }
        let code = register.operand_code(&encoder.code).map_err(wrong_value)?;
        register.count_in(&mut encoder.registers);
        self.set_register(register, code, span.clone(), encoder)?;
        match self.resolve(&encoder.code) {
            Ok(Resolved::Register(found)) if found == register => Ok(()),
            _ => Err(wrong_sort(&encoder.code)),
        }
    }

    /// Whether it takes such registers, whatever their size and number.
    fn takes_sort_of(&self, register: Register, code: &Code) -> bool {
        let class = match self.width {
            Width::LaneMask => Class::Scalar,
            _ => self.class.resolve(register.bank == Bank::Accumulator, code.generation()),
        };
        class.admits(register, Numbering::Whole, false)
            && (is_vector(register) || !self.takes_only_vgprs())
    }

    /// What to write in place of a register that is not `dwords` wide.
    fn size_advice(&self, register: Register, dwords: u8) -> String {
        let index = if matches!(register.bank, Bank::Special(_)) { 0 } else { register.index };
        let example = Register { dwords, index, ..register }.text();
        let subject = match self.width {
            Width::LaneMask => format!("in wave{} a lane mask", 32 * dwords),
            _ => "this operand".into(),
        };
        let size = if dwords == 1 { "one register".into() } else { format!("{dwords} registers") };
        format!("{subject} is {size}, such as {example}")
    }

    /// A vector register must be a half just where the operand is one, and within its reach.
    fn check_numbering(&self, register: Register, span: Range<usize>) -> Result<(), Mistake> {
        let takes_half = matches!(self.numbering, Numbering::Half | Numbering::HalfInTopBit);
        if takes_half != matches!(register.bank, Bank::LowHalf | Bank::HighHalf) {
            let advice = if takes_half {
                "this operand is half a register, such as v0.l, unless the target has -real-true16"
            } else {
                "this operand is a whole register; halves need a 16-bit operand and +real-true16"
            };
            return Err(Mistake::new(span, advice).about_value());
        }
        let has_seven_bits =
            matches!(self.numbering, Numbering::HalfInTopBit | Numbering::Below128);
        if has_seven_bits && register.index >= 128 {
            return Err(Mistake::new(span, "a 16-bit operand reaches only v127"));
        }
        Ok(())
    }

    /// Writes a register's operand code, and the bits that choose its half and its file.
    fn set_register(
        &self,
        register: Register,
        mut code: u32,
        span: Range<usize>,
        encoder: &mut Encoder<'_>,
    ) -> Result<(), Mistake> {
        let is_high = register.bank == Bank::HighHalf;
        match self.numbering {
            Numbering::Half if is_vector(register) => {
                encoder.set(self.selector, is_high.into(), span.clone())?
            }
            Numbering::HalfInTopBit if is_high => code += 128,
            _ => {}
        }
        if is_vector(register) && self.accumulator.exists() {
            let is_agpr = register.bank == Bank::Accumulator;
            encoder.set(self.accumulator, is_agpr.into(), span.clone())?;
        }
        self.set_operand_code(code, span, encoder)
    }

    /// The reverse of `operand_code`.
    fn set_operand_code(
        &self,
        code: u32,
        span: Range<usize>,
        encoder: &mut Encoder<'_>,
    ) -> Result<(), Mistake> {
        let low_bits = code % FIRST_VGPR;
        let field = match self.reach {
            Reach::Any | Reach::AnyOrOwnTail => code,
            Reach::Vgprs => low_bits,
            Reach::Aligned(shift) => code >> shift,
            Reach::Sdwa => encoder
                .set(self.selector, (code < FIRST_VGPR).into(), span.clone())
                .map(|()| low_bits)?,
            Reach::OppositeParity
                if self.selector != Bits::NONE && encoder.code.get(self.selector) == code % 2 =>
            {
                let message =
                    "of the two results, one must be an even VGPR and the other an odd one";
                return Err(Mistake::new(span, message).about_value());
            }
            Reach::OppositeParity => low_bits >> 1,
            Reach::Fixed(_) => return Ok(()),
        };
        encoder.set(self.field, field, span)
    }

    /// A form with no bits for the `signs` of a float takes them into its value.
    fn assemble_constant(
        &self,
        written: Written<'_>,
        signs: &mut Signs,
        span: Range<usize>,
        encoder: &mut Encoder<'_>,
    ) -> Result<(), Mistake> {
        let Some(value_type) = self.constants.filter(|_| !self.takes_only_vgprs()) else {
            return Err(Mistake::new(span, format!("this must be {}", self.wanted(&encoder.code))));
        };
        let value = value_type.value_of(written, span.clone(), encoder)?;
        let mut constant = Typed { written, value_type, value, has_folded_signs: false };
        if encoder.code.fixed_size == 4 {
            constant.fold(signs);
        }
        let (code, literal) = match constant.encode(&encoder.code) {
            (code, Some((bits, 4))) if encoder.has_literal64 => match written.spelling {
                Spelling::Plain => (LITERAL64, Some((constant.value, 8))),
                _ => (code, Some((bits, 8))),
            },
            encoded => encoded,
        };
        if let Some((bits, size)) = literal {
            if !self.takes_literal || self.reach == Reach::Sdwa || !encoder.code.may_have_literal()
            {
                let message = "there is no room for a literal; \
                               the inline constants are -16 to 64, ±0.5, ±1.0, ±2.0 and ±4.0";
                return Err(Mistake::new(span, message).about_value());
            }
            constant.check_literal(size, span.clone(), encoder)?;
            encoder.set_literal(bits, size, span.clone())?;
        }
        self.set_operand_code(code, span, encoder)
    }
}

/// Whether it is in VGPRs or AGPRs.
fn is_vector(register: Register) -> bool {
    !matches!(register.bank, Bank::Scalar | Bank::TrapTemporary | Bank::Special(_))
}

/// A constant of the text, with the value that it has for its operand's type.
struct Typed<'a> {
    written: Written<'a>,
    value_type: Type,
    value: u64,
    has_folded_signs: bool,
}

impl Typed<'_> {
    fn is_written_as_float(&self) -> bool {
        matches!(self.written.number, Number::Float(_))
    }

    /// Moves neg and abs from `signs` into the value, if that is a float.
    fn fold(&mut self, signs: &mut Signs) {
        let sign_bit = match self.value_type {
            Type::F16 | Type::Bf16 => 1 << 15,
            Type::F32 => 1 << 31,
            Type::F64 if self.is_written_as_float() => 1 << 63,
            _ => return,
        };
        self.has_folded_signs = signs.neg || signs.abs;
        if core::mem::take(&mut signs.abs) {
            self.value &= !sign_bit;
        }
        if core::mem::take(&mut signs.neg) {
            self.value ^= sign_bit;
        }
    }

    /// The inline code of a float that rounds to one of the inline constants.
    fn inline_float(&self, generation: Generation) -> Option<u32> {
        let Written { number: Number::Float(float), spelling: Spelling::Plain } = self.written
        else {
            return None;
        };
        // An inline constant would fill both halves, and a float is meant for the low one.
        if self.value_type.splats(generation) || self.has_folded_signs {
            return None;
        }
        self.value_type.inline_float(float).filter(|&code| constant::is_inline(code, generation))
    }

    /// Its operand code, and its literal with that literal's size.
    fn encode(&self, code: &Code) -> (u32, Option<(u64, u8)>) {
        let Typed { written: Written { number, spelling }, value_type, value, .. } = *self;
        let generation = code.generation();
        if let Some(inline) = self.inline_float(generation) {
            return (inline, None);
        }
        let chooses_literal64 = generation.has_literal64() && code.fixed_size == 4;
        match number {
            Number::Late(_) | Number::Place(_) | Number::Linked | Number::Unknown(_) => {
                let is_long = chooses_literal64 && value_type.dwords() == 2;
                if is_long { (LITERAL64, Some((value, 8))) } else { (LITERAL, Some((value, 4))) }
            }
            Number::Float(_) if value_type == Type::F64 && spelling == Spelling::Lit => {
                (LITERAL, Some((value >> 32, 4)))
            }
            _ => value_type.encode(Constant { value, spelling }, chooses_literal64, generation),
        }
    }

    fn needs_64_bits(&self) -> bool {
        let fits = |whole| (i64::from(i32::MIN)..=u32::MAX.into()).contains(&whole);
        let is_long_integer = matches!(self.written.number, Number::Integer(whole) if !fits(whole));
        is_long_integer && self.value_type.dwords() == 2
            || self.written.spelling == Spelling::Lit64 && self.value >> 32 != 0
    }

    /// Refuses a literal of `size` bytes that cannot hold it, and warns if one only rounds it.
    fn check_literal(
        &self,
        size: u8,
        span: Range<usize>,
        encoder: &mut Encoder<'_>,
    ) -> Result<(), Mistake> {
        let is_cut = match size {
            8 => !encoder.code.generation().has_literal64(),
            // As in llvm-mc, only a form of one dword lets `lit64` stand for a short literal.
            _ if self.written.spelling == Spelling::Lit64 && encoder.code.fixed_size > 4 => true,
            _ => self.needs_64_bits(),
        };
        if is_cut {
            return Err(Mistake::new(span, "the literal has only 32 bits").about_value());
        }
        let is_f64 = self.value_type == Type::F64 && self.is_written_as_float();
        if size == 4 && is_f64 && self.value as u32 != 0 {
            let kept = f64::from_bits(self.value >> 32 << 32);
            let message =
                format!("the literal holds only the high half of an f64, so this is {kept:?}");
            encoder.warn(span, message);
        }
        Ok(())
    }
}
