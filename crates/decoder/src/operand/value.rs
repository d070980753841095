//! The commonest operand: a register or a constant, with its sign and absolute-value bits.

use super::constant::{self, Constant, LITERAL, LITERAL64, Spelling, Type};
use super::register::{Bank, FIRST_VGPR, Register};
use super::register_class::{Class, Numbering, aligns_vectors};
use super::{Fault, Kind, Reason};
use crate::FieldRole;
use crate::bits::{Bits, SplitBits};
use crate::code::Code;
use crate::print::{Printer, Sink};
use crate::target::Generation;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Value {
    field: Bits,
    reach: Reach,
    width: Width,
    class: Class,
    numbering: Numbering,
    access: Access,
    alignment: Alignment,
    /// `None` where a constant makes no sense. LLVM decodes one all the same.
    constants: Option<Type>,
    /// What this bit chooses depends on `reach` and `numbering`.
    selector: Bits,
    /// Where this is set, one more register receives a status.
    status: Bits,
    accumulator: Bits,
    neg: Bits,
    abs: Bits,
    sext: Bits,
}

/// How the field maps to the nine-bit operand codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Reach {
    /// The field is the code, or its low bits.
    Any,
    /// As `Any`, in a form that leaves no room for a 64-bit literal. LLVM reads its last two dwords as one.
    AnyOrOwnTail,
    Vgprs,
    /// The field leaves out this many low bits.
    Aligned(u8),
    /// VGPRs, or the other codes where the selector is set.
    Sdwa,
    /// The field leaves out the low bit, which is the opposite of the selector.
    OppositeParity,
    /// There is no field.
    Fixed(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Width {
    Dwords(u8),
    /// This many 16-bit values, which some targets give a register each.
    D16(u8),
    /// This many for 8-bit numbers, and fewer where the field names a 6-bit or 4-bit format.
    ByFormat(u8, SplitBits),
    /// This many in wave32. Twice the lanes need half the registers.
    Wave32Dwords(u8),
    /// One bit per lane.
    LaneMask,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Access {
    Read,
    Written,
    Updated,
}

/// Where a tuple may start without LLVM objecting, on the targets that align them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Alignment {
    Even,
    EvenInVgprs,
    Anywhere,
}

#[derive(Clone, Copy)]
enum Resolved {
    Register(Register),
    Constant(Constant),
}

pub(super) mod vocabulary {
    use super::super::register::VCC;
    use super::*;

    /// VGPRs, from an eight-bit field.
    pub const fn vgpr(dwords: u8, field: Bits) -> Value {
        Value::new(field, Reach::Vgprs, Width::Dwords(dwords), Class::Vector)
    }

    /// Any register or constant.
    pub const fn source(constants: Type, field: Bits) -> Value {
        Value::new(field, Reach::Any, Width::Dwords(constants.dwords()), Class::VectorOrScalar)
            .or_constant(constants)
    }

    /// A field that could name anything, but should name VGPRs.
    pub const fn vector_source(dwords: u8, field: Bits) -> Value {
        Value::new(field, Reach::Any, Width::Dwords(dwords), Class::Vector)
    }

    /// A scalar register or a constant.
    pub const fn scalar_source(constants: Type, field: Bits) -> Value {
        source(constants, field).class(Class::ScalarSource)
    }

    /// A VGPR, or anything else where the `scalar` bit is set.
    pub const fn sdwa_source(constants: Type, field: Bits) -> Value {
        Value { reach: Reach::Sdwa, ..source(constants, field) }
    }

    /// Scalar registers.
    pub const fn sgpr(dwords: u8, field: Bits) -> Value {
        Value::new(field, Reach::Any, Width::Dwords(dwords), Class::Scalar)
    }

    /// Scalar registers that receive a value of this type.
    pub const fn scalar_result(result: Type, field: Bits) -> Value {
        sgpr(result.dwords(), field).written()
    }

    /// One SGPR in wave32, two in wave64.
    pub const fn lane_mask(field: Bits) -> Value {
        Value::new(field, Reach::Any, Width::LaneMask, Class::NoM0OrExec)
    }

    /// The lane mask that short forms have no bits for.
    pub const fn vcc() -> Value {
        Value::new(Bits::NONE, Reach::Fixed(VCC as u8), Width::LaneMask, Class::Scalar)
    }
}

/// The options of a slot.
impl Value {
    const fn new(field: Bits, reach: Reach, width: Width, class: Class) -> Value {
        const NONE: Bits = Bits::NONE;
        let (numbering, access, constants) = (Numbering::Whole, Access::Read, None);
        Value {
            field,
            reach,
            width,
            class,
            numbering,
            access,
            constants,
            alignment: Alignment::Even,
            selector: NONE,
            status: NONE,
            accumulator: NONE,
            neg: NONE,
            abs: NONE,
            sext: NONE,
        }
    }

    /// A lane mask may be written to any scalar register, although it is not read from M0 or EXEC.
    pub const fn written(self) -> Value {
        let class = if matches!(self.width, Width::LaneMask) { Class::Scalar } else { self.class };
        Value { access: Access::Written, class, ..self }
    }

    pub const fn read(self) -> Value {
        self
    }

    /// Both read and written.
    pub const fn updated(self) -> Value {
        Value { access: Access::Updated, ..self }
    }

    pub const fn class(self, class: Class) -> Value {
        Value { class, ..self }
    }

    pub const fn or_constant(self, constants: Type) -> Value {
        Value { constants: Some(constants), ..self }
    }

    /// The field counts in steps of `step` registers.
    pub const fn in_steps_of(self, step: u8) -> Value {
        Value { reach: Reach::Aligned(step.ilog2() as u8), ..self }
    }

    pub const fn opposite_parity_to(self, selector: Bits) -> Value {
        Value { reach: Reach::OppositeParity, selector, ..self }
    }

    /// Takes any field that only the forms of three dwords have.
    pub const fn own_tail(self, _field: Bits) -> Value {
        Value { reach: Reach::AnyOrOwnTail, ..self }
    }

    pub const fn scalar(self, selector: Bits) -> Value {
        Value { selector, ..self }
    }

    pub const fn status(self, status: Bits) -> Value {
        Value { status, ..self }
    }

    const fn fixed_dwords(self) -> u8 {
        let Width::Dwords(dwords) = self.width else { panic!("the width already follows a rule") };
        dwords
    }

    pub const fn of_dwords(self) -> Value {
        self
    }

    pub const fn of_d16(self) -> Value {
        Value { width: Width::D16(self.fixed_dwords()), ..self }
    }

    pub const fn halved_in_wave64(self) -> Value {
        Value { width: Width::Wave32Dwords(self.fixed_dwords()), ..self }
    }

    pub const fn in_format(self, format: Bits) -> Value {
        Value {
            width: Width::ByFormat(self.fixed_dwords(), SplitBits::new(Bits::NONE, format)),
            ..self
        }
    }

    /// The top bit of a format that is in two places.
    pub const fn above_format(self, high: Bits) -> Value {
        let Width::ByFormat(dwords, format) = self.width else { panic!("in_format comes first") };
        Value { width: Width::ByFormat(dwords, SplitBits::new(high, format.low)), ..self }
    }

    /// The bit moves this operand, and the others that name it, to AGPRs.
    pub const fn file(self, accumulator: Bits) -> Value {
        Value { accumulator, class: Class::ChosenFile, ..self }
    }

    /// The bit moves this operand alone to AGPRs.
    pub const fn either_file(self, accumulator: Bits) -> Value {
        Value { accumulator, class: Class::EitherFile, ..self }
    }

    /// As `either_file`, on the targets whose memory instructions reach AGPRs.
    pub const fn memory_file(self, accumulator: Bits) -> Value {
        Value { accumulator, class: Class::MemoryData, ..self }
    }

    pub const fn unaligned(self) -> Value {
        Value { alignment: Alignment::Anywhere, ..self }
    }

    pub const fn unaligned_in_agprs(self) -> Value {
        Value { alignment: Alignment::EvenInVgprs, ..self }
    }

    pub const fn half(self, selector: Bits) -> Value {
        Value { numbering: Numbering::Half, selector, ..self }
    }

    pub const fn half_in_top_bit(self) -> Value {
        Value { numbering: Numbering::HalfInTopBit, ..self }
    }

    pub const fn below_128(self) -> Value {
        Value { numbering: Numbering::Below128, ..self }
    }

    pub const fn neg(self, neg: Bits) -> Value {
        Value { neg, ..self }
    }

    pub const fn abs(self, abs: Bits) -> Value {
        Value { abs, ..self }
    }

    pub const fn sext(self, sext: Bits) -> Value {
        Value { sext, ..self }
    }
}

impl Value {
    #[inline]
    fn operand_code(&self, code: &Code) -> u32 {
        let field = code.get(self.field);
        match self.reach {
            Reach::Any | Reach::AnyOrOwnTail => field,
            Reach::Vgprs => FIRST_VGPR + field,
            Reach::Aligned(shift) => field << shift,
            Reach::Sdwa => field + if code.is_set(self.selector) { 0 } else { FIRST_VGPR },
            Reach::OppositeParity => FIRST_VGPR + (field << 1 | code.get(self.selector) ^ 1),
            Reach::Fixed(fixed) => fixed.into(),
        }
    }

    #[inline]
    fn dwords(&self, code: &Code) -> u8 {
        let data = match self.width {
            Width::Dwords(dwords) => dwords,
            Width::D16(values) if code.target.packs_d16() => values.div_ceil(2),
            Width::D16(values) => values,
            Width::Wave32Dwords(dwords) => dwords.div_ceil(code.target.lane_mask_dwords()),
            Width::ByFormat(dwords, format) => match code.words.get_split(format) {
                2 | 3 => dwords * 6 / 8,
                4 => dwords / 2,
                _ => dwords,
            },
            Width::LaneMask => code.target.lane_mask_dwords(),
        };
        data + code.get(self.status) as u8
    }

    #[inline]
    fn is_aligned(&self, code: &Code) -> bool {
        aligns_vectors(code.generation())
            && (self.alignment == Alignment::Even
                || self.alignment == Alignment::EvenInVgprs && !code.is_set(self.accumulator))
    }

    /// The class, with any choice between register files made.
    #[inline]
    fn class_in(&self, code: &Code) -> Class {
        self.class.resolve(code.is_set(self.accumulator), code.generation())
    }

    #[inline]
    fn constant_type(&self) -> Type {
        self.constants.unwrap_or(Type::I32)
    }

    /// The size of the literal that the field calls for.
    #[inline]
    fn literal_size(&self, code: &Code) -> u8 {
        match self.operand_code(code) {
            LITERAL => 4,
            LITERAL64
                if code.generation() == Generation::Gfx1250
                    && self.reach != Reach::AnyOrOwnTail =>
            {
                8
            }
            _ => 0,
        }
    }

    #[inline]
    fn resolve(&self, code: &Code) -> Result<Resolved, Reason> {
        let (operand_code, generation) = (self.operand_code(code), code.generation());
        if let Some(index) = operand_code.checked_sub(FIRST_VGPR) {
            return self.vector_register(index, code).map(Resolved::Register);
        }
        let constant = match self.literal_size(code) {
            0 if constant::is_inline(operand_code, generation) => {
                self.constant_type().inline(operand_code, generation)
            }
            0 if operand_code == LITERAL64 && self.reach == Reach::AnyOrOwnTail => {
                Type::literal64((code.words.head() >> 32) as u64)
            }
            0 => {
                return Register::scalar(operand_code, self.dwords(code), generation)
                    .map(Resolved::Register);
            }
            size if self.reach == Reach::Sdwa
                || code.fixed_size + size > code.target.longest_instruction() =>
            {
                return Err(Reason::NoRoomForLiteral);
            }
            8 => Type::literal64(code.literal()),
            _ if self.constants.is_none() => {
                Constant { value: code.literal(), spelling: Spelling::Plain }
            }
            _ => self.constant_type().literal(code.literal(), generation),
        };
        Ok(Resolved::Constant(constant))
    }

    #[inline]
    fn vector_register(&self, index: u32, code: &Code) -> Result<Register, Reason> {
        let half = |index: u32, is_high: bool| Register {
            bank: if is_high { Bank::HighHalf } else { Bank::LowHalf },
            ..Register::vector(index, 1)
        };
        match self.numbering {
            Numbering::Half => Ok(half(index, code.is_set(self.selector))),
            Numbering::HalfInTopBit => Ok(half(index % 128, index >= 128)),
            _ if self.class == Class::Accumulator || code.is_set(self.accumulator) => {
                Register::accumulator(index, self.dwords(code))
            }
            Numbering::Below128 if index >= 128 && self.access != Access::Read => {
                Err(Reason::PastLastRegister)
            }
            _ => Ok(Register::vector(index, self.dwords(code))),
        }
    }

    fn role(&self) -> FieldRole {
        if self.access == Access::Read { FieldRole::Source } else { FieldRole::Destination }
    }

    /// The register or constant, without signs.
    #[inline]
    fn print_bare(&self, resolved: Resolved, code: &Code, out: &mut Printer<impl Sink>) {
        let start = out.position();
        match resolved {
            Resolved::Register(register) => register.print(out),
            Resolved::Constant(constant) => {
                self.constant_type().print(constant, code.generation(), out)
            }
        }
        out.link(self.field, self.role(), start);
        out.link_all(&[self.selector, self.status, self.accumulator], FieldRole::Modifier, start);
        match resolved {
            // LLVM lets lane masks pass, as code for the other wave size would be full of objections.
            Resolved::Register(_) if self.width == Width::LaneMask => {}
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

impl Kind for Value {
    #[inline]
    fn check(&self, code: &Code) -> Result<u8, Fault> {
        match self.resolve(code) {
            Ok(Resolved::Register(_)) => Ok(0),
            Ok(Resolved::Constant(_)) => Ok(self.literal_size(code)),
            Err(reason) => Err(Fault { bits: self.field, reason }),
        }
    }

    #[inline]
    fn print(&self, code: &Code, out: &mut Printer<impl Sink>) {
        let Ok(resolved) = self.resolve(code) else { return };
        out.start_operand();
        // `-1` is another constant than `neg(1)`.
        let neg_is_call =
            matches!(resolved, Resolved::Constant(Constant { spelling: Spelling::Plain, .. }))
                && !code.is_set(self.abs);
        let neg = if neg_is_call { ("neg(", ")") } else { ("-", "") };
        let wrappers = [(self.sext, ("sext(", ")")), (self.neg, neg), (self.abs, ("|", "|"))];
        for (bits, (opening, _)) in wrappers {
            print_wrapper(bits, opening, code, out);
        }
        self.print_bare(resolved, code, out);
        for (bits, (_, closing)) in wrappers.into_iter().rev() {
            print_wrapper(bits, closing, code, out);
        }
    }

    fn canonicalize(&self, code: &Code, canonical: &mut Code) {
        let generation = code.generation();
        if self.class == Class::EitherFile && self.operand_code(code) < FIRST_VGPR {
            canonical.words.set(self.accumulator, 0);
        }
        match self.resolve(code) {
            Ok(Resolved::Register(register)) => {
                let shift = if let Reach::Aligned(shift) = self.reach { shift } else { 0 };
                if let Some(aligned) = register.aligned_code(generation) {
                    canonical.words.set(self.field, aligned >> shift);
                }
            }
            // LLVM writes the value of a misplaced constant where its code was.
            Ok(Resolved::Constant(constant)) if self.constants.is_none() => {
                canonical.words.set(self.field, constant.value as u32)
            }
            Ok(Resolved::Constant(constant)) => {
                let (operand_code, literal) =
                    self.constant_type().encode(constant, code.fixed_size != 8, generation);
                canonical.words.set(self.field, operand_code);
                // LLVM decodes a literal after any form, but encodes one only where the hardware takes it.
                let longest_with_literal = if generation >= Generation::Gfx10 { 8 } else { 4 };
                if let Some((value, size)) =
                    literal.filter(|_| code.fixed_size <= longest_with_literal)
                {
                    canonical.offer_literal(value, size);
                }
            }
            Err(_) => {}
        }
    }
}

#[inline]
fn print_wrapper(bits: Bits, text: &str, code: &Code, out: &mut Printer<impl Sink>) {
    let start = out.position();
    if code.is_set(bits) {
        out.punctuation(text);
    }
    out.link(bits, FieldRole::Modifier, start);
}
