//! The registers and memory that an instruction touches.

use alloc::string::ToString;

use super::notebook::Notebook;
use super::wording::distinct;
use crate::flow::{RegisterUse, Registers};
use crate::traits::Traits;
use crate::{Effects, Instruction, Target};

pub(super) fn of(instruction: &Instruction, notebook: &Notebook) -> Option<Effects> {
    let traits = instruction.outcome.ok()?.traits().with(notebook.implied);
    let registers = |sign: char, counts: fn(&RegisterUse) -> bool| {
        let named = notebook.registers.iter().map(|(.., usage)| usage);
        let named = named.filter(|usage| counts(usage)).map(|usage| usage.registers);
        let implicit =
            traits.registers(sign).map(|name| Registers::implicit(name, instruction.code.target));
        distinct(named.chain(implicit).map(|registers| registers.to_string()))
    };
    Some(Effects {
        size: instruction.size,
        load: traits.has(Traits::LOADS),
        store: traits.has(Traits::STORES),
        branch: traits.has(Traits::BRANCHES),
        reads: registers('<', |usage| usage.reads),
        writes: registers('>', |usage| usage.writes),
    })
}

/// VCC goes by the name that the text would give it.
pub(super) fn implicit_name(name: &str, target: Target) -> &str {
    if name == "vcc" && target.lane_mask_dwords() == 1 { "vcc_lo" } else { name }
}
