//! What the hardware makes of a row's modifiers and destination. None of it changes the text.

use super::signature::Type;
use super::{Composer, Extension, Halves};
use crate::generation::Generation::{Gfx10, Gfx11, Gfx1250};

/// Whether a trait gives a modifier another meaning, as `clamp:relu` does with the term `clamp_relu`.
pub(super) fn is_meaning(word: &str) -> bool {
    word.split_once(':')
        .is_some_and(|(modifier, _)| ["clamp", "omod", "op_sel"].contains(&modifier))
}

impl Composer<'_> {
    /// The term that the row names for a modifier.
    fn own_term(&self, modifier: &str) -> Option<String> {
        let mut meanings = self.row.traits.iter().filter_map(|word| word.split_once(':'));
        let (_, meaning) = meanings.find(|&(name, _)| name == modifier)?;
        Some(format!("{modifier}_{meaning}"))
    }

    pub(super) fn clamp(&self) -> String {
        let compares_floats =
            self.signature.sources.iter().any(|source| source.is_float()) && !self.row.has("class");
        let usual = match self.signature.destination {
            Type::Mask | Type::Exec if compares_floats => "clamp_signal",
            Type::Mask | Type::Exec => "clamp_none",
            destination if destination.is_float() => "clamp_float",
            _ if self.row.has("clamp") => "clamp_saturate",
            _ => "clamp_unknown",
        };
        format!("clamp_as({})", self.own_term("clamp").as_deref().unwrap_or(usual))
    }

    pub(super) fn omod(&self) -> String {
        let converts_integer = !self.signature.sources.iter().any(|source| source.is_float());
        if let Some(term) = self.own_term("omod") {
            format!("choice({term}) OMOD")
        } else if !self.signature.destination.is_float()
            || converts_integer && self.generation == Gfx1250
        {
            "choice(omod_none) OMOD".into()
        } else if self.generation <= Gfx11 {
            // MODE decides whether it applies.
            "omod; traits <mode".into()
        } else {
            "omod".into()
        }
    }

    /// As a rule, only the bits of 16-bit operands choose anything.
    pub(super) fn op_sel(&self, bits: &str) -> String {
        if let Some(term) = self.own_term("op_sel") {
            return format!("bit_list({term}) {bits}");
        }
        let operands =
            self.signature.sources.iter().zip(0..).chain([(&self.signature.destination, 3)]);
        let halves: u32 = operands.map(|(operand, bit)| u32::from(operand.is_half()) << bit).sum();
        format!("bit_list(op_sel) {bits} only({halves})")
    }

    /// The option of a source of two halves.
    pub(super) fn pair_option(&self, source: Type) -> &'static str {
        match source {
            Type::Number("v2f16" | "v2bf16") if self.row.has("repeats-constant") => {
                "repeats_constant"
            }
            Type::Number("v2f32") if self.generation >= Gfx1250 => "repeats_scalar",
            Type::Number("v2bf16") if self.row.has("negated-by-half") => "negated_by_half",
            _ => "",
        }
    }

    pub(super) fn destination_access(&self, halves: Halves, extension: Extension) -> &'static str {
        // Before gfx10 a 16-bit result clears the other half, unless op_sel could have put it there.
        let keeps_half =
            self.generation >= Gfx10 || self.row.has("opsel") || self.selectors.is_some();
        // SDWA has fields of its own for that, and real-true16 names just the half.
        let names_more = extension != Extension::Sdwa && halves != Halves::Real;
        let is_half = self.signature.destination.is_half() && !self.row.has("clears-half");
        if self.row.has("accumulates") {
            "updated"
        } else if self.row.has("merges") || is_half && keeps_half && names_more {
            "merged"
        } else {
            "written"
        }
    }
}
