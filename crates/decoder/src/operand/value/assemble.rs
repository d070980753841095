//! A [`Value`] from its text.

use alloc::format;
use alloc::string::String;
use core::ops::Range;

use super::{Reach, Resolved, Value, Width};
use crate::assemble::{Cursor, Encoder, Mistake, Number};
use crate::bits::Bits;
use crate::code::Code;
use crate::operand::constant::{self, Constant, LITERAL, Spelling, Type};
use crate::operand::constant_syntax::Written;
use crate::operand::register::{Bank, FIRST_VGPR, Register};
use crate::operand::register_class::{Class, Numbering};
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

    /// What the operand takes, in words.
    fn wanted(&self, code: &Code) -> String {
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
        let mistake = |message: String| Mistake::new(span.clone(), message);
        let (text, dwords) = (|| register.text(), self.dwords(&encoder.code));
        let register = register.widened(dwords);
        let is_agpr = register.bank == Bank::Accumulator;
        let class = match self.class.resolve(is_agpr, encoder.code.generation()) {
            _ if self.width == Width::LaneMask => Class::Scalar,
            class => class,
        };
        let is_vector =
            !matches!(register.bank, Bank::Scalar | Bank::TrapTemporary | Bank::Special(_));
        let takes_only_vgprs = matches!(self.reach, Reach::Vgprs | Reach::OppositeParity)
            || self.reach == Reach::Sdwa && !self.selector.exists();
        if !class.admits(register, Numbering::Whole, false) || takes_only_vgprs && !is_vector {
            let wanted = if takes_only_vgprs && self.constants.is_some() {
                "a VGPR".into()
            } else {
                self.wanted(&encoder.code)
            };
            return Err(mistake(format!("{} must be {wanted}", text())));
        }
        if register.dwords != dwords {
            let resized = Register {
                dwords,
                index: register.index & !u16::from(matches!(register.bank, Bank::Special(_))),
                ..register
            }
            .text();
            let cause = match self.width {
                Width::LaneMask => format!("in wave{} a lane mask", 32 * dwords),
                _ => "this operand".into(),
            };
            let size =
                if dwords == 1 { "one register".into() } else { format!("{dwords} registers") };
            return Err(mistake(format!("{cause} is {size}, such as {resized}")).about_value());
        }
        let takes_half = matches!(self.numbering, Numbering::Half | Numbering::HalfInTopBit);
        let is_high = register.bank == Bank::HighHalf;
        if is_vector && takes_half != (is_high || register.bank == Bank::LowHalf) {
            let advice = match takes_half {
                true => {
                    "this operand is half a register, such as v0.l, unless the target has -real-true16"
                }
                false => {
                    "this operand is a whole register; halves need a 16-bit operand and +real-true16"
                }
            };
            return Err(mistake(advice.into()).about_value());
        }
        if is_vector
            && register.index >= 128
            && matches!(self.numbering, Numbering::HalfInTopBit | Numbering::Below128)
        {
            return Err(mistake("a 16-bit operand reaches only v127".into()));
        }

        let mut code =
            register.operand_code(&encoder.code).map_err(|why| mistake(why).about_value())?;
        match self.numbering {
            Numbering::Half if is_vector => {
                encoder.set(self.selector, is_high.into(), span.clone())?
            }
            Numbering::HalfInTopBit if is_high => code += 128,
            _ => {}
        }
        if is_vector && self.accumulator.exists() {
            encoder.set(self.accumulator, is_agpr.into(), span.clone())?;
        }
        self.set_operand_code(code, span.clone(), encoder)?;
        match self.resolve(&encoder.code) {
            Ok(Resolved::Register(found)) if found == register => Ok(()),
            _ => Err(mistake(format!("{} must be {}", text(), self.wanted(&encoder.code)))),
        }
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
        let mistake = |message: &str| Mistake::new(span.clone(), message);
        let Code { fixed_size, target, .. } = encoder.code;
        let generation = target.generation();
        let Some(value_type) =
            self.constants.filter(|_| self.reach != Reach::Sdwa || self.selector.exists())
        else {
            let wanted =
                if self.constants.is_some() { "a VGPR".into() } else { self.wanted(&encoder.code) };
            return Err(mistake(&format!("this must be {wanted}")));
        };
        let mut value = value_type.value_of(written, span.clone(), encoder)?;
        let sign_bit = match value_type {
            Type::F16 | Type::Bf16 => 1 << 15,
            Type::F32 => 1 << 31,
            Type::F64 if matches!(written.number, Number::Float(_)) => 1 << 63,
            _ => 0,
        };
        let folds = (signs.neg || signs.abs) && fixed_size == 4 && sign_bit != 0;
        if folds {
            value = value & !(sign_bit * u64::from(signs.abs)) ^ (sign_bit * u64::from(signs.neg));
            (signs.neg, signs.abs) = (false, false);
        }

        let has_literal64 = generation == Generation::Gfx1250 && fixed_size == 4;
        // An inline constant would fill both halves, and a float is meant for the low one.
        let splats = value_type == Type::V2F16Splat && generation >= Generation::Gfx11;
        let inline = match written.number {
            Number::Float(float) if written.spelling == Spelling::Plain && !folds && !splats => {
                value_type.inline_float(float).filter(|&code| constant::is_inline(code, generation))
            }
            _ => None,
        };
        let (code, literal) = match (inline, written.number) {
            (Some(code), _) => (code, None),
            (_, Number::Placed(_) | Number::Unknown(_))
                if has_literal64 && value_type.dwords() == 2 =>
            {
                (constant::LITERAL64, Some((value, 8)))
            }
            (_, Number::Placed(_) | Number::Unknown(_)) => (LITERAL, Some((value, 4))),
            (_, Number::Float(_))
                if value_type == Type::F64 && written.spelling == Spelling::Lit =>
            {
                (LITERAL, Some((value >> 32, 4)))
            }
            _ => value_type.encode(
                Constant { value, spelling: written.spelling },
                has_literal64,
                generation,
            ),
        };
        if let Some((bits, size)) = literal {
            let longest = if generation >= Generation::Gfx10 { 8 } else { 4 };
            if !self.takes_literal || self.reach == Reach::Sdwa || fixed_size > longest {
                let message = "there is no room for a literal; the inline constants are -16 to 64, ±0.5, ±1.0, ±2.0 and ±4.0";
                return Err(mistake(message).about_value());
            }
            // LLVM never chooses one after a long form, but takes `lit64(…)` there.
            let may_have_literal64 = generation == Generation::Gfx1250;
            let is_cut = size == 4
                && value_type.dwords() == 2
                && match written.number {
                    Number::Integer(whole) => {
                        !(i64::from(i32::MIN)..=u32::MAX.into()).contains(&whole)
                    }
                    _ => false,
                };
            if is_cut
                || size == 8 && !may_have_literal64
                || size == 4 && written.spelling == Spelling::Lit64 && value >> 32 != 0
            {
                return Err(mistake("the literal has only 32 bits").about_value());
            }
            if size == 4
                && value_type == Type::F64
                && matches!(written.number, Number::Float(_))
                && value as u32 != 0
            {
                let kept = f64::from_bits(value >> 32 << 32);
                encoder.warn(
                    span.clone(),
                    format!("the literal holds only the high half of an f64, so this is {kept:?}"),
                );
            }
            encoder.set_literal(bits, size, span.clone())?;
        }
        self.set_operand_code(code, span, encoder)
    }
}
