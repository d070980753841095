//! All that is known of a valid instruction, before any of it is put into words.

use arrayvec::ArrayVec;

use super::{Counter, CounterWait, Operand, Registers};
use crate::isa::{AddressStep, Flow, MatrixShape, Unit};

/// An image instruction can list thirteen addresses beside its data, its two descriptors and EXEC.
pub(crate) const MOST_OPERANDS: usize = 20;

/// What an instruction uses and does. It holds nothing on the heap.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Facts {
    /// Where the wave goes next. A direct branch or call has a [target](super::OperandValue::Target).
    pub flow: Flow,
    /// What runs it.
    pub unit: Unit,
    /// Whether it may read memory.
    pub loads: bool,
    /// Whether it may write memory.
    pub stores: bool,
    /// The sizes, for a matrix product.
    pub matrix: Option<MatrixShape>,
    /// What it computes, if it is one of the few by which code makes and uses an address in SGPRs.
    pub address_step: Option<AddressStep>,
    /// Whether M0 is added to the number of a register that it names, so that it may use any.
    pub is_indexed: bool,
    pub(crate) operands: ArrayVec<Operand, MOST_OPERANDS>,
    pub(crate) counters: ArrayVec<Counter, 4>,
    pub(crate) waits: ArrayVec<CounterWait, 8>,
}

/// A kind of instruction that [`Target::find`](crate::Target::find) finds without decoding the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Landmark {
    /// Its step is [`AddressStep::ReadPc`].
    ReadPc,
    /// Its step is [`AddressStep::Load`].
    ScalarLoad,
    /// A jump or branch with no [target](super::OperandValue::Target), such as a return. A call is none.
    ComputedJump,
}

impl Facts {
    /// Unlike a constant, this does not copy the unused room of the lists.
    #[inline]
    pub(crate) fn none() -> Facts {
        Facts {
            flow: Flow::Next,
            unit: Unit::Control,
            loads: false,
            stores: false,
            matrix: None,
            address_step: None,
            is_indexed: false,
            operands: ArrayVec::new(),
            counters: ArrayVec::new(),
            waits: ArrayVec::new(),
        }
    }

    /// Those of the text in its order, and then the implicit ones. Named modifiers such as
    /// `offset:16`, and an `off` in the place of an address, are no operands.
    pub fn operands(&self) -> &[Operand] {
        &self.operands
    }

    /// The registers that its operands [read](Operand::reads). Some may come twice.
    pub fn reads(&self) -> impl Iterator<Item = Registers> {
        self.operands.iter().flat_map(Operand::reads)
    }

    /// The registers that its operands [write](Operand::writes).
    pub fn writes(&self) -> impl Iterator<Item = Registers> {
        self.operands.iter().flat_map(Operand::writes)
    }

    /// The counters that it raises until its work is done.
    pub fn counters(&self) -> &[Counter] {
        &self.counters
    }

    /// The counters that it waits for. One whose limit is too high to hold the wave is left out.
    pub fn waits(&self) -> &[CounterWait] {
        &self.waits
    }
}
