//! The registers that an instruction uses without naming them.

use crate::isa::{Bits, Properties, State};
use crate::model::{Access, Facts, Operand, OperandValue, Port, RegisterFile, Registers};
use crate::target::Target;

#[inline]
pub(super) fn add(properties: &Properties, target: Target, facts: &mut Facts) {
    let named = facts.operands.len();
    let mut left = (properties.reads | properties.writes).difference(State::MEMORY).bits();
    while left != 0 {
        let state = State::from_bits_retain(1 << left.trailing_zeros());
        left &= left - 1;
        let value = OperandValue::Registers(registers(state, target));
        let port = match (properties.reads.contains(state), properties.writes.contains(state)) {
            (true, true) => Port::Updated,
            (true, false) => Port::Read,
            (false, _) => Port::Written,
        };
        let operand = Operand { is_implicit: true, ..Operand::new(value, Bits::NONE, port) };
        // In one wave size, two of the ways to name EXEC mean the same.
        match facts.operands[named..].iter_mut().find(|earlier| earlier.value == value) {
            Some(earlier) if earlier.access != operand.access => earlier.access = Access::ReadWrite,
            Some(_) => {}
            None => facts.operands.push(operand),
        }
    }
}

#[inline]
fn registers(state: State, target: Target) -> Registers {
    use crate::model::SpecialRegister::*;
    let (register, count) = match state {
        State::EXEC => (Exec, target.lane_mask_dwords()),
        State::EXEC_LO => (Exec, 1),
        State::EXEC_PAIR => (Exec, 2),
        State::VCC => (Vcc, target.lane_mask_dwords()),
        State::SCC => (Scc, 1),
        State::M0 => (M0, 1),
        State::MODE => (Mode, 1),
        State::FLAT_SCRATCH => (FlatScratch, 2),
        State::TBA => (TrapBase, 2),
        State::BRANCH_STACK => (BranchStack, 1),
        State::TTMP => {
            return Registers { file: RegisterFile::TrapTemporary, first: 0, count: 2, half: None };
        }
        _ => unreachable!("{state:?} is no register"),
    };
    Registers::special(register, count)
}
