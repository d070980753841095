//! What an image instruction's registers and DMASK mean, and what LLVM's assembler would say against them.

use alloc::format;

use super::DataRule::*;
use super::{Counts, ImageRegisters};
use crate::isa::Code;
use crate::operand::register::Register;
use crate::operand::register_meaning::describe_file;
use crate::sink::{Notebook, Objections};
use crate::target::Generation::{Gfx10, Gfx11};

/// The values of DIM from this one on are multisampled.
const FIRST_MULTISAMPLED: u32 = 6;

impl ImageRegisters {
    /// `data` and `counts` are what the text shows.
    pub(super) fn describe_registers(
        &self,
        data: Register,
        counts: Counts,
        code: &Code,
        notebook: &mut Notebook,
    ) {
        data.describe(self.data, code, notebook);
        describe_file(self.accumulator, "DATA", code, notebook);
        for (field, dwords) in self.addresses(counts) {
            Register::vector(code.get(field), dwords).describe(field, code, notebook);
        }
        if !self.dim.exists() {
            let first = code.get(self.first_address);
            let meaning = format!(
                "the address starts at v{first}; \
                 its length is not in the instruction, and LLVM shows the shortest"
            );
            notebook.sum_up(self.first_address, meaning);
        }
    }

    /// Speaks of DMASK where it is not just a choice of channels.
    pub(super) fn describe_dmask(&self, code: &Code, notebook: &mut Notebook) {
        let dmask = code.get(self.dmask);
        let count = dmask.count_ones();
        let meaning = match self.data_rule {
            Atomic | CompareSwap => None,
            Stored if count > 0 && code.is_set(self.d16) && code.generation() < Gfx10 => {
                Some(format!("not channels with D16, but the number of 16-bit values: {count}"))
            }
            Gathered | Samples if count == 1 => {
                let channel = ["R", "G", "B", "A"][dmask.ilog2() as usize];
                let sources = if self.data_rule == Gathered { "texels" } else { "samples" };
                Some(format!("channel {channel} of each of four {sources}"))
            }
            Loaded if count == 0 && code.generation() >= Gfx11 => {
                Some("no channel: nothing is fetched, and one VGPR receives zero".into())
            }
            _ if count == 0 => Some("no channel, although LLVM still shows a data register".into()),
            _ => None,
        };
        if let Some(meaning) = meaning {
            notebook.sum_up(self.dmask, meaning);
        }
    }

    pub(super) fn object_to_registers(
        &self,
        data: Register,
        counts: Counts,
        code: &Code,
        objections: &mut Objections<'_>,
    ) {
        if !self.admits(Ok(data), code) {
            objections.add("the data registers must start at an even number");
        }
        let wanted = self.wanted_counts(code);
        for (what, shown, wanted) in
            [("data", counts.data, wanted.data), ("address", counts.address, wanted.address)]
        {
            if shown != wanted {
                objections.add(format!(
                    "by the other fields the number of {what} registers is {wanted}, \
                     but the text shows {shown}"
                ));
            }
        }
    }

    pub(super) fn objection_to_dmask(&self, code: &Code) -> Option<&'static str> {
        let dmask = code.get(self.dmask);
        let count = dmask.count_ones();
        Some(match self.data_rule {
            Gathered if count != 1 => "a gather takes exactly one channel in DMASK",
            Atomic | CompareSwap if !matches!(dmask, 1 | 3 | 15) => {
                "an atomic's DMASK is 0x1, 0x3 or 0xf"
            }
            Samples if count != 1 => "a load of samples takes exactly one channel in DMASK",
            Samples if code.get(self.dim) < FIRST_MULTISAMPLED => {
                "a load of samples needs a multisampled image"
            }
            _ => return None,
        })
    }
}
