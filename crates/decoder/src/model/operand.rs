//! An operand: what it names, and what the hardware does with that.

use super::{RegisterFile, Registers, SpecialRegister};
use crate::isa::Bits;

/// One operand of the text, or a register that the instruction uses without naming it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Operand {
    /// What it names.
    pub value: OperandValue,
    /// What the hardware does with it.
    pub access: Access,
    /// What is done to a source's value first.
    pub modifiers: SourceModifiers,
    /// Whether the text leaves it out.
    pub is_implicit: bool,
    /// 1 in the second operation of a dual instruction, and otherwise 0.
    pub operation: u8,
    pub(crate) field: Bits,
    pub(crate) port: Port,
    /// How many dwords of registers the text names. It is 0 where the text shows no register's name.
    pub(crate) named_dwords: u8,
    /// Of registers that it writes, no more than the first so many dwords change.
    pub(crate) written_dwords: u8,
}

/// What an operand names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OperandValue {
    /// The registers that the hardware uses, which can be more or fewer than the text shows. A tuple
    /// of SGPRs may run on into VCC. Where M0 is added to a number, this is the one in the text.
    Registers(Registers),
    /// `null`, which reads as 0 and discards what is written.
    Null,
    /// A value that the hardware works out from these registers.
    Status(Status, Registers),
    /// An integer, extended to 64 bits with its sign, or the bits of a float as the hardware hands
    /// them to this operand.
    InlineConstant(u64),
    /// The bits of the literal, as they stand in the code.
    Literal(u64),
    /// A number in one of the instruction's own fields.
    Immediate(i64),
    /// The address that a branch or call goes to.
    Target(u64),
    /// The bits of a field that chooses something, such as a message, a delay or an export's target.
    Control(u32),
}

/// A source that is not a register of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// `src_vccz`: 1 if VCC is zero.
    VccZero,
    /// `src_execz`: 1 if EXEC is zero.
    ExecZero,
    /// `src_scc`
    Scc,
    /// `src_lds_direct`: the value in LDS that M0 points at.
    LdsDirect,
}

/// What the hardware does with an operand. A vector instruction never writes inactive lanes, and
/// that alone makes no write partial or conditional.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Access {
    /// It is in the text, but neither read nor written.
    Unused,
    /// It is a source.
    Read,
    /// All of it is replaced.
    Write,
    /// It is a source, and then written.
    ReadWrite,
    /// Some of its bits are replaced, and the others stay.
    PartialWrite,
    /// It keeps its value in some cases, or in some active lanes.
    ConditionalWrite,
}

/// The modifiers round one source.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SourceModifiers {
    /// `-v1`
    pub neg: bool,
    /// `|v1|`
    pub abs: bool,
    /// `sext(v1)`
    pub sext: bool,
    /// Whether `neg` negates the low half of a packed source, and `abs` negates the high half.
    pub negates_halves: bool,
}

/// How an operand reaches the ALU, which is what the limits across operands count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Port {
    Read,
    /// Read by a path of its own, so that it does not count as a scalar source.
    ReadOffBus,
    Written,
    Updated,
}

impl Access {
    /// Whether what follows depends on the old value, as it does where some of that survives.
    pub fn reads(self) -> bool {
        !matches!(self, Access::Unused | Access::Write)
    }

    /// Whether the value may change.
    pub fn writes(self) -> bool {
        !matches!(self, Access::Unused | Access::Read)
    }
}

impl Status {
    /// As in assembly.
    pub fn name(self) -> &'static str {
        match self {
            Status::VccZero => "src_vccz",
            Status::ExecZero => "src_execz",
            Status::Scc => "src_scc",
            Status::LdsDirect => "src_lds_direct",
        }
    }
}

impl Operand {
    #[inline]
    pub(crate) fn new(value: OperandValue, field: Bits, port: Port) -> Operand {
        let access = match port {
            Port::Read | Port::ReadOffBus => Access::Read,
            Port::Written => Access::Write,
            Port::Updated => Access::ReadWrite,
        };
        Operand {
            value,
            access,
            modifiers: SourceModifiers::default(),
            is_implicit: false,
            operation: 0,
            field,
            port,
            named_dwords: 0,
            written_dwords: u8::MAX,
        }
    }

    /// The registers whose old value it [depends on](Access::reads).
    #[inline]
    pub fn reads(&self) -> impl Iterator<Item = Registers> + use<> {
        self.storage(if self.access.reads() { u8::MAX } else { 0 })
    }

    /// The registers that it may change. A compare-and-swap changes only the first half of its data.
    #[inline]
    pub fn writes(&self) -> impl Iterator<Item = Registers> + use<> {
        self.storage(if self.access.writes() { self.written_dwords } else { 0 })
    }

    /// Its first dwords, as the SGPRs and the part of VCC that make them up.
    #[inline]
    pub(crate) fn storage(&self, most_dwords: u8) -> impl Iterator<Item = Registers> + use<> {
        const SGPRS: u16 = 106;
        let none = Registers::special(SpecialRegister::Vcc, 0);
        let all = match self.value {
            OperandValue::Registers(registers) | OperandValue::Status(_, registers) => {
                Registers { count: registers.count.min(most_dwords), ..registers }
            }
            _ => none,
        };
        let in_vcc = match all.file {
            RegisterFile::Scalar => all.end().saturating_sub(SGPRS) as u8,
            _ => 0,
        };
        let own = Registers { count: all.count.saturating_sub(in_vcc), ..all };
        [own, Registers { count: in_vcc, ..none }].into_iter().filter(|piece| piece.count > 0)
    }

    /// Whether the text has a register's name for it. Those names come in the order of the operands.
    pub(crate) fn is_named_register(&self) -> bool {
        self.named_dwords > 0
    }

    /// Its registers, as many as the text shows.
    pub(crate) fn named_registers(&self) -> Option<Registers> {
        match self.value {
            OperandValue::Registers(registers) if self.is_named_register() => {
                let is_numbered = registers.file.is_numbered();
                let count = if is_numbered { self.named_dwords } else { registers.count };
                Some(Registers { count, ..registers })
            }
            _ => None,
        }
    }
}
