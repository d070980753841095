//! VOP1, VOP2 and VOPC: the one-dword forms, alone or with a DPP or SDWA dword.

use super::signature::Type;
use super::{Composer, Extension, Halves, Mods};
use crate::generation::Generation::{Gfx8, Gfx9};

impl Composer<'_> {
    pub(super) fn short_form(&self, halves: Halves, extension: Extension) -> String {
        let mut items = self.preamble(halves, extension, self.short_suffix(extension));
        match self.signature.destination {
            _ if !self.has_destination_operand() => {}
            Type::Mask | Type::Exec if extension == Extension::Sdwa => {
                items.push("sdwa_compare_destination".into())
            }
            Type::Mask | Type::Exec => items.push("vcc written".into()),
            destination => {
                let (dwords, access) =
                    (destination.dwords(), self.destination_access(halves, extension));
                items.push(format!(
                    "vgpr({dwords}) VDST {access} {}",
                    half_option(destination, halves)
                ));
            }
        }
        if self.signature.carry_out {
            items.push("vcc written".into());
        }
        let mut index = 0;
        for &source in &self.signature.sources {
            match (source, self.signature.destination) {
                (Type::Mask, _) => items.push("vcc".into()),
                (Type::Literal, Type::Number(name)) => {
                    items.push(format!("literal({name})"));
                    if self.signature.sources[1] == Type::Literal {
                        items.push("traits addend-in-src1".into());
                    }
                }
                _ => {
                    self.push_short_source(&mut items, index, source, halves, extension);
                    index += 1;
                }
            }
        }
        if self.signature.destination == Type::None {
            items.push("require VDST=0".into());
        }
        items.push(if extension == Extension::Sdwa {
            self.sdwa_controls(index)
        } else {
            self.controls(extension)
        });
        items.join("; ")
    }

    fn short_suffix(&self, extension: Extension) -> &'static str {
        match extension {
            Extension::None if self.has_long_form() => "_e32",
            Extension::Dpp16 | Extension::Dpp8 if self.format != "VOPC" => "_dpp",
            Extension::Sdwa if self.format != "VOPC" || self.generation > Gfx8 => "_sdwa",
            _ => "",
        }
    }

    fn push_short_source(
        &self,
        items: &mut Vec<String>,
        index: usize,
        source: Type,
        halves: Halves,
        extension: Extension,
    ) {
        let half = half_option(source, halves);
        let vgpr =
            format!("vgpr({}) VSRC{index} {half} {}", source.dwords(), self.pair_option(source));
        let (neg, abs) = (format!("SRC{index}_NEG"), format!("SRC{index}_ABS"));
        match (extension, source) {
            (Extension::None, Type::Number(name)) if index == 0 => {
                items.push(format!("source({name}) SRC0 {half} {}", self.pair_option(source)))
            }
            (Extension::None, Type::Vgprs(count)) if index == 0 => {
                items.push(format!("vector_source({count}) SRC0"))
            }
            // LLVM does not check the alignment of a register that comes after the literal.
            (Extension::None, _) if self.signature.sources[1] == Type::Literal => {
                items.push(format!("{vgpr} unaligned"))
            }
            (Extension::None | Extension::Dpp8, _) => items.push(vgpr),
            (Extension::Dpp16, _) => {
                Self::push_source(items, vgpr, self.mods(source, halves), &neg, &abs)
            }
            (Extension::Sdwa, _) => {
                // LLVM reads the mask of a class test as the type of the value under test.
                let typed_as =
                    if self.row.has("class") { self.signature.sources[0] } else { source };
                let name = if let Type::Number(name) = typed_as { name } else { "i32" };
                let slot = format!("sdwa_source({name}) VSRC{index} scalar=S{index}");
                match self.mods(source, halves) {
                    // Nor does it print the signs of packed sources.
                    Mods::Apply if name.starts_with("v2") => {
                        Self::push_source(items, slot, Mods::Kept, &neg, &abs)
                    }
                    Mods::Apply => Self::push_source(items, slot, Mods::Apply, &neg, &abs),
                    _ => items.push(format!("{slot} sext=SRC{index}_SEXT")),
                }
            }
        }
    }

    fn sdwa_controls(&self, sources: usize) -> String {
        let (clamp, omod) = (self.clamp(), self.omod());
        let mut items = vec![match self.signature.destination {
            Type::None => "sdwa; ignore DST_SEL DST_U S0".into(),
            _ if !self.has_destination_operand() => format!("sdwa_compare({clamp}); require SD=0"),
            Type::Mask | Type::Exec => format!("sdwa_compare({clamp})"),
            destination if self.row.has("source-only-sdwa") => {
                let term = if destination.dwords() == 2 { "source_pair" } else { "source_byte" };
                return format!("sdwa_source_only(sdwa_{term})");
            }
            destination if destination.is_float() && self.generation >= Gfx9 => {
                format!("sdwa; {clamp}; {omod}; sdwa_destination")
            }
            _ => format!("sdwa; {clamp}; sdwa_destination"),
        }];
        items.extend(["sdwa_select0", "sdwa_select1"].into_iter().take(sources).map(String::from));
        items.join("; ")
    }
}

/// In a short form the top bit of a register number chooses the half, which leaves 128 registers.
fn half_option(operand: Type, halves: Halves) -> &'static str {
    match halves {
        Halves::Real if operand.is_half() => "half_in_top_bit",
        Halves::Fake if operand.is_half() => "below_128",
        _ => "",
    }
}
