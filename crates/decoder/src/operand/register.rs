//! Registers: which one an operand code names on a target, and how it is written.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::Reason;
use crate::TokenKind;
use crate::isa::Bits;
use crate::isa::Code;
use crate::sink::{Printer, Sink};
use crate::target::Features;
use crate::target::Generation::{self, *};

/// The operand code of v0. The codes below it are scalar registers and constants.
pub(crate) const FIRST_VGPR: u32 = 256;
pub(crate) const VCC: u32 = 106;
pub(crate) const EXEC: u32 = 126;
/// How many SGPRs every generation has.
pub(crate) const FEWEST_SGPRS: u32 = 102;
/// How many VGPRs gfx1250 has.
const HIGH_VGPRS: u32 = 1024;
const LAST_TRAP_TEMPORARY: u32 = 123;

/// `dwords` consecutive registers, or one half of a VGPR.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Register {
    pub bank: Bank,
    pub index: u16,
    pub dwords: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bank {
    Vector,
    LowHalf,
    HighHalf,
    Accumulator,
    Scalar,
    TrapTemporary,
    /// The index is 1 for the high dword of a pair.
    Special(Special),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Special {
    FlatScratch,
    XnackMask,
    Vcc,
    TrapBase,
    TrapMemory,
    Exec,
    M0,
    LdsDirect,
    Null,
    FlatScratchBase,
    /// A read-only value that serves as 32 or 64 bits, by its place in [`STATUS_NAMES`].
    Status(u8),
}

const STATUS_NAMES: [&str; 8] = [
    "src_shared_base",
    "src_shared_limit",
    "src_private_base",
    "src_private_limit",
    "src_pops_exiting_wave_id",
    "src_vccz",
    "src_execz",
    "src_scc",
];

impl Register {
    #[inline]
    pub const fn vector(index: u32, dwords: u8) -> Register {
        Register { bank: Bank::Vector, index: index as u16, dwords }
    }

    pub fn accumulator(index: u32, dwords: u8) -> Result<Register, Reason> {
        let fits = index + u32::from(dwords) <= 256;
        fits.then_some(Register { bank: Bank::Accumulator, index: index as u16, dwords })
            .ok_or(Reason::PastLastRegister)
    }

    /// The register of a code below [`FIRST_VGPR`]. As in LLVM, a misaligned tuple is rounded down.
    #[inline]
    pub fn scalar(code: u32, dwords: u8, generation: Generation) -> Result<Register, Reason> {
        let first_trap = first_trap_temporary(generation);
        let (bank, index, count) = if code < sgpr_codes(generation) {
            // Of those that reach past the last SGPR, LLVM takes the ones that end in VCC.
            (Bank::Scalar, code, if generation >= Gfx8 { VCC + 2 } else { VCC })
        } else if (first_trap..=LAST_TRAP_TEMPORARY).contains(&code) {
            (Bank::TrapTemporary, code - first_trap, 16)
        } else {
            return Register::special(code, dwords, generation);
        };
        let index = index & !(alignment(dwords) - 1);
        let fits = index + u32::from(dwords) <= count;
        fits.then_some(Register { bank, index: index as u16, dwords })
            .ok_or(Reason::PastLastRegister)
    }

    fn special(code: u32, dwords: u8, generation: Generation) -> Result<Register, Reason> {
        let (null, m0) = if generation >= Gfx11 { (124, 125) } else { (125, 124) };
        let (special, index) = match code {
            // LLVM's disassembler gives the later registers to every generation that it reads.
            102..=105 | 125 | 230..=239 if generation == Gfx6 => return Err(Reason::NoSuchOperand),
            125 | 230..=239 if generation == Gfx7 => return Err(Reason::NoSuchOperand),
            104 | 105 if generation == Gfx7 => (Special::FlatScratch, code % 2),
            102 | 103 => (Special::FlatScratch, code % 2),
            104 | 105 => (Special::XnackMask, code % 2),
            106 | 107 => (Special::Vcc, code % 2),
            108 | 109 => (Special::TrapBase, code % 2),
            110 | 111 => (Special::TrapMemory, code % 2),
            126 | 127 => (Special::Exec, code % 2),
            230 | 231 => (Special::FlatScratchBase, code % 2),
            235..=239 => (Special::Status(code as u8 - 235), 0),
            251..=253 => (Special::Status(code as u8 - 246), 0),
            254 => (Special::LdsDirect, 0),
            _ if code == null => (Special::Null, 0),
            _ if code == m0 => (Special::M0, 0),
            _ => return Err(Reason::NoSuchOperand),
        };
        let widest = match special {
            Special::Null => 32,
            Special::M0 | Special::LdsDirect => 1,
            _ => 2 - index as u8,
        };
        (dwords <= widest)
            .then_some(Register { bank: Bank::Special(special), index: index as u16, dwords })
            .ok_or(Reason::WrongWidth)
    }

    /// The code of an SGPR or trap temporary, which differs from the input where that was misaligned.
    pub fn aligned_code(self, generation: Generation) -> Option<u32> {
        match self.bank {
            Bank::Scalar => Some(self.index.into()),
            Bank::TrapTemporary => Some(first_trap_temporary(generation) + u32::from(self.index)),
            _ => None,
        }
    }

    #[inline]
    pub fn print(self, out: &mut Printer<impl Sink>) {
        use TokenKind::{ScalarRegister, VectorRegister};
        match self.bank {
            Bank::Vector => self.print_numbered(VectorRegister, b"v", out),
            Bank::Scalar if self.runs_into_vcc() => self.print_as_list(out),
            Bank::Scalar => self.print_numbered(ScalarRegister, b"s", out),
            Bank::Accumulator => self.print_numbered(VectorRegister, b"a", out),
            Bank::TrapTemporary => self.print_numbered(ScalarRegister, b"ttmp", out),
            Bank::LowHalf | Bank::HighHalf => {
                self.print_numbered(VectorRegister, b"v", out);
                out.token(VectorRegister, if self.bank == Bank::LowHalf { b".l" } else { b".h" });
            }
            Bank::Special(special) => {
                let (name, is_pair) = special.name();
                out.token(ScalarRegister, name.as_bytes());
                if is_pair && self.dwords == 1 || special == Special::FlatScratchBase {
                    out.token(ScalarRegister, if self.index == 0 { b"_lo" } else { b"_hi" });
                }
            }
        }
    }

    #[inline]
    fn print_numbered(self, kind: TokenKind, prefix: &[u8], out: &mut Printer<impl Sink>) {
        out.token(kind, prefix);
        if self.dwords == 1 {
            return out.unsigned(kind, self.index.into());
        }
        out.token(kind, b"[");
        out.unsigned(kind, self.index.into());
        out.token(kind, b":");
        out.unsigned(kind, u32::from(self.index) + u32::from(self.dwords) - 1);
        out.token(kind, b"]");
    }

    /// Whether it is a tuple of SGPRs whose last dwords are those of VCC, which has the next codes.
    #[inline]
    pub fn runs_into_vcc(self) -> bool {
        let (first, dwords) = (u32::from(self.index), u32::from(self.dwords));
        self.bank == Bank::Scalar && first < VCC && (VCC + 1..=VCC + 2).contains(&(first + dwords))
    }

    #[cold]
    fn print_as_list(self, out: &mut Printer<impl Sink>) {
        const KIND: TokenKind = TokenKind::ScalarRegister;
        let first = u32::from(self.index);
        for code in first..first + u32::from(self.dwords) {
            out.token(KIND, if code == first { b"[" } else { b"," });
            match code {
                ..VCC => {
                    out.token(KIND, b"s");
                    out.unsigned(KIND, code);
                }
                VCC => out.token(KIND, b"vcc_lo"),
                _ => out.token(KIND, b"vcc_hi"),
            }
        }
        out.token(KIND, b"]");
    }

    pub fn text(self) -> String {
        let mut text = Vec::new();
        self.print(&mut Printer::new(&mut text));
        text.into_iter().map(char::from).collect()
    }

    /// Whether the target has it. LLVM's disassembler names some registers that it lacks.
    #[inline]
    pub fn exists(self, code: &Code) -> bool {
        let (end, generation) = (u32::from(self.index) + u32::from(self.dwords), code.generation());
        match self.bank {
            Bank::Vector | Bank::LowHalf | Bank::HighHalf => match generation {
                Gfx1250 => end <= HIGH_VGPRS,
                // LLVM lets a tuple run on from there, and no manual says otherwise.
                Gfx13 => self.index < 256,
                _ => end <= 256,
            },
            Bank::Accumulator => code.target.features().contains(Features::MATRIX_CORES),
            Bank::Scalar if self.runs_into_vcc() => sgpr_codes(generation) == VCC,
            Bank::Scalar => end <= sgpr_codes(generation),
            Bank::TrapTemporary => {
                first_trap_temporary(generation) + end <= LAST_TRAP_TEMPORARY + 1
            }
            Bank::Special(special) => special.exists(code),
        }
    }

    /// The register that the hardware uses, if the context adds `offset` to the numbers of VGPRs.
    #[inline]
    pub fn raised(self, offset: u16) -> Option<Register> {
        (offset != 0 && matches!(self.bank, Bank::Vector | Bank::LowHalf | Bank::HighHalf))
            .then(|| Register { index: self.index + offset, ..self })
    }

    /// Prints the register that `field` names, and in a comment the real one where that differs.
    #[inline]
    pub fn print_in(self, field: Bits, out: &mut Printer<impl Sink>) {
        self.print(out);
        if let Some(real) = self.raised(out.high_vgprs.offset(field)) {
            real.print_as_comment(out);
        }
    }

    #[cold]
    fn print_as_comment(self, out: &mut Printer<impl Sink>) {
        // LLVM has no name for a tuple that runs past the last register.
        if u32::from(self.index) + u32::from(self.dwords) <= HIGH_VGPRS {
            out.comment(&format!(" /*{}*/", self.text()));
        }
    }
}

impl Special {
    fn exists(self, code: &Code) -> bool {
        let generation = code.generation();
        match self {
            Special::XnackMask => code.target.features().contains(Features::XNACK),
            Special::Null => generation >= Gfx10,
            Special::FlatScratchBase => generation >= Gfx1250,
            Special::LdsDirect => generation <= Gfx9 || generation == Gfx10,
            Special::Status(0..=3) => generation >= Gfx9,
            Special::Status(4) => (Gfx9..=Gfx10).contains(&generation),
            Special::Status(5 | 6) => generation <= Gfx10,
            _ => true,
        }
    }

    /// The name, and whether its dwords are called `_lo` and `_hi`.
    pub fn name(self) -> (&'static str, bool) {
        match self {
            Special::FlatScratch => ("flat_scratch", true),
            Special::XnackMask => ("xnack_mask", true),
            Special::Vcc => ("vcc", true),
            Special::TrapBase => ("tba", true),
            Special::TrapMemory => ("tma", true),
            Special::Exec => ("exec", true),
            Special::FlatScratchBase => ("src_flat_scratch_base", true),
            Special::M0 => ("m0", false),
            Special::LdsDirect => ("src_lds_direct", false),
            Special::Null => ("null", false),
            Special::Status(index) => (STATUS_NAMES[usize::from(index)], false),
        }
    }
}

/// How many codes name plain SGPRs.
#[inline]
fn sgpr_codes(generation: Generation) -> u32 {
    match generation {
        Gfx6 | Gfx7 => 104,
        _ if generation < Gfx10 => FEWEST_SGPRS,
        _ => 106,
    }
}

#[inline]
fn first_trap_temporary(generation: Generation) -> u32 {
    if generation >= Gfx9 { 108 } else { 112 }
}

/// Scalar tuples start at a multiple of this.
#[inline]
pub(super) fn alignment(dwords: u8) -> u32 {
    u32::from(dwords).next_power_of_two().min(4)
}
