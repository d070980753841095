//! Ranges of registers, and whether two of them share any bits.

use core::fmt;
use core::ops::Range;

use crate::Target;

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
    /// A register such as `vcc`, whose low dword is number 0 and whose high dword is number 1.
    Pair(&'static str),
    /// A register without parts, such as `m0` or `scc`.
    Single(&'static str),
    /// A register that only `s_getreg` and `s_setreg` reach, by its name less `HW_REG_`.
    Hardware(&'static str),
}

impl RegisterFile {
    /// Whether its registers go by numbers, so that a tuple of them may have any length.
    pub(crate) fn is_numbered(self) -> bool {
        use RegisterFile::*;
        matches!(self, Vector | Accumulator | Scalar | TrapTemporary)
    }
}

/// Sixteen bits of a VGPR.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    /// Their name's place in the text of [`tokens_in`](crate::Instruction::tokens_in). An implicit use has none.
    pub span: Option<Range<usize>>,
}

impl Registers {
    /// The register that the tables call `name`.
    pub(crate) fn implicit(name: &'static str, target: Target) -> Registers {
        let (file, count) = match name {
            "vcc" | "exec" => (RegisterFile::Pair(name), target.lane_mask_dwords()),
            "exec_lo" => (RegisterFile::Pair("exec"), 1),
            "exec_pair" => (RegisterFile::Pair("exec"), 2),
            "flat_scratch" | "tba" => (RegisterFile::Pair(name), 2),
            // Where a trap leaves its address and its id.
            "ttmp" => (RegisterFile::TrapTemporary, 2),
            _ => (RegisterFile::Single(name), 1),
        };
        Registers { file, first: 0, count, half: None }
    }

    /// Whether they share any bits.
    pub fn overlaps(self, other: Registers) -> bool {
        let are_opposite_halves = self.half.zip(other.half).is_some_and(|(a, b)| a != b);
        self.file == other.file
            && self.first < other.end()
            && other.first < self.end()
            && !are_opposite_halves
    }

    fn end(self) -> u16 {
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
            RegisterFile::Pair(name) if self.count == 1 => {
                return write!(f, "{name}_{}", if self.first == 0 { "lo" } else { "hi" });
            }
            RegisterFile::Pair(name) | RegisterFile::Single(name) => return f.write_str(name),
            RegisterFile::Hardware(name) => return write!(f, "HW_REG_{name}"),
        };
        let half = self.half.map_or("", |half| if half == Half::Low { ".l" } else { ".h" });
        match self.count {
            1 => write!(f, "{prefix}{}{half}", self.first),
            _ => write!(f, "{prefix}[{}:{}]", self.first, self.end() - 1),
        }
    }
}
