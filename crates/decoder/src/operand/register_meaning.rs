//! What an explanation says of a register, and which storage the instruction then uses.

use alloc::format;
use alloc::string::String;

use super::register::{Bank, Register, Special, VCC};
use crate::bits::Bits;
use crate::code::Code;
use crate::explain::{Access, Notebook, Used};
use crate::flow::{Half, RegisterFile, RegisterUse, Registers};

impl Register {
    /// The registers that its value comes from. The null register has none.
    fn storage(self, code: &Code) -> Option<Registers> {
        let behind = |name| Some(Registers::implicit(name, code.target));
        let (file, half) = match self.bank {
            Bank::Vector => (RegisterFile::Vector, None),
            Bank::LowHalf => (RegisterFile::Vector, Some(Half::Low)),
            Bank::HighHalf => (RegisterFile::Vector, Some(Half::High)),
            Bank::Accumulator => (RegisterFile::Accumulator, None),
            Bank::Scalar => (RegisterFile::Scalar, None),
            Bank::TrapTemporary => (RegisterFile::TrapTemporary, None),
            Bank::Special(Special::Null) => return None,
            Bank::Special(Special::LdsDirect) => return behind("m0"),
            Bank::Special(Special::Status(5)) => return behind("vcc"),
            Bank::Special(Special::Status(6)) => return behind("exec"),
            Bank::Special(Special::Status(7)) => return behind("scc"),
            Bank::Special(special) => match special.name() {
                (name, true) => (RegisterFile::Pair(name), None),
                (name, false) => return behind(name),
            },
        };
        Some(Registers { file, first: self.index, count: self.dwords, half })
    }

    /// Itself, or the SGPRs and the dwords of VCC that make it up.
    fn pieces(self) -> impl Iterator<Item = Register> {
        let sgprs =
            if self.runs_into_vcc() { (VCC as u16 - self.index) as u8 } else { self.dwords };
        let vcc =
            Register { bank: Bank::Special(Special::Vcc), index: 0, dwords: self.dwords - sgprs };
        [Register { dwords: sgprs, ..self }, vcc].into_iter().filter(|piece| piece.dwords > 0)
    }

    /// What the rules that span operands see of it. `text` is its name.
    fn used(self, text: String) -> Used {
        let range = u32::from(self.index)..u32::from(self.index) + u32::from(self.dwords);
        match self.bank {
            Bank::Vector | Bank::LowHalf | Bank::HighHalf => Used::Vgprs(text, range),
            Bank::Accumulator => Used::Agprs(text, range),
            Bank::Special(Special::Null) => Used::Nothing,
            Bank::Special(Special::LdsDirect) => Used::LdsDirect,
            Bank::Scalar | Bank::TrapTemporary | Bank::Special(_) => Used::Scalar(text),
        }
    }

    /// Says that `field` names this register, and that the instruction uses it.
    pub fn describe(self, field: Bits, access: Access, code: &Code, notebook: &mut Notebook) {
        // On gfx1250, the register that the hardware uses may not be the one that is printed.
        let real = self.raised(notebook.high_vgprs.offset(field)).unwrap_or(self);
        let (printed, text, cpu) = (self.text(), real.text(), code.target.cpu().name());
        if real != self {
            notebook.raised.push(format!("{printed} in {} is {text}", notebook.name_of(field)));
        }
        notebook.uses(field, real.used(text.clone()), access);
        let meaning = match self.bank {
            _ if !real.exists(code) => {
                let note = format!("LLVM prints {text}, but {cpu} has no such register.");
                notebook.note(field, note);
                format!("{text} to LLVM, although {cpu} has no such register")
            }
            Bank::Special(special) if special.name().1 && self.dwords == 1 => {
                let half = if self.index == 0 { "low" } else { "high" };
                format!("{text}: the {half} dword of {}", special.purpose())
            }
            Bank::Special(special) => format!("{text}: {}", special.purpose()),
            _ if real != self => {
                format!("{text}: {printed}, with high bits from an earlier instruction")
            }
            _ => text,
        };
        notebook.say(field, meaning);
        for registers in real.pieces().filter_map(|piece| piece.storage(code)) {
            let reads = access != Access::Written;
            let writes = matches!(access, Access::Written | Access::Updated);
            let usage = RegisterUse { registers, reads, writes, span: None };
            notebook.registers.push((field, printed.clone(), usage));
        }
    }
}

/// Says what a bit means that moves an operand to AGPRs.
pub(super) fn describe_file(
    accumulator: Bits,
    label: &'static str,
    code: &Code,
    notebook: &mut Notebook,
) {
    let is_set = code.is_set(accumulator);
    // LLVM reads the bit on older targets too, where it has another name or none.
    if !notebook.name_of(accumulator).starts_with("ACC") {
        let meaning = if is_set {
            "set, which LLVM takes for the ACC bit of later targets"
        } else {
            "not set"
        };
        return notebook.say(accumulator, meaning.into());
    }
    notebook.say_as(
        label,
        accumulator,
        if is_set { "in AGPRs" } else { "in VGPRs" }.into(),
        is_set,
    );
}

impl Special {
    fn purpose(self) -> &'static str {
        match self {
            Special::FlatScratch => "the place of the wave's scratch memory",
            Special::XnackMask => "the mask of lanes whose memory access must be retried",
            Special::Vcc => "the vector condition code",
            Special::TrapBase => "the trap handler's address",
            Special::TrapMemory => "the address of the trap handler's memory",
            Special::Exec => "the mask of active lanes",
            Special::FlatScratchBase => "the base of scratch memory",
            Special::M0 => "the register for indices, LDS addresses and messages",
            Special::LdsDirect => "the value in LDS that M0 points at",
            Special::Null => "reads as 0, and discards what is written",
            Special::Status(index) => [
                "where LDS starts in the flat address space",
                "where LDS ends in the flat address space",
                "where scratch memory starts in the flat address space",
                "where scratch memory ends in the flat address space",
                "the id of the wave that is leaving its ordered section",
                "1 if VCC is zero",
                "1 if EXEC is zero",
                "the scalar condition code",
            ][usize::from(index)],
        }
    }
}
