//! An operand as a plain struct. Its fields are the keys of an operand in the command's JSON.

use gfxlens_decoder::facts::{self, OperandValue};
use std::ffi::c_char;
use std::io::Write;

/// The room for an operand's name, with its zero.
pub const NAME_SIZE: usize = 48;

/// An operand of the text, or a register that the instruction uses without naming it.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Operand {
    pub kind: OperandKind,
    pub access: Access,
    /// The bits of a constant, a literal or a control field, an immediate, or a target's address.
    /// An immediate and an inline integer are extended with their sign.
    pub value: u64,
    /// Of registers or a status, such as "v[2:3]". Otherwise it is empty.
    pub name: [c_char; NAME_SIZE],
    pub file: RegisterFile,
    pub half: Half,
    /// The number of the first register. Of a special register, it is 1 for the high dword.
    pub first: u16,
    /// How many dwords of registers the hardware uses.
    pub count: u8,
    /// How many of the first of those may change.
    pub written_count: u8,
    /// Whether the text leaves it out.
    pub implicit: bool,
    /// Whether it belongs to the second half of a dual instruction.
    pub second_operation: bool,
    pub neg: bool,
    pub abs: bool,
    pub sext: bool,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OperandKind {
    Other,
    Registers,
    Null,
    /// A value that the hardware works out, such as src_scc.
    Status,
    InlineConstant,
    Literal,
    Immediate,
    /// Where a branch or a call goes.
    Target,
    /// A field that chooses something, such as a message.
    Control,
}

/// What the hardware does with an operand.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Other,
    Unused,
    Read,
    Write,
    ReadWrite,
    /// Some of its bits stay.
    PartialWrite,
    /// All of it may stay.
    ConditionalWrite,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RegisterFile {
    /// Also that of an operand which is not registers.
    Other,
    Vgpr,
    Agpr,
    Sgpr,
    Ttmp,
    /// A register that goes by its name, such as vcc.
    Special,
    /// One that only s_getreg and s_setreg reach.
    Hardware,
}

/// The half of a VGPR that the text names.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Half {
    None,
    Low,
    High,
}

impl Operand {
    pub(crate) fn of(operand: &facts::Operand) -> Operand {
        let (kind, value) = match operand.value {
            OperandValue::Registers(_) => (OperandKind::Registers, 0),
            OperandValue::Null => (OperandKind::Null, 0),
            OperandValue::Status(..) => (OperandKind::Status, 0),
            OperandValue::InlineConstant(bits) => (OperandKind::InlineConstant, bits),
            OperandValue::Literal(bits) => (OperandKind::Literal, bits),
            OperandValue::Immediate(value) => (OperandKind::Immediate, value.cast_unsigned()),
            OperandValue::Target(address) => (OperandKind::Target, address),
            OperandValue::Control(bits) => (OperandKind::Control, bits.into()),
            _ => (OperandKind::Other, 0),
        };
        let registers = match operand.value {
            OperandValue::Registers(registers) => Some(registers),
            _ => None,
        };
        Operand {
            kind,
            access: Access::of(operand.access),
            value,
            name: name_of(operand.value),
            file: registers.map_or(RegisterFile::Other, |it| RegisterFile::of(it.file)),
            half: match registers.and_then(|it| it.half) {
                None => Half::None,
                Some(facts::Half::Low) => Half::Low,
                Some(facts::Half::High) => Half::High,
            },
            first: registers.map_or(0, |it| it.first),
            count: registers.map_or(0, |it| it.count),
            written_count: operand.writes().map(|written| written.count).sum(),
            implicit: operand.is_implicit,
            second_operation: operand.operation == 1,
            neg: operand.modifiers.neg,
            abs: operand.modifiers.abs,
            sext: operand.modifiers.sext,
        }
    }
}

fn name_of(value: OperandValue) -> [c_char; NAME_SIZE] {
    let mut name = [0; NAME_SIZE];
    let mut room = &mut name[..NAME_SIZE - 1];
    let written = match value {
        OperandValue::Registers(registers) => write!(room, "{registers}"),
        OperandValue::Status(status, _) => room.write_all(status.name().as_bytes()),
        _ => Ok(()),
    };
    written.expect("an operand's name fits in NAME_SIZE");
    name.map(|byte| byte as c_char)
}

impl Access {
    fn of(access: facts::Access) -> Access {
        match access {
            facts::Access::Unused => Access::Unused,
            facts::Access::Read => Access::Read,
            facts::Access::Write => Access::Write,
            facts::Access::ReadWrite => Access::ReadWrite,
            facts::Access::PartialWrite => Access::PartialWrite,
            facts::Access::ConditionalWrite => Access::ConditionalWrite,
            _ => Access::Other,
        }
    }
}

impl RegisterFile {
    fn of(file: facts::RegisterFile) -> RegisterFile {
        match file {
            facts::RegisterFile::Vector => RegisterFile::Vgpr,
            facts::RegisterFile::Accumulator => RegisterFile::Agpr,
            facts::RegisterFile::Scalar => RegisterFile::Sgpr,
            facts::RegisterFile::TrapTemporary => RegisterFile::Ttmp,
            facts::RegisterFile::Special(_) => RegisterFile::Special,
            facts::RegisterFile::Hardware(_) => RegisterFile::Hardware,
            _ => RegisterFile::Other,
        }
    }
}
