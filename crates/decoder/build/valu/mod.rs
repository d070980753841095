//! Composes the forms of a vector ALU instruction from its signature, such as `f32(f32, i32)`.
//!
//! A row lists the instruction once. This module gives it `_e32`, `_e64`, DPP and SDWA forms, in
//! real and fake 16-bit modes, as lines of the same slots that shapes are made of.

mod long;
mod meanings;
mod short;
mod signature;

use crate::compile::Recipe;
use crate::generation::Generation::{self, Gfx8, Gfx10, Gfx11, Gfx942};
use crate::row::Row;
use crate::shape::Shapes;
use signature::{Signature, Type};

/// The words that may follow a signature, besides the name of a shape that lists its modifiers.
/// `docs/dev/tables.md` says what each one means.
const TRAITS: &[&str] = &[
    "dpp-vgpr1",
    "dpp-vgpr2",
    "accumulates",
    "class",
    "clamp",
    "dpp",
    "dpp64",
    "float-mods",
    "kept-mods",
    "no-clamp",
    "no-dpp",
    "no-e64",
    "no-fake16",
    "no-mods",
    "no-omod",
    "no-sdwa",
    "no-suffix",
    "source-only-sdwa",
    "no-true16",
    "omod",
    "opsel",
    "quiet-opsel",
    "quarter-rate",
    "vgpr-mods",
    "merges",
    "clears-half",
    "repeats-constant",
    "negated-by-half",
    "wins",
];

/// How 16-bit operands name their registers.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Halves {
    /// Whole registers, as before gfx11.
    Whole,
    /// `v1.h`, under real-true16.
    Real,
    /// `v1` for the low half, where the hardware has halves but the text does not.
    Fake,
}

/// The extra dword, if any, that takes over the first source.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Extension {
    None,
    Dpp16,
    Dpp8,
    Sdwa,
}

/// What the neg and abs bits do to a source.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mods {
    Apply,
    /// LLVM accepts them and prints nothing.
    Kept,
    Forbidden,
}

struct Composer<'a> {
    row: &'a Row<'a>,
    format: &'a str,
    generation: Generation,
    signature: Signature<'a>,
    /// The shape that stands in for the usual `op_sel`.
    selectors: Option<&'a str>,
}

pub fn compose(row: &Row, format: &str, generation: Generation, shapes: &Shapes) -> Vec<Recipe> {
    let selectors =
        row.traits.iter().copied().find(|name| !TRAITS.contains(name) && shapes.has(name));
    let is_known = |name: &str| {
        TRAITS.contains(&name) || meanings::is_meaning(name) || Some(name) == selectors
    };
    if let Some(name) = row.traits.iter().find(|name| !is_known(name)) {
        row.line.fail(format!("{name:?} is not a trait"));
    }
    let composer =
        Composer { row, format, generation, signature: Signature::parse(row), selectors };
    let mut recipes = Vec::new();
    if composer.has_short_form() {
        let lines = composer
            .variants(false)
            .map(|(halves, extension)| composer.short_form(halves, extension))
            .collect();
        recipes.push(Recipe { format: format.into(), opcode: row.opcode, lines });
    }
    if composer.has_long_form() {
        let lines = composer
            .variants(true)
            .map(|(halves, extension)| composer.long_form(halves, extension))
            .collect();
        recipes.push(Recipe {
            format: composer.long_format().into(),
            opcode: composer.long_opcode(),
            lines,
        });
    }
    recipes
}

impl Composer<'_> {
    fn has_short_form(&self) -> bool {
        matches!(self.format, "VOP1" | "VOP2" | "VOPC")
    }

    fn has_long_form(&self) -> bool {
        !self.row.has("no-e64") && !self.signature.sources.contains(&Type::Literal)
    }

    fn long_format(&self) -> &str {
        match self.format {
            "VOP3P" => "VOP3P",
            _ if self.signature.carry_out => "VOP3SD",
            _ => "VOP3",
        }
    }

    fn long_opcode(&self) -> u32 {
        self.row.opcode
            + match self.format {
                "VOP1" if (Gfx8..=Gfx942).contains(&self.generation) => 0x140,
                "VOP1" => 0x180,
                "VOP2" => 0x100,
                _ => 0,
            }
    }

    /// In the order that the decoder tries them: an extension's marker would be a bad source in the plain form.
    fn variants(&self, long: bool) -> impl Iterator<Item = (Halves, Extension)> {
        let halves: &[Halves] =
            match self.signature.has_halves() && self.generation >= Gfx11 && self.format != "VOP3P"
            {
                false => &[Halves::Whole],
                true if self.row.has("no-true16") => &[Halves::Fake],
                true if self.row.has("no-fake16") => &[Halves::Real],
                true => &[Halves::Real, Halves::Fake],
            };
        let extensions = [Extension::Dpp16, Extension::Dpp8, Extension::Sdwa, Extension::None];
        let extensions =
            extensions.into_iter().filter(move |&extension| self.allows(extension, long));
        extensions.flat_map(move |extension| halves.iter().map(move |&halves| (halves, extension)))
    }

    fn allows(&self, extension: Extension, long: bool) -> bool {
        let is_narrow =
            self.signature.all().all(|operand| operand.dwords() <= 1 && operand != Type::Literal);
        let by_default = is_narrow && self.format != "VOP3P" && !self.row.has("no-dpp");
        let since = if long || self.format == "VOPC" { Gfx11 } else { Gfx8 };
        let has_dpp = (by_default || self.row.has("dpp") || self.row.has("dpp64"))
            && self.generation >= since;
        match extension {
            Extension::None => true,
            Extension::Dpp16 => has_dpp,
            Extension::Dpp8 => has_dpp && self.generation >= Gfx10 && !self.row.has("dpp64"),
            Extension::Sdwa if self.row.has("source-only-sdwa") => !long,
            Extension::Sdwa => {
                !long
                    && is_narrow
                    && (Gfx8..=Gfx10).contains(&self.generation)
                    && !self.row.has("no-sdwa")
            }
        }
    }

    /// The items that every form starts with.
    fn preamble(&self, halves: Halves, extension: Extension, suffix: &str) -> Vec<String> {
        let mut items = Vec::new();
        // LLVM prints the suffix with the destination, so an instruction with no operands has none.
        if self.signature.destination != Type::None
            && !(self.row.has("no-suffix") && extension == Extension::None)
        {
            items.push(format!("suffix {suffix}"));
        }
        if self.signature.destination.is_half() {
            items.push("traits half-result".into());
        }
        if halves == Halves::Real {
            items.push("needs +real-true16".into());
        }
        if extension == Extension::Dpp16 && self.row.has("dpp64") {
            items.push("needs +dpp-64bit".into());
        }
        items
    }

    /// The shape that marks the extension in SRC0 and lists its controls.
    fn controls(&self, extension: Extension) -> String {
        let lanes = if self.is_compare() { "compare_masks" } else { "write_masks" };
        let is_wide = self.signature.all().any(|operand| operand.dwords() == 2);
        match extension {
            Extension::Dpp16 if is_wide || self.row.has("quarter-rate") => {
                format!("dpp16(double_rate, {lanes})")
            }
            Extension::Dpp16 => format!("dpp16(_, {lanes})"),
            Extension::Dpp8 => "dpp8".into(),
            Extension::None | Extension::Sdwa => String::new(),
        }
    }

    fn mods(&self, source: Type, halves: Halves) -> Mods {
        let has_any = self.signature.sources.iter().any(|source| source.is_float())
            || halves == Halves::Real
            || halves == Halves::Fake && self.row.has("opsel")
            || self.row.has("kept-mods");
        match source {
            Type::Number(_) if self.row.has("float-mods") => Mods::Apply,
            Type::Vgprs(_) if self.row.has("vgpr-mods") => Mods::Apply,
            _ if self.row.has("no-mods") || source == Type::Mask => Mods::Forbidden,
            _ if source.is_float() => Mods::Apply,
            // Only the class tests that have no destination operand accept bits on their mask.
            _ if self.row.has("class") && self.has_destination_operand() => Mods::Forbidden,
            _ if has_any => Mods::Kept,
            _ => Mods::Forbidden,
        }
    }

    /// From gfx10, `v_cmpx_*` writes EXEC alone.
    fn has_destination_operand(&self) -> bool {
        match self.signature.destination {
            Type::None => false,
            Type::Exec => self.generation < Gfx10,
            _ => true,
        }
    }

    fn is_compare(&self) -> bool {
        matches!(self.signature.destination, Type::Mask | Type::Exec)
    }

    /// Adds a source's slot, with its neg and abs bits as `mods` says.
    fn push_source(items: &mut Vec<String>, slot: String, mods: Mods, neg: &str, abs: &str) {
        match mods {
            Mods::Apply => items.push(format!("{slot} neg={neg} abs={abs}")),
            Mods::Kept => items.extend([slot, format!("keep {neg} {abs}")]),
            Mods::Forbidden => items.push(slot),
        }
    }
}
