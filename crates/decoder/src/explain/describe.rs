//! Has each operand write in a notebook what its bits mean, and what LLVM would object to.

use alloc::vec::Vec;

use super::operand_limits;
use crate::decode::{Context, Instruction, Operations};
use crate::isa::{Bits, Code};
use crate::operand::Kind;
use crate::sink::{Notebook, Objections, Remark};

impl Instruction {
    /// Whether LLVM would not assemble the text of a valid one. It is far cheaper than a notebook.
    pub(super) fn draws_objection(&self) -> bool {
        let mut objections = Objections::default();
        for operation in self.outcome.iter().flat_map(Operations::iter) {
            operation.form.operands().for_each(|slot| slot.object(&self.code, &mut objections));
        }
        !objections.reasons.is_empty()
            || !operand_limits::broken_by(self, Context::default()).is_empty()
    }

    /// Of a word that does not decode, it keeps only what holds whatever the missing bytes are.
    pub(super) fn notebook(&self, context: Context) -> Notebook {
        let mut notebook = self.describe(&self.code, context);
        if self.is_valid() {
            for (bits, reason) in operand_limits::broken_by(self, context) {
                notebook.blamed.get_or_insert(bits);
                if !notebook.objections.contains(&reason) {
                    notebook.objections.push(reason);
                }
            }
        } else {
            let mut other = self.code;
            other.words.0[usize::from(self.available)..].fill(0xff);
            let other = self.describe(&other, context);
            let is_present =
                |remark: &Remark| remark.bits.runs().all(|run| run.end() <= 8 * self.available);
            notebook.remarks.retain(|remark| is_present(remark) && other.remarks.contains(remark));
        }
        notebook
    }

    fn describe(&self, code: &Code, context: Context) -> Notebook {
        let mut notebook = Notebook {
            address: context.address(),
            high_vgprs: self.high_vgprs(context),
            places: self.places(),
            remarks: Vec::with_capacity(8),
            ..Notebook::default()
        };
        let operations = self.known_operations();
        // Where decoding failed it may not have settled the sizes.
        let mut code =
            Code { fixed_size: operations.first().map_or(0, |first| first.form.size), ..*code };
        let slots = || operations.iter().flat_map(|operation| operation.form.operands());
        if !self.is_valid() {
            code.literal_size =
                slots().filter_map(|slot| slot.check(&code).ok()).max().unwrap_or(0);
        }
        for slot in slots().filter(|slot| slot.check(&code).is_ok()) {
            let first_remark = notebook.remarks.len();
            slot.describe(&code, &mut notebook);
            let reasons = core::mem::take(&mut notebook.objections);
            let mut objections = Objections { places: &notebook.places, reasons };
            slot.object(&code, &mut objections);
            notebook.objections = objections.reasons;
            if !notebook.objections.is_empty() {
                let bits = notebook.remarks.get(first_remark).map(|remark| remark.bits.low);
                notebook.blamed.get_or_insert(bits.unwrap_or(Bits::NONE));
            }
        }
        notebook
    }
}
