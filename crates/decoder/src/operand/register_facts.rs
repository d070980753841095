//! The storage behind a register's name.

use super::register::{Bank, Register, Special};
use crate::isa::{Bits, Code};
use crate::model::{
    Half, Operand, OperandValue, Port, RegisterFile, Registers, SpecialRegister, Status,
};
use crate::sink::HighVgprs;

impl Register {
    /// The operand that `field` is, where it names this register.
    #[inline]
    pub fn operand(self, field: Bits, port: Port, code: &Code, high_vgprs: &HighVgprs) -> Operand {
        let real = self.raised(high_vgprs.offset(field)).unwrap_or(self);
        Operand { named_dwords: self.dwords, ..Operand::new(real.value(code), field, port) }
    }

    #[inline]
    fn value(self, code: &Code) -> OperandValue {
        let (file, half) = match self.bank {
            Bank::Vector => (RegisterFile::Vector, None),
            Bank::LowHalf => (RegisterFile::Vector, Some(Half::Low)),
            Bank::HighHalf => (RegisterFile::Vector, Some(Half::High)),
            Bank::Accumulator => (RegisterFile::Accumulator, None),
            Bank::Scalar => (RegisterFile::Scalar, None),
            Bank::TrapTemporary => (RegisterFile::TrapTemporary, None),
            Bank::Special(special) => return self.special_value(special, code),
        };
        OperandValue::Registers(Registers { file, first: self.index, count: self.dwords, half })
    }

    fn special_value(self, special: Special, code: &Code) -> OperandValue {
        use SpecialRegister::*;
        let lanes = code.target.lane_mask_dwords();
        let status =
            |status, of, count| OperandValue::Status(status, Registers::special(of, count));
        let register = match special {
            Special::Null => return OperandValue::Null,
            Special::LdsDirect => return status(Status::LdsDirect, M0, 1),
            Special::Status(5) => return status(Status::VccZero, Vcc, lanes),
            Special::Status(6) => return status(Status::ExecZero, Exec, lanes),
            Special::Status(7) => return status(Status::Scc, Scc, 1),
            Special::Status(index) => {
                [SharedBase, SharedLimit, PrivateBase, PrivateLimit, PopsExitingWaveId]
                    [usize::from(index)]
            }
            Special::FlatScratch => FlatScratch,
            Special::FlatScratchBase => FlatScratchBase,
            Special::XnackMask => XnackMask,
            Special::Vcc => Vcc,
            Special::Exec => Exec,
            Special::TrapBase => TrapBase,
            Special::TrapMemory => TrapMemory,
            Special::M0 => M0,
        };
        let count = if register.is_pair() { self.dwords } else { 1 };
        OperandValue::Registers(Registers {
            first: self.index,
            ..Registers::special(register, count)
        })
    }
}
