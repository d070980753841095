//! The registers and memory that an instruction touches.

use alloc::string::String;

use super::notebook::{Access, Notebook, Used};
use super::wording::distinct;
use crate::traits::Traits;
use crate::{Effects, Instruction, Target};

pub(super) fn of(instruction: &Instruction, notebook: &Notebook) -> Option<Effects> {
    let traits = instruction.outcome.ok()?.traits();
    let registers = |sign: char, left_out: &[Access]| {
        let named =
            notebook.uses.iter().filter(|each| !left_out.contains(&each.access)).filter_map(
                |each| match &each.used {
                    Used::Vgprs(name, _) | Used::Agprs(name, _) | Used::Scalar(name) => {
                        Some(name.as_str())
                    }
                    // M0 holds the address.
                    Used::LdsDirect => Some("m0"),
                    Used::Inline | Used::Literal | Used::Nothing => None,
                },
            );
        let implicit =
            traits.registers(sign).map(|name| implicit_name(name, instruction.code.target));
        distinct(named.chain(implicit).map(String::from))
    };
    Some(Effects {
        size: instruction.size,
        load: traits.has(Traits::LOADS),
        store: traits.has(Traits::STORES),
        branch: traits.has(Traits::BRANCHES),
        reads: registers('<', &[Access::Written]),
        writes: registers('>', &[Access::Read, Access::ReadOffBus]),
    })
}

/// VCC goes by the name that the text would give it.
pub(super) fn implicit_name(name: &str, target: Target) -> &str {
    if name == "vcc" && target.lane_mask_dwords() == 1 { "vcc_lo" } else { name }
}
