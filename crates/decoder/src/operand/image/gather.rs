//! The registers that an image instruction uses. The hardware goes by the fields, where the text may show other counts.

use super::DataRule::*;
use super::ImageRegisters;
use crate::isa::Code;
use crate::model::{Access, Operand, Port};
use crate::operand::register::Register;
use crate::sink::FactSheet;
use crate::target::Generation::{Gfx9, Gfx11};

impl ImageRegisters {
    pub(super) fn gather_registers(&self, code: &Code, sheet: &mut FactSheet<'_>) {
        let (shown, wanted) = (self.counts(code), self.wanted_counts(code));
        let Ok(data) = self.data_register(shown.data, code) else { return };
        sheet.add(self.data_operand(data, wanted.data, code, sheet));
        for (field, dwords) in self.addresses(shown) {
            let used = if self.is_listed() { dwords } else { wanted.address };
            let address = Register::vector(code.get(field), used).operand(
                field,
                Port::Read,
                code,
                sheet.high_vgprs,
            );
            sheet.add(Operand { named_dwords: dwords, ..address });
        }
    }

    /// `data` is what the text shows, and `wanted` the dwords that the fields ask for.
    fn data_operand(
        &self,
        data: Register,
        wanted: u8,
        code: &Code,
        sheet: &FactSheet<'_>,
    ) -> Operand {
        let operand = |dwords, port| Operand {
            named_dwords: data.dwords,
            ..Register { dwords, ..data }.operand(self.data, port, code, sheet.high_vgprs)
        };
        let has_tfe = code.is_set(self.tfe);
        let values = wanted - u8::from(has_tfe);
        match self.data_rule {
            Atomic | CompareSwap if code.is_set(self.returns) => {
                let returned = if self.data_rule == Atomic { values } else { values.div_ceil(2) };
                Operand {
                    written_dwords: returned + u8::from(has_tfe),
                    ..operand(wanted, Port::Updated)
                }
            }
            Stored | Atomic | CompareSwap => operand(values, Port::Read),
            Loaded | Gathered | Samples => {
                // LLVM's text has no register for the warning alone.
                let heeds_lwe = self.address_rule.count(b"s") == 1 || code.generation() < Gfx11;
                let has_status = has_tfe || code.is_set(self.lwe) && heeds_lwe;
                let is_odd = self.data_rule == Loaded && code.get(self.dmask).count_ones() % 2 == 1;
                let fills_half = is_odd && code.is_set(self.d16) && code.generation() >= Gfx9;
                let access = match (has_status, fills_half) {
                    // The status is written only on a fault.
                    (true, _) => Access::ConditionalWrite,
                    (false, true) => Access::PartialWrite,
                    (false, false) => Access::Write,
                };
                Operand { access, ..operand(values + u8::from(has_status), Port::Written) }
            }
        }
    }
}
