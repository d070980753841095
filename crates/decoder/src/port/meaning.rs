//! Text that would assemble on the other target, or nearly, and mean something else there.
//! Each case is converted exactly, or refused with the reason, or gets a caveat.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::caveats::{is_exec_compare, traits};
use super::draft::{Draft, Half, Piece};
use crate::operand::Operand;
use crate::target::Generation::{self, *};
use crate::traits::Traits;

const CACHE_MODIFIERS: [&str; 10] =
    ["glc", "slc", "dlc", "scc", "sc0", "sc1", "nt", "th", "scope", "nv"];

/// From one generation to another, with what the user should know.
struct Crossing<'a> {
    from: Generation,
    to: Generation,
    caveats: &'a mut Vec<String>,
}

pub(super) fn convert(draft: &mut Draft) -> Result<(), String> {
    let (from, to) = (draft.from.generation(), draft.to.generation());
    let mut crossing = Crossing { from, to, caveats: &mut draft.caveats };
    for half in draft.halves.iter_mut().filter(|_| from != to) {
        crossing.scalar_offset(half)?;
        crossing.cache_policy(half)?;
        crossing.exec_compare(half);
        half.pieces.iter_mut().try_for_each(|piece| crossing.packed(piece))?;
    }
    Ok(())
}

fn is_scalar_memory(half: &Half) -> bool {
    matches!(half.operation.format.layout().name.as_str(), "SMRD" | "SMEM")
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
        for Piece { text, .. } in &mut half.pieces {
            let digits = text.strip_prefix("0x");
            let Some(offset) = digits.and_then(|hex| u64::from_str_radix(hex, 16).ok()) else {
                continue;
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
        let is_atomic = traits(&half.operation).has(Traits::ATOMIC);
        let mut policy = Vec::new();
        for Piece { text, .. } in &mut half.pieces {
            let name = text.split(':').next().unwrap_or_default();
            if is_atomic && text == returns(self.from) {
                *text = returns(self.to).into();
            } else if CACHE_MODIFIERS.contains(&name) {
                policy.push(text.as_str());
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
            half.pieces[0].text.insert_str(0, "exec, ");
            if half.suffix == "_e32" {
                half.suffix = "_e64";
            }
        } else {
            let destination = half.pieces.remove(0).text;
            if destination != "exec" {
                self.caveats.push(format!("It writes only EXEC there, and not {destination}."));
            }
        }
    }

    /// Names carry over, where numbers do not.
    fn packed(&mut self, Piece { operand, text, .. }: &mut Piece) -> Result<(), String> {
        let has_name = text.contains(|letter: char| letter.is_ascii_uppercase() || letter == '_');
        let caveat = match operand {
            Operand::HardwareRegister(_)
            | Operand::Message(_)
            | Operand::BufferFormat(_)
            | Operand::DependencyCounters(_)
            | Operand::Version(_)
                if !has_name =>
            {
                return Err(format!(
                    "{text} is a bare number, which may mean something else there."
                ));
            }
            Operand::HardwareRegister(_) => {
                if self.to < Gfx12 {
                    *text = text.replace("HW_REG_WAVE_", "HW_REG_");
                }
                "The register's bits may be laid out differently there."
            }
            Operand::BufferFormat(_) if self.to < Gfx10 => {
                let unified = text.strip_prefix("format:[BUF_FMT_");
                if let Some((data, number)) = unified.and_then(|name| name.rsplit_once('_')) {
                    *text = format!("format:[BUF_DATA_FORMAT_{data},BUF_NUM_FORMAT_{number}");
                }
                return Ok(());
            }
            // A full count is printed only where nothing is waited for, and wider counters would take it for a wait.
            Operand::WaitCounters(_) if text.contains("expcnt(7)") => {
                *text = "expcnt(7)".into();
                return Ok(());
            }
            Operand::WaitCounters(_) if self.spans(Gfx12) => {
                "gfx12 splits these counters, and has a wait instruction for each part."
            }
            Operand::WaitCounters(_) if self.spans(Gfx10) && text.contains("vmcnt") => {
                "vmcnt counts stores too before gfx10, and not from gfx10 on."
            }
            Operand::DependencyCounters(_) | Operand::AluDelay(_) => {
                "Which waits the code needs depends on the GPU."
            }
            Operand::Message(_) => "What the message takes or returns may differ there.",
            Operand::Branch(_) => "The offset holds only if the code in between keeps its size.",
            _ => return Ok(()),
        };
        self.caveats.push(caveat.into());
        Ok(())
    }
}
