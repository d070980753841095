//! The plain data that the crate gives its users. The layers above fill it in.

mod counter;
mod explanation;
mod facts;
mod hardware_registers;
mod modifier;
mod operand;
mod registers;

pub use counter::{Counter, CounterWait};
pub(crate) use explanation::NumberType;
pub use explanation::{
    Effects, Explanation, Field, FieldRole, Problem, ProblemKind, Token, TokenKind,
};
pub(crate) use facts::MOST_OPERANDS;
pub use facts::{Facts, Landmark};
pub use hardware_registers::HardwareRegisterId;
pub use modifier::Modifier;
pub(crate) use operand::Port;
pub use operand::{Access, Operand, OperandValue, SourceModifiers, Status};
pub use registers::{Half, RegisterFile, RegisterUse, Registers, SpecialRegister};
