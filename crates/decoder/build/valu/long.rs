//! VOP3, VOP3SD and VOP3P: the two-dword forms, alone or with a DPP dword.

use super::signature::Type;
use super::{Composer, Extension, Halves, Mods};
use crate::generation::Generation::{Gfx8, Gfx9};

impl Composer<'_> {
    pub(super) fn long_form(&self, halves: Halves, extension: Extension) -> String {
        let suffix = match extension {
            Extension::None if self.has_short_form() => "_e64",
            Extension::None => "",
            _ => "_e64_dpp",
        };
        let mut items = self.preamble(halves, extension, suffix);
        let half = |operand: Type, bit: usize| {
            if halves == Halves::Real && operand.is_half() {
                format!("half=OPSEL[{bit}]")
            } else {
                String::new()
            }
        };
        items.push(match self.signature.destination {
            Type::None => "require VDST=0".into(),
            _ if !self.has_destination_operand() => "ignore VDST=0x7e; expects_exec".into(),
            Type::Mask | Type::Exec => "lane_mask VDST written".into(),
            vgprs => format!(
                "vgpr({}) VDST {} {}",
                vgprs.dwords(),
                self.destination_access(halves, extension),
                half(vgprs, 3)
            ),
        });
        if self.signature.carry_out {
            items.push("lane_mask SDST written".into());
        }
        for (index, &source) in self.signature.sources.iter().enumerate() {
            let slot = match source {
                _ if index == 0 && extension != Extension::None => {
                    format!("vgpr({}) VSRC0", source.dwords())
                }
                _ if extension != Extension::None && self.row.has(&format!("dpp-vgpr{index}")) => {
                    format!("vector_source(1) SRC{index}")
                }
                Type::Number(name) if source.dwords() == 4 => {
                    format!("source({}) SRC{index} in_pairs", name.trim_start_matches("v2"))
                }
                Type::Number(name) => format!("source({name}) SRC{index}"),
                Type::Mask => format!("lane_mask SRC{index}"),
                _ if self.row.has("vgpr-mods") => {
                    format!("vector_source({}) SRC{index} or_status", source.dwords())
                }
                _ => format!("vector_source({}) SRC{index}", source.dwords()),
            };
            let mut slot = format!("{slot} {} {}", half(source, index), self.pair_option(source));
            if source.is_half()
                && self.generation >= Gfx9
                && (halves == Halves::Real || self.row.has("opsel") || self.format == "VOP3P")
            {
                slot += &format!(" high_if=OPSEL[{index}]");
            }
            if self.format == "VOP3P" && source.is_half() {
                slot +=
                    [" f32_unless=OPSEL_HI[0]", " f32_unless=OPSEL_HI[1]", " f32_unless=OPSEL_HI2"]
                        [index];
            }
            Self::push_source(
                &mut items,
                slot,
                self.long_mods(source, halves),
                &format!("NEG[{index}]"),
                &format!("ABS[{index}]"),
            );
        }
        items.extend(self.selectors(halves, extension));
        let is_float = self.signature.all().any(Type::is_float);
        if self.row.has("clamp") || is_float && !self.row.has("no-clamp") {
            items.push(self.clamp());
            if is_float && self.signature.carry_out && self.generation < Gfx8 {
                items.push("dropped(\"clamp\")".into());
            }
        }
        if self.row.has("omod")
            || self.signature.destination.is_float()
                && self.format != "VOP3P"
                && !self.row.has("no-omod")
        {
            items.push(self.omod());
        }
        if extension != Extension::None {
            items.push(self.controls(extension));
            items.push("ignore SRC0_NEG SRC0_ABS SRC1_NEG SRC1_ABS".into());
            // With DPP, LLVM fills the unused sources of v_cmpx_* alone.
            if self.has_destination_operand() {
                items.push("ignore SRC1 SRC2".into());
            }
        }
        items.join("; ")
    }

    /// Packed instructions list their signs after the operands, in their own shape.
    fn long_mods(&self, source: Type, halves: Halves) -> Mods {
        if self.format == "VOP3P" && !self.row.has("float-mods") {
            Mods::Forbidden
        } else {
            self.mods(source, halves)
        }
    }

    /// `op_sel`, or what the row has in its place.
    fn selectors(&self, halves: Halves, extension: Extension) -> Option<String> {
        if let Some(shape) = self.selectors {
            // Where a shape leaves selector bits unused, only the form without DPP insists on zero.
            return Some(format!(
                "{shape}; {}",
                if extension == Extension::None { "" } else { "dpp_selectors" }
            ));
        }
        if halves != Halves::Real && !self.row.has("opsel") {
            return Some("ignore OPSEL".into());
        }
        if self.row.has("quiet-opsel") {
            return None;
        }
        let mut bits: Vec<String> =
            (0..self.signature.sources.len()).map(|index| format!("OPSEL[{index}]")).collect();
        if self.row.has("accumulates") {
            bits.push("-".into());
        }
        match self.signature.destination {
            Type::Exec => {}
            Type::Mask => bits.extend((extension == Extension::None).then(|| "-".into())),
            _ => bits.push("OPSEL[3]".into()),
        }
        Some(self.op_sel(&bits.join(" then=")))
    }
}
