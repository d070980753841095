//! The registers that an operand may name. LLVM decodes the others too, and names the class in a comment.

use super::register::{Bank, Register, Special};
use crate::TokenKind;
use crate::sink::{Printer, Sink};
use crate::target::Generation::{self, Gfx90a, Gfx942, Gfx1250};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    Vector,
    Accumulator,
    EitherFile,
    /// VGPRs or AGPRs, whichever a bit chooses for several operands.
    ChosenFile,
    /// Either file from gfx90a, and VGPRs before.
    MemoryData,
    VectorOrLds,
    VectorOrScalar,
    /// As above, and never past v255 whatever the high VGPR bits say.
    LowVectorOrScalar,
    Scalar,
    /// The scalar registers and the 64-bit memory apertures.
    ScalarSource,
    ScalarOrLds,
    NoM0,
    NoExec,
    NoExecHi,
    NoM0OrExec,
    NoNull,
    NoExecOrNull,
    /// LLVM prints any scalar register, but assembles only null.
    NullOnly,
    /// LLVM prints any register, but assembles only m0.
    M0Only,
}

pub(super) mod vocabulary {
    use super::Class;

    pub const VECTOR_OR_LDS: Class = Class::VectorOrLds;
    pub const SCALAR_OR_LDS: Class = Class::ScalarOrLds;
    pub const ACCUMULATOR: Class = Class::Accumulator;
    pub const LOW_VECTOR_OR_SCALAR: Class = Class::LowVectorOrScalar;
    pub const SCALAR: Class = Class::Scalar;
    pub const M0_ONLY: Class = Class::M0Only;
    pub const NULL_ONLY: Class = Class::NullOnly;
    pub const NO_M0: Class = Class::NoM0;
    pub const NO_EXEC: Class = Class::NoExec;
    pub const NO_EXEC_HI: Class = Class::NoExecHi;
    pub const NO_M0_OR_EXEC: Class = Class::NoM0OrExec;
    pub const NO_NULL: Class = Class::NoNull;
    pub const NO_EXEC_OR_NULL: Class = Class::NoExecOrNull;
}

/// How an operand's VGPRs are numbered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Numbering {
    Whole,
    /// Whole registers, of which the field can reach only 128.
    Below128,
    /// Another field chooses the half.
    Half,
    HalfInTopBit,
}

impl Class {
    /// Settles the classes that depend on a bit or on the target.
    #[inline]
    pub(super) const fn resolve(self, names_accumulators: bool, generation: Generation) -> Class {
        match self {
            Class::ChosenFile if names_accumulators => Class::Accumulator,
            Class::MemoryData if matches!(generation, Gfx90a | Gfx942) => Class::EitherFile,
            Class::ChosenFile | Class::MemoryData => Class::Vector,
            _ => self,
        }
    }

    #[inline]
    pub(super) const fn takes_scalars(self) -> bool {
        use Class::*;
        !matches!(self, Vector | Accumulator | EitherFile | VectorOrLds)
    }

    #[inline]
    pub(super) const fn takes_exec(self) -> bool {
        use Class::*;
        self.takes_scalars() && !matches!(self, NoExec | NoM0OrExec | NoExecOrNull)
    }

    #[inline]
    pub(super) const fn takes_vgprs(self) -> bool {
        use Class::*;
        matches!(self, Vector | EitherFile | VectorOrLds | VectorOrScalar | LowVectorOrScalar)
    }

    #[inline]
    pub(super) fn admits(self, register: Register, numbering: Numbering, aligned: bool) -> bool {
        use Class::*;
        let is_aligned = register.dwords == 1 || register.index.is_multiple_of(2) || !aligned;
        let takes_scalars = self.takes_scalars();
        match register.bank {
            _ if self == M0Only => true,
            Bank::Vector | Bank::LowHalf | Bank::HighHalf => {
                self.takes_vgprs()
                    && is_aligned
                    && (numbering != Numbering::Below128 || register.index < 128)
            }
            Bank::Scalar | Bank::TrapTemporary => takes_scalars,
            Bank::Accumulator => matches!(self, Accumulator | EitherFile) && is_aligned,
            // LLVM treats these as constants, and so never objects to them.
            Bank::Special(Special::Status(_) | Special::FlatScratchBase | Special::Null) => true,
            Bank::Special(Special::LdsDirect) => {
                matches!(self, VectorOrLds | VectorOrScalar | LowVectorOrScalar | ScalarOrLds)
            }
            Bank::Special(Special::M0) => takes_scalars && !matches!(self, NoM0 | NoM0OrExec),
            Bank::Special(Special::Exec) => {
                self.takes_exec() && (self != NoExecHi || register.index == 0)
            }
            Bank::Special(_) => takes_scalars,
        }
    }

    /// The special registers that LLVM's disassembler lets pass and its assembler does not.
    pub(super) fn quietly_refuses(self, register: Register) -> bool {
        use Class::*;
        let takes_scalars = self.takes_scalars();
        match register.bank {
            bank if self == M0Only => bank != Bank::Special(Special::M0),
            Bank::Special(Special::Null) => !takes_scalars || matches!(self, NoNull | NoExecOrNull),
            _ if self == NullOnly => true,
            Bank::Special(Special::Status(_) | Special::FlatScratchBase) => !takes_scalars,
            _ => false,
        }
    }

    /// What it admits, in words.
    pub(super) fn members(self) -> &'static str {
        use Class::*;
        match self {
            Vector | VectorOrLds | ChosenFile | MemoryData => "VGPRs",
            Accumulator => "AGPRs",
            EitherFile => "VGPRs or AGPRs",
            VectorOrScalar | LowVectorOrScalar => "VGPRs or scalar operands",
            Scalar | ScalarSource | ScalarOrLds => "scalar registers",
            NoM0 => "scalar registers other than m0",
            NoExec => "scalar registers other than exec",
            NoExecHi => "scalar registers other than exec_hi",
            NoM0OrExec => "scalar registers other than m0 and exec",
            NoNull => "scalar registers other than null",
            NoExecOrNull => "scalar registers other than exec and null",
            NullOnly => "only null",
            M0Only => "only m0 or an inline constant",
        }
    }

    /// LLVM's remark on a register that the class does not admit.
    #[cold]
    pub(super) fn print_objection(
        self,
        dwords: u8,
        numbering: Numbering,
        aligned: bool,
        out: &mut Printer<impl Sink>,
    ) {
        use Class::*;
        let aligned = if dwords > 1 && aligned { "_Align2" } else { "" };
        let (prefix, suffix) = match self {
            Vector | ChosenFile | MemoryData => {
                (if dwords == 1 { "VGPR_" } else { "VReg_" }, aligned)
            }
            Accumulator => (if dwords == 1 { "AGPR_" } else { "AReg_" }, aligned),
            EitherFile => ("AV_", aligned),
            VectorOrLds => ("VRegOrLds_", ""),
            VectorOrScalar => ("VS_", aligned),
            LowVectorOrScalar => ("VS_", "_Lo256"),
            ScalarOrLds => ("SRegOrLds_", ""),
            ScalarSource if dwords == 2 => ("SReg_", "_Encodable"),
            Scalar | ScalarSource | NullOnly | M0Only => ("SReg_", ""),
            NoM0 => ("SReg_", "_XM0"),
            NoM0OrExec if dwords == 1 => ("SReg_", "_XM0_XEXEC"),
            NoExec | NoM0OrExec => ("SReg_", "_XEXEC"),
            NoExecHi => ("SReg_", "_XEXEC_HI"),
            NoNull => ("SReg_", "_XNULL"),
            NoExecOrNull => ("SReg_", "_XEXEC_XNULL"),
        };
        let is_half = matches!(numbering, Numbering::Half | Numbering::HalfInTopBit);
        out.comment("/*Invalid register, operand has '");
        out.comment(prefix);
        out.unsigned(TokenKind::Comment, if is_half { 16 } else { 32 * u32::from(dwords) });
        out.comment(if matches!(numbering, Numbering::Below128 | Numbering::HalfInTopBit) {
            "_Lo128"
        } else {
            suffix
        });
        out.comment("' register class*/");
    }
}

/// Whether VGPR and AGPR tuples must start at an even register.
#[inline]
pub(super) fn aligns_vectors(generation: Generation) -> bool {
    const ALIGNING: u32 = 1 << Gfx90a as u32 | 1 << Gfx942 as u32 | 1 << Gfx1250 as u32;
    ALIGNING >> generation as u32 & 1 == 1
}
