//! Text that would assemble on the other target, or nearly, and mean something else there.
//! Each case is converted exactly, or refused with the reason, or gets a caveat.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::caveats::is_exec_compare;
use super::rewrite::{Half, Piece, Rewrite};
use crate::facts::{OperandValue, Registers, SpecialRegister, Unit};
use crate::isa::{Code, Quirks};
use crate::operand::{OperandSlot, Policy};
use crate::target::Generation::{self, *};

/// From one generation to another, with what the user should know.
struct Crossing<'a> {
    code: &'a Code,
    from: Generation,
    to: Generation,
    caveats: &'a mut Vec<String>,
}

pub(super) fn convert(rewrite: &mut Rewrite) -> Result<(), String> {
    let (from, to) = (rewrite.code.generation(), rewrite.to.generation());
    let mut crossing = Crossing { code: &rewrite.code, from, to, caveats: &mut rewrite.caveats };
    for half in rewrite.halves.iter_mut().filter(|_| from != to) {
        crossing.scalar_offset(half)?;
        crossing.cache_policy(half)?;
        crossing.exec_compare(half);
        half.pieces.iter_mut().try_for_each(|piece| crossing.packed(piece))?;
    }
    Ok(())
}

fn is_scalar_memory(half: &Half) -> bool {
    half.operation.properties().unit == Some(Unit::ScalarMemory)
}

impl Crossing<'_> {
    /// Whether just one of the two is older than `first`.
    fn spans(&self, first: Generation) -> bool {
        (self.from < first) != (self.to < first)
    }

    /// A constant offset counts dwords up to gfx7, and bytes after it. One in an SGPR always counts bytes.
    fn scalar_offset(&mut self, half: &mut Half) -> Result<(), String> {
        if !is_scalar_memory(half) || !self.spans(Gfx8) {
            return Ok(());
        }
        for Piece { operand, text, .. } in &mut half.pieces {
            let offset = match operand.map(|operand| operand.value) {
                Some(OperandValue::Immediate(offset @ 0..)) => offset as u64,
                Some(OperandValue::Literal(offset)) => offset,
                _ => continue,
            };
            let (offset, unit) = match offset % 4 {
                _ if self.from < Gfx8 => (offset * 4, "bytes"),
                0 => (offset / 4, "dwords"),
                _ => {
                    return Err(format!(
                        "The offset counts dwords there, and {text} bytes is no whole number of them."
                    ));
                }
            };
            self.caveats
                .push(format!("The offset counts {unit} there, so {text} became {offset:#x}."));
            *text = format!("{offset:#x}");
        }
        Ok(())
    }

    /// Only the bit that makes an atomic return a value means the same in all three sets of names.
    fn cache_policy(&mut self, half: &mut Half) -> Result<(), String> {
        let is_scalar = is_scalar_memory(half);
        let returns = |generation| match generation {
            Gfx12 | Gfx1250 | Gfx13 => "th:TH_ATOMIC_RETURN",
            Gfx942 if !is_scalar => "sc0",
            _ => "glc",
        };
        let is_atomic = half.operation.properties().has(Quirks::ATOMIC);
        let mut policy = Vec::new();
        for Piece { slot, text, .. } in &mut half.pieces {
            match slot.policy(self.code) {
                Some(Policy::Returning) if is_atomic => *text = returns(self.to).into(),
                Some(_) => policy.push(text.as_str()),
                None => {}
            }
        }
        let policy = policy.join(" ");
        if policy.is_empty() {
            return Ok(());
        }
        if returns(self.from) != returns(self.to) {
            return Err(format!(
                "The cache policy has other bits there, and none means just what {policy} does."
            ));
        }
        self.caveats
            .push(format!("The caches differ, so {policy} may not give the same coherence."));
        Ok(())
    }

    /// Before gfx10, a comparison that writes EXEC writes a destination too.
    fn exec_compare(&mut self, half: &mut Half) {
        if !is_exec_compare(&half.operation) || !self.spans(Gfx10) {
            return;
        }
        if self.to < Gfx10 {
            // The short form would overwrite VCC.
            half.new_destination = Some("exec");
            if half.suffix == "_e32" {
                half.suffix = "_e64";
            }
        } else {
            let destination = half.pieces.remove(0);
            let exec = OperandValue::Registers(Registers::special(SpecialRegister::Exec, 2));
            if destination.plain_value() != Some(exec) {
                self.caveats
                    .push(format!("It writes only EXEC there, and not {}.", destination.text));
            }
        }
    }

    /// Names carry over, where numbers do not.
    fn packed(&mut self, Piece { slot, text, .. }: &mut Piece) -> Result<(), String> {
        if slot.is_bare_number(self.code) {
            return Err(format!("{text} is a bare number, which may mean something else there."));
        }
        let caveat = match slot {
            OperandSlot::HardwareRegister(register) => {
                if let Some(older) =
                    register.text_without_prefix(self.code).filter(|_| self.to < Gfx12)
                {
                    *text = older;
                }
                "The register's bits may be laid out differently there."
            }
            OperandSlot::BufferFormat(format) if self.to < Gfx10 => {
                if let Some(older) = format.text_in_parts(self.code) {
                    *text = older;
                }
                return Ok(());
            }
            // The text then has every count in full, which wider counters would take for a wait.
            OperandSlot::WaitCounters(counters) if counters.asked(self.code) == [false; 3] => {
                *text = "expcnt(7)".into();
                return Ok(());
            }
            OperandSlot::WaitCounters(_) if self.spans(Gfx12) => {
                "gfx12 splits these counters, and has a wait instruction for each part."
            }
            OperandSlot::WaitCounters(counters)
                if self.spans(Gfx10) && matches!(counters.asked(self.code), [true, ..]) =>
            {
                "vmcnt counts stores too before gfx10, and not from gfx10 on."
            }
            OperandSlot::DependencyCounters(_) | OperandSlot::AluDelay(_) => {
                "Which waits the code needs depends on the GPU."
            }
            OperandSlot::Message(_) => "What the message takes or returns may differ there.",
            OperandSlot::Branch(_) => {
                "The offset holds only if the code in between keeps its size."
            }
            _ => return Ok(()),
        };
        self.caveats.push(caveat.into());
        Ok(())
    }
}
