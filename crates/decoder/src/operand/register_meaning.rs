//! What an explanation says of a register.

use alloc::format;

use super::register::{Bank, Register, Special};
use crate::isa::Bits;
use crate::isa::Code;
use crate::sink::Notebook;

impl Register {
    /// Says that `field` names this register.
    pub fn describe(self, field: Bits, code: &Code, notebook: &mut Notebook) {
        // On gfx1250, the register that the hardware uses may not be the one that is printed.
        let real = self.raised(notebook.high_vgprs.offset(field)).unwrap_or(self);
        let (text, cpu) = (real.text(), code.target.cpu().name());
        if real != self {
            notebook.raised.push(format!(
                "{} in {} is {text}",
                self.text(),
                notebook.name_of(field)
            ));
        }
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
                format!("{text}: {}, with high bits from an earlier instruction", self.text())
            }
            _ => text,
        };
        notebook.say(field, meaning);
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
