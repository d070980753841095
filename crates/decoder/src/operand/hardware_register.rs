//! `hwreg(name, offset, size)`: some bits of a hardware register, for `s_getreg` and `s_setreg`.

use super::Kind;
use crate::FieldRole;
use crate::bits::Bits;
use crate::code::Code;
use crate::print::{Printer, Sink};
use crate::target::Availability;
use crate::target::Generation::*;

#[derive(Debug)]
pub(crate) struct HardwareRegister(Bits);

pub(super) mod vocabulary {
    use super::*;

    pub const fn hardware_register(field: Bits) -> HardwareRegister {
        HardwareRegister(field)
    }
}

const fn row(
    id: u8,
    name: &'static str,
    available: Availability,
) -> (u8, &'static str, Availability) {
    (id, name, available)
}

/// Each register's number and name, less `HW_REG_`.
static REGISTERS: &[(u8, &str, Availability)] = &[
    row(1, "WAVE_MODE", Availability::since(Gfx12)),
    row(2, "WAVE_STATUS", Availability::since(Gfx12)),
    row(4, "WAVE_STATE_PRIV", Availability::since(Gfx12)),
    row(5, "WAVE_GPR_ALLOC", Availability::since(Gfx12)),
    row(6, "WAVE_LDS_ALLOC", Availability::since(Gfx12)),
    row(7, "IB_STS", Availability::since(Gfx6)),
    row(10, "PERF_SNAPSHOT_DATA", Availability::since(Gfx12)),
    row(11, "PERF_SNAPSHOT_PC_LO", Availability::since(Gfx12)),
    row(12, "PERF_SNAPSHOT_PC_HI", Availability::since(Gfx12)),
    row(15, "PERF_SNAPSHOT_DATA1", Availability::since(Gfx12)),
    row(16, "PERF_SNAPSHOT_DATA2", Availability::since(Gfx12)),
    row(17, "WAVE_EXCP_FLAG_PRIV", Availability::since(Gfx12)),
    row(18, "WAVE_EXCP_FLAG_USER", Availability::since(Gfx12)),
    row(19, "WAVE_TRAP_CTRL", Availability::since(Gfx12)),
    row(20, "WAVE_SCRATCH_BASE_LO", Availability::since(Gfx12)),
    row(21, "WAVE_SCRATCH_BASE_HI", Availability::since(Gfx12)),
    row(23, "WAVE_HW_ID1", Availability::since(Gfx12)),
    row(24, "WAVE_HW_ID2", Availability::since(Gfx12)),
    row(26, "WAVE_SCHED_MODE", Availability::since(Gfx12)),
    row(29, "SHADER_CYCLES_LO", Availability::since(Gfx12)),
    row(30, "SHADER_CYCLES_HI", Availability::since(Gfx12)),
    row(31, "WAVE_DVGPR_ALLOC_LO", Availability::since(Gfx12)),
    row(32, "WAVE_DVGPR_ALLOC_HI", Availability::since(Gfx12)),
];

impl HardwareRegister {
    /// The register's number, the first bit, and the number of bits less one.
    fn parts(&self) -> [Bits; 3] {
        [self.0.part(0, 6), self.0.part(6, 5), self.0.part(11, 5)]
    }
}

impl Kind for HardwareRegister {
    fn print(&self, code: &Code, out: &mut Printer<impl Sink>) {
        let [id, offset, size] = self.parts().map(|bits| code.get(bits));
        let start = out.start_operand();
        out.word("hwreg(");
        match REGISTERS
            .iter()
            .find(|(number, _, available)| u32::from(*number) == id && available.on(code.target))
        {
            Some((_, name, _)) => ["HW_REG_", name].iter().for_each(|text| out.word(text)),
            None => out.count(id),
        }
        if (offset, size) != (0, 31) {
            for number in [offset, size + 1] {
                out.word(", ");
                out.count(number);
            }
        }
        out.word(")");
        out.link(self.0, FieldRole::Immediate, start);
    }
}
