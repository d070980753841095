//! The words with which the tables make a [`Value`].

use super::{Alignment, Coverage, Halves, Plain, Reach, Value, Width};
use crate::isa::{Bits, SplitBits};
use crate::model::Port;
use crate::operand::constant::Type;
use crate::operand::register::VCC;
use crate::operand::register_class::{Class, Numbering};

pub(crate) mod vocabulary {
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
        let (numbering, port, constants) = (Numbering::Whole, Port::Read, None);
        Value {
            field,
            reach,
            width,
            class,
            numbering,
            port,
            constants,
            coverage: Coverage::Whole,
            halves: Halves::Usual,
            alignment: Alignment::Even,
            selector: NONE,
            status: NONE,
            accumulator: NONE,
            neg: NONE,
            abs: NONE,
            sext: NONE,
            high_if: NONE,
            f32_unless: NONE,
            takes_literal: true,
            selects_lane: false,
            takes_status: false,
            plain: Plain::NEVER,
        }
    }

    /// Follows the last option.
    pub const fn prepared(self) -> Value {
        Value { plain: Plain::of(&self), ..self }
    }

    /// A lane mask may be written to any scalar register, although it is not read from M0 or EXEC.
    pub const fn written(self) -> Value {
        let class = if matches!(self.width, Width::LaneMask) { Class::Scalar } else { self.class };
        Value { port: Port::Written, class, ..self }
    }

    pub const fn read(self) -> Value {
        self
    }

    /// Both read and written.
    pub const fn updated(self) -> Value {
        Value { port: Port::Updated, ..self }
    }

    /// Written in part, so that the result depends on the old value, although no port reads it as a source.
    pub const fn merged(self) -> Value {
        Value { coverage: Coverage::Merged, ..self.written() }
    }

    /// Some lanes may keep their value, unless one of these bits is set.
    pub const fn conditional_unless(self, bits: Bits) -> Value {
        Value { coverage: Coverage::ConditionalUnless(bits), ..self.written() }
    }

    /// Written only if some condition holds.
    pub const fn conditional(self) -> Value {
        Value { coverage: Coverage::Conditional, ..self.updated() }
    }

    /// Named in the text, but neither read nor written.
    pub const fn untouched(self) -> Value {
        Value { coverage: Coverage::Nothing, ..self }
    }

    pub const fn repeats_constant(self) -> Value {
        Value { halves: Halves::RepeatConstant, ..self }
    }

    pub const fn repeats_scalar(self) -> Value {
        Value { halves: Halves::RepeatScalar, ..self }
    }

    pub const fn negated_by_half(self) -> Value {
        Value { halves: Halves::NegatedApart, ..self }
    }

    /// Read whole, with only its first `dwords` written.
    pub const fn updated_first(self, dwords: u8) -> Value {
        Value { coverage: Coverage::First(dwords), ..self.updated() }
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

    /// Registers hold two values of its type, and a constant stands for both.
    pub const fn in_pairs(self) -> Value {
        Value { width: Width::Dwords(2 * self.fixed_dwords()), ..self }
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

    pub const fn even(self) -> Value {
        Value { alignment: Alignment::EvenAlone, ..self }
    }

    pub const fn high_if(self, high_if: Bits) -> Value {
        Value { high_if, ..self }
    }

    pub const fn f32_unless(self, f32_unless: Bits) -> Value {
        Value { f32_unless, ..self }
    }

    pub const fn no_literal(self) -> Value {
        Value { takes_literal: false, ..self }
    }

    pub const fn or_status(self) -> Value {
        Value { takes_status: true, ..self }
    }

    pub const fn lane_select(self) -> Value {
        Value { selects_lane: true, ..self }
    }
}
