//! The symbols in which llvm-mc counts the registers that the instructions so far have named.

use gfxlens_decoder::Cpu;
use gfxlens_decoder::assemble::{RegisterCounts, Symbol, evaluate_on};

#[derive(Default)]
pub(in crate::assembly) struct RegisterSymbols {
    /// A program sets these back itself.
    next_free_sgpr: i64,
    next_free_vgpr: i64,
    /// These start again with each kernel.
    kernel: RegisterCounts,
}

impl RegisterSymbols {
    pub fn count(&mut self, named: RegisterCounts) {
        self.next_free_sgpr = self.next_free_sgpr.max(named.sgprs.into());
        self.next_free_vgpr = self.next_free_vgpr.max(named.vgprs.into());
        self.kernel.sgprs = self.kernel.sgprs.max(named.sgprs);
        self.kernel.vgprs = self.kernel.vgprs.max(named.vgprs);
        self.kernel.agprs = self.kernel.agprs.max(named.agprs);
    }

    pub fn start_kernel(&mut self) {
        self.kernel = RegisterCounts::default();
    }

    /// The counter with this name, if a program may set it.
    pub(super) fn settable(&mut self, name: &str) -> Option<&mut i64> {
        match name {
            ".amdgcn.next_free_sgpr" => Some(&mut self.next_free_sgpr),
            ".amdgcn.next_free_vgpr" => Some(&mut self.next_free_vgpr),
            _ => None,
        }
    }

    pub(super) fn get(&self, name: &str, cpu: Cpu) -> Option<i64> {
        Some(match name {
            ".amdgcn.next_free_sgpr" => self.next_free_sgpr,
            ".amdgcn.next_free_vgpr" => self.next_free_vgpr,
            ".kernel.sgpr_count" => self.kernel.sgprs.into(),
            ".kernel.agpr_count" => self.kernel.agprs.into(),
            ".kernel.vgpr_count" => {
                let total = format!("totalnumvgprs({}, {})", self.kernel.agprs, self.kernel.vgprs);
                let Symbol::Constant(count) = evaluate_on(Some(cpu), &total, &|_| None).ok()??
                else {
                    return None;
                };
                count
            }
            _ => return None,
        })
    }
}
