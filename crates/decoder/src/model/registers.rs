//! Ranges of registers, and whether two of them share any bits.

use core::fmt;
use core::ops::Range;

use super::HardwareRegisterId;

/// A set of registers that are numbered together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RegisterFile {
    /// VGPRs.
    Vector,
    /// AGPRs.
    Accumulator,
    /// SGPRs.
    Scalar,
    /// The trap handler's SGPRs.
    TrapTemporary,
    /// A register with a name. In one of two dwords, the low one is number 0 and the high one number 1.
    Special(SpecialRegister),
    /// A register that only `s_getreg` and `s_setreg` reach.
    Hardware(HardwareRegisterId),
}

/// A register that goes by a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SpecialRegister {
    /// The vector condition code.
    Vcc,
    /// The mask of active lanes.
    Exec,
    /// The scalar condition code.
    Scc,
    /// The register for indices, LDS addresses and messages.
    M0,
    /// Rounding, denormals and other modes.
    Mode,
    /// The place of the wave's scratch memory.
    FlatScratch,
    /// The same, read-only, from gfx1250.
    FlatScratchBase,
    /// The mask of lanes whose memory access must be retried.
    XnackMask,
    /// The trap handler's address.
    TrapBase,
    /// The address of the trap handler's memory.
    TrapMemory,
    /// The SGPRs in which a fork keeps the other path.
    BranchStack,
    /// Where LDS starts in the flat address space.
    SharedBase,
    /// Where it ends.
    SharedLimit,
    /// Where scratch memory starts in the flat address space.
    PrivateBase,
    /// Where it ends.
    PrivateLimit,
    /// The id of the wave that is leaving its ordered section.
    PopsExitingWaveId,
}

impl SpecialRegister {
    /// As in assembly, without `_lo` or `_hi`.
    pub fn name(self) -> &'static str {
        use SpecialRegister::*;
        match self {
            Vcc => "vcc",
            Exec => "exec",
            Scc => "scc",
            M0 => "m0",
            Mode => "mode",
            FlatScratch => "flat_scratch",
            FlatScratchBase => "src_flat_scratch_base",
            XnackMask => "xnack_mask",
            TrapBase => "tba",
            TrapMemory => "tma",
            BranchStack => "branch_stack",
            SharedBase => "src_shared_base",
            SharedLimit => "src_shared_limit",
            PrivateBase => "src_private_base",
            PrivateLimit => "src_private_limit",
            PopsExitingWaveId => "src_pops_exiting_wave_id",
        }
    }

    /// Whether it has two dwords, which can be used apart.
    pub(crate) fn is_pair(self) -> bool {
        use SpecialRegister::*;
        matches!(
            self,
            Vcc | Exec | FlatScratch | FlatScratchBase | XnackMask | TrapBase | TrapMemory
        )
    }
}

impl RegisterFile {
    /// `vgpr`, `agpr`, `sgpr`, `ttmp`, `special` or `hardware`.
    pub fn name(self) -> &'static str {
        match self {
            RegisterFile::Vector => "vgpr",
            RegisterFile::Accumulator => "agpr",
            RegisterFile::Scalar => "sgpr",
            RegisterFile::TrapTemporary => "ttmp",
            RegisterFile::Special(_) => "special",
            RegisterFile::Hardware(_) => "hardware",
        }
    }

    /// Whether its registers go by numbers, so that a tuple of them may have any length.
    pub(crate) fn is_numbered(self) -> bool {
        use RegisterFile::*;
        matches!(self, Vector | Accumulator | Scalar | TrapTemporary)
    }
}

/// Sixteen bits of a VGPR.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Half {
    /// `.l`
    Low,
    /// `.h`
    High,
}

/// Consecutive registers, or half of one. It displays as its name in assembly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Registers {
    /// Where they are.
    pub file: RegisterFile,
    /// The number of the first. On gfx1250 it has the high bits that an earlier instruction set.
    pub first: u16,
    /// How many dwords they take.
    pub count: u8,
    /// The half, where the text names one.
    pub half: Option<Half>,
}

/// One use of some registers by an instruction.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RegisterUse {
    /// The registers.
    pub registers: Registers,
    /// Whether it reads them.
    pub reads: bool,
    /// Whether it writes them.
    pub writes: bool,
    /// Their name's place in the text of [`tokens`](crate::Instruction::tokens). An implicit use has none.
    pub span: Option<Range<usize>>,
}

impl Registers {
    /// The first dwords of a register with a name.
    pub(crate) const fn special(register: SpecialRegister, count: u8) -> Registers {
        Registers { file: RegisterFile::Special(register), first: 0, count, half: None }
    }

    /// Whether they share any bits.
    pub fn overlaps(self, other: Registers) -> bool {
        let are_opposite_halves = self.half.zip(other.half).is_some_and(|(a, b)| a != b);
        self.file == other.file
            && self.first < other.end()
            && other.first < self.end()
            && !are_opposite_halves
    }

    pub(crate) fn end(self) -> u16 {
        self.first + u16::from(self.count)
    }
}

impl fmt::Display for Registers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let prefix = match self.file {
            RegisterFile::Vector => "v",
            RegisterFile::Accumulator => "a",
            RegisterFile::Scalar => "s",
            RegisterFile::TrapTemporary => "ttmp",
            RegisterFile::Special(special) if special.is_pair() && self.count == 1 => {
                return write!(
                    f,
                    "{}_{}",
                    special.name(),
                    if self.first == 0 { "lo" } else { "hi" }
                );
            }
            RegisterFile::Special(special) => return f.write_str(special.name()),
            RegisterFile::Hardware(register) => return write!(f, "HW_REG_{}", register.name()),
        };
        let half = self.half.map_or("", |half| if half == Half::Low { ".l" } else { ".h" });
        match self.count {
            1 => write!(f, "{prefix}{}{half}", self.first),
            _ => write!(f, "{prefix}[{}:{}]", self.first, self.end() - 1),
        }
    }
}
