//! What LLVM's assembler would say against a [`Value`].

use alloc::format;
use alloc::string::String;

use super::{Alignment, Resolved, Value, Width};
use crate::isa::Code;
use crate::operand::constant::{Constant, FIRST_FLOAT, LITERAL64, Spelling, Type};
use crate::operand::register::{Bank, Register, Special};
use crate::operand::register_class::{Class, Numbering, aligns_vectors};
use crate::sink::Objections;

impl Value {
    pub(super) fn object_to(&self, resolved: Resolved, code: &Code, objections: &mut Objections) {
        match resolved {
            Resolved::Register(register) => {
                if let Some(fault) = self.fault_of(register, code) {
                    objections
                        .about_field(self.field, &format!("names {}, {fault}", register.text()));
                }
            }
            Resolved::Constant(constant) => self.object_to_constant(constant, code, objections),
        }
    }

    fn fault_of(&self, register: Register, code: &Code) -> Option<String> {
        let class = if self.width == Width::LaneMask { Class::Scalar } else { self.class_in(code) };
        let is_tuple = register.dwords > 1
            && (register.dwords, self.alignment) != (3, Alignment::Anywhere)
            && matches!(register.bank, Bank::Vector | Bank::Accumulator);
        let must_be_even = aligns_vectors(code.generation())
            && (is_tuple || self.alignment == Alignment::EvenAlone);
        // LLVM counts these among the inline constants.
        let is_constant = match register.bank {
            Bank::Special(Special::Null) => self.constants.is_some(),
            Bank::Special(Special::Status(_)) => self.constants.is_some() || self.takes_status,
            _ => false,
        };
        if self.numbering == Numbering::Below128
            && register.bank == Bank::Vector
            && register.index >= 128
        {
            Some("but in this form a 16-bit operand reaches only v127".into())
        } else if !class.admits(register, self.numbering, false)
            || class.quietly_refuses(register) && !is_constant
        {
            Some(format!("but the operand takes {}", class.members()))
        } else {
            (must_be_even && register.index % 2 == 1)
                .then(|| "which is misaligned: it must start at an even register".into())
        }
    }

    fn object_to_constant(&self, constant: Constant, code: &Code, objections: &mut Objections) {
        let (size, value_type) = (self.literal_size(code), self.constant_type());
        let mut object = |predicate: &str| objections.about_field(self.field, predicate);
        if self.constants.is_none() {
            let members = self.class_in(code).members();
            object(&format!("holds a constant, but the operand takes {members}"));
        }
        if size == 0 {
            if self.operand_code(code) == LITERAL64 {
                object(&format!(
                    "calls for a 64-bit literal, which this form has no room for; \
                     LLVM prints the instruction's last two dwords, {:#x}, in its place",
                    constant.value
                ));
            } else if value_type.splats(code.generation()) && self.operand_code(code) >= FIRST_FLOAT
            {
                object("fills both halves, but a float in the text is for the low half alone");
            }
            return;
        }
        if size > code.literal_size {
            object("calls for a 64-bit literal, but the other operation has made it a 32-bit one");
        }
        if !self.takes_literal {
            object("calls for a literal, which this operand cannot take");
        }
        let (literal, size) = (code.literal(), size.min(code.literal_size));
        if constant.spelling == Spelling::Lit
            && size == 4
            && literal >> value_type.written_bits() != 0
        {
            object(&format!("has 16 bits, which {literal:#x} does not fit in"));
        }
        match (value_type, size) {
            // A source takes the others for inline constants.
            (Type::F64, 8) if (literal as i64) < -16 => objections.doubt_f64_literal(literal),
            (Type::F64, 4) if code.is_set(self.neg) || code.is_set(self.abs) => {
                object("has a sign modifier on an f64 literal that is written in hex");
            }
            _ => {}
        }
    }
}
