//! Ties the names in a rule to the registers and constants of one instruction.

mod addressing;
mod narrow;
mod operands;
mod operation;
mod port;
mod selection;

pub(crate) use narrow::NarrowPort;
pub(crate) use operands::{Operand, Role};
pub(crate) use operation::{Circumstances, Operation};
pub(crate) use port::{Place, Port, Rest};
