//! The limits that span several operands. LLVM's disassembler ignores them, and its assembler does not.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use super::effects::implicit_name;
use super::notebook::{Access, Notebook, Use, Used};
use super::wording::list;
use crate::bits::Bits;
use crate::code::Code;
use crate::decode::Operations;
use crate::operand::Operand;
use crate::target::Features;
use crate::target::Generation::{Gfx9, Gfx10, Gfx11, Gfx12};
use crate::traits::Traits;

/// The field to change, and why.
type Objection = (Bits, String);

/// An instruction as the rules see it.
struct Subject<'a> {
    code: &'a Code,
    format: &'static str,
    operations: &'a Operations,
    traits: Traits,
    uses: &'a [Use],
    has_field: &'a dyn Fn(&str) -> bool,
}

pub(super) fn apply(operations: &Operations, code: &Code, notebook: &mut Notebook) {
    let subject = Subject {
        code,
        format: operations.first.format.layout().name.as_str(),
        operations,
        traits: operations.traits(),
        uses: &notebook.uses,
        has_field: &|name| notebook.places.iter().any(|place| place.name == name),
    };
    let rules = [
        Subject::scalar_sources,
        Subject::literal,
        Subject::lds_direct,
        Subject::dpp_sources,
        Subject::dual_banks,
        Subject::accumulators,
        Subject::matrix_overlap,
    ];
    let objections: Vec<Objection> = rules.iter().filter_map(|rule| rule(&subject)).collect();
    for (bits, reason) in objections {
        notebook.blamed.get_or_insert(bits);
        notebook.object(reason);
    }
}

impl Subject<'_> {
    fn is_vector_alu(&self) -> bool {
        self.format.starts_with("VOP") || self.format == "MAI"
    }

    fn is_dpp(&self) -> bool {
        (self.has_field)("DPP_CTRL") || (self.has_field)("LANE_SEL0")
    }

    fn sources(&self) -> impl Iterator<Item = &Use> {
        self.uses.iter().filter(|each| each.access != Access::Written)
    }

    /// Blames the last source of this sort that has a field.
    fn blame(&self, is_at_fault: impl Fn(&Use) -> bool, reason: impl Into<String>) -> Objection {
        let last = self.sources().filter(|each| each.bits.exists() && is_at_fault(each)).last();
        (last.map_or(Bits::NONE, |each| each.bits), reason.into())
    }

    /// The vector registers in a field, which is named without its `V` and without the `X` or `Y` of a dual half.
    fn registers(&self, half: usize, field: &str) -> Option<(&Range<u32>, Access)> {
        let mut named = self
            .uses
            .iter()
            .filter(|each| each.half == half && each.field.replace(['V', 'X', 'Y'], "") == field);
        named.find_map(|each| match &each.used {
            Used::Vgprs(_, range) | Used::Agprs(_, range) => Some((range, each.access)),
            _ => None,
        })
    }

    /// The VGPRs that half of a dual instruction reads through each of the three ports.
    fn ports(&self, half: usize) -> [Option<&Range<u32>>; 3] {
        let named = |field: &str| self.registers(half, field).map(|(range, _)| range);
        let accumulator =
            self.registers(half, "DST").filter(|&(_, access)| access == Access::Updated);
        if self
            .operations
            .iter()
            .nth(half)
            .is_some_and(|half| half.form.traits().has(Traits::ADDEND_IN_SRC1))
        {
            [named("SRC0"), None, named("SRC1")]
        } else {
            [named("SRC0"), named("SRC1"), named("SRC2").or(accumulator.map(|(range, _)| range))]
        }
    }

    /// Scalar registers and the literal reach the vector ALU by one narrow bus.
    fn scalar_sources(&self) -> Option<Objection> {
        let generation = self.code.generation();
        let limit = if generation < Gfx10 || self.traits.has(Traits::ONE_SCALAR) { 1 } else { 2 };
        let implicit = [(Traits::READS_VCC, "vcc"), (Traits::READS_M0, "m0")]
            .into_iter()
            .filter(|&(reads, _)| self.traits.has(reads));
        let named =
            self.sources().filter(|each| each.access != Access::ReadOffBus).filter_map(|each| {
                match &each.used {
                    Used::Scalar(name) => Some(name.as_str()),
                    Used::Literal => Some("a literal"),
                    _ => None,
                }
            });
        let mut values: Vec<String> = Vec::new();
        // In a dual instruction LLVM does not see that a vcc_lo in the text is the same value.
        let implicit = implicit.map(|(_, name)| match self.operations.second {
            Some(_) => "the implicit vcc",
            None => implicit_name(name, self.code.target),
        });
        for name in named.chain(implicit) {
            if !values.iter().any(|known| known == name || known == "vcc" && name == "vcc_lo") {
                values.push(name.into());
            }
        }
        (self.is_vector_alu() && values.len() > limit).then(|| {
            let reason = format!(
                "it reads {}, but the constant bus carries only {}",
                list(&values),
                ["one scalar value", "two scalar values"][limit - 1]
            );
            self.blame(|each| matches!(each.used, Used::Scalar(_) | Used::Literal), reason)
        })
    }

    fn literal(&self) -> Option<Objection> {
        let reason = match self.code.literal_size {
            4.. if !self.code.may_have_literal() => "this form takes no literal on this target",
            8 if self.code.fixed_size > 4 => "only a form of one dword takes a 64-bit literal",
            _ => return None,
        };
        self.is_vector_alu().then(|| self.blame(|each| each.used == Used::Literal, reason))
    }

    fn lds_direct(&self) -> Option<Objection> {
        let mut readers = self.uses.iter().filter(|each| each.used == Used::LdsDirect).peekable();
        let bits = readers.peek()?.bits;
        let is_gone = self.code.generation() > Gfx9 && self.code.generation() != Gfx10;
        if is_gone && !self.format.starts_with("VOPD") {
            return Some((
                bits,
                format!("{} has no src_lds_direct", self.code.target.cpu().name()),
            ));
        }
        let is_allowed = self.is_vector_alu()
            && !self.traits.has(Traits::REVERSED)
            && readers.all(|each| matches!(each.field, "SRC0" | "SRCX0" | "SRCY0"));
        (!is_allowed).then(|| (bits, "only the first source of a vector ALU instruction can be src_lds_direct, and not with SDWA or reversed sources".into()))
    }

    fn dpp_sources(&self) -> Option<Objection> {
        let is_wide = self.registers(0, "SRC0").is_some_and(|(range, _)| range.len() > 1);
        if self.is_dpp() && is_wide && !self.code.target.features().contains(Features::DPP_64BIT) {
            return Some(self.blame(
                |each| each.field.ends_with("SRC0"),
                "this target has no DPP on 64-bit sources",
            ));
        }
        let takes_scalar = self.code.target.features().contains(Features::DPP_SCALAR_SOURCE)
            || self.code.generation() >= Gfx12;
        let second = self
            .sources()
            .find(|each| each.field == "SRC1")
            .filter(|_| self.is_dpp() && !takes_scalar)?;
        (!matches!(second.used, Used::Vgprs(..))).then(|| {
            (second.bits, "with DPP the second source must be a VGPR on this target".into())
        })
    }

    /// The halves of a dual instruction read their sources at once, and each bank of VGPRs has one port for each.
    fn dual_banks(&self) -> Option<Objection> {
        let (generation, is_wide) = (self.code.generation(), self.format == "VOPD3");
        let ((x, _), (y, _)) = self.registers(0, "DST").zip(self.registers(1, "DST"))?;
        if overlap(x, y) {
            let second =
                self.uses.iter().find(|each| each.half == 1 && each.access != Access::Read)?;
            return Some((second.bits, "both operations write the same register".into()));
        }
        // From gfx11.7 the second of two moves reads through the third port.
        let both_move = [0, 1].into_iter().all(|half| self.registers(half, "SRC1").is_none());
        let has_third_port =
            generation > Gfx11 || self.code.target.features().contains(Features::GFX11_7);
        if self.traits.has(Traits::ANY_BANKS) || both_move && has_third_port {
            return None;
        }
        let ports =
            self.ports(0).into_iter().zip(self.ports(1)).zip([4, 4, if is_wide { 4 } else { 2 }]);
        ports.into_iter().find_map(|((x, y), banks)| {
            let (xs, ys) = x.zip(y).filter(|(x, y)| x != y || generation <= Gfx11)?;
            let (x, y) = xs.clone().find_map(|x| Some((x, ys.clone().find(|y| x % banks == y % banks)?)))?;
            let reason = format!("the two operations read v{x} and v{y} through one port, which needs numbers that differ modulo {banks}");
            let is_second = |each: &Use| each.half == 1 && matches!(&each.used, Used::Vgprs(_, range) if range == ys);
            Some(self.blame(is_second, reason))
        })
    }

    /// The limits of the first CPU with AGPRs.
    fn accumulators(&self) -> Option<Objection> {
        let has_agprs = self.uses.iter().any(|each| matches!(each.used, Used::Agprs(..)));
        let mut uses = self.uses.iter().filter(|_| has_agprs && self.code.generation() == Gfx9);
        uses.find_map(|each| {
            let reason = match each.used {
                Used::Agprs(..) if !self.is_vector_alu() => {
                    "memory instructions reach AGPRs only from gfx90a"
                }
                Used::Inline if each.field == "SRC2" => {
                    "the addend can be a constant only from gfx90a"
                }
                Used::Scalar(_) if self.is_vector_alu() => {
                    "an SGPR can be moved to an AGPR only from gfx90a"
                }
                _ => return None,
            };
            Some((each.bits, reason.into()))
        })
    }

    fn matrix_overlap(&self) -> Option<Objection> {
        let ((result, _), (addend, _)) = self
            .registers(0, "DST")
            .zip(self.registers(0, "SRC2"))
            .filter(|_| (self.has_field)("CBSZ") && self.code.fixed_size == 8)?;
        // LLVM does not check those whose sources come in several formats.
        let has_formats =
            |operand: &Operand| matches!(operand, Operand::Value(value) if value.has_formats());
        let is_checked =
            addend.len() > 4 && !self.operations.first.form.operands().any(has_formats);
        let reason = "the addend must be the same registers as the result, or clear of them";
        (is_checked && result != addend && overlap(result, addend))
            .then(|| self.blame(|each| each.field == "SRC2", reason))
    }
}

fn overlap(a: &Range<u32>, b: &Range<u32>) -> bool {
    a.start < b.end && b.start < a.end
}
