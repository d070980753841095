//! The ways to encode an instruction, and the named fields of each.

use super::*;

/// One way to encode an instruction. Instructions of one shape share their forms.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Form {
    pub(super) required: u16,
    pub(super) canonical: u16,
    pub(super) filler: u16,
    pub(super) layout: u16,
    pub suffix: Name,
    pub(super) operands: Slice,
    /// How many come before the modifiers at the end, and the pattern of those all being 0.
    pub(super) main_operands: u8,
    pub(super) no_modifiers: u16,
    pub(super) needs: u8,
    pub(super) properties: u16,
    /// In bytes, without the literal.
    pub size: u8,
    /// Whether an operand is the offset of a branch.
    pub branches: bool,
    /// Whether llvm-mc warns unless the unused destination field names EXEC.
    pub expects_exec: bool,
}

impl Form {
    pub const PLACES: usize = FORM_IDS.len();

    /// The forms of an entry have places that follow each other.
    #[inline]
    pub const fn at(place: usize) -> &'static Form {
        &FORMS[FORM_IDS[place] as usize]
    }

    /// Those of all forms, with repeats.
    pub fn suffixes() -> impl Iterator<Item = &'static str> {
        FORMS.iter().map(|form| form.suffix.as_str())
    }

    #[inline]
    pub fn properties(&self) -> &'static Properties {
        &PROPERTIES[usize::from(self.properties)]
    }

    /// The bits that must have a certain value.
    #[inline]
    pub const fn required(&self) -> &'static Pattern {
        &PATTERNS[self.required as usize]
    }

    /// The bits that the canonical encoding copies, and what it puts in the others.
    pub fn canonical(&self) -> &'static Pattern {
        &PATTERNS[usize::from(self.canonical)]
    }

    /// The bits of unused sources that LLVM sets and older compilers leave clear. Either is ordinary.
    pub fn filler(&self) -> u128 {
        PATTERNS[usize::from(self.filler)].mask
    }

    /// What ordinary code has in the bits that the canonical encoding does not copy, with the filler as in `head`.
    pub fn usual_bits(&self, head: u128) -> u128 {
        self.canonical().value & !self.filler() | head & self.filler()
    }

    #[inline]
    pub fn needs(&self) -> &'static Needs {
        &NEEDS[usize::from(self.needs)]
    }

    #[inline]
    pub fn exists_with(&self, features: Features) -> bool {
        self.needs == NO_NEEDS || self.needs().are_met_by(features)
    }

    pub fn layout(&self) -> &'static Layout {
        &LAYOUTS[usize::from(self.layout)]
    }

    /// In the order of the text.
    #[inline]
    pub fn operands(&self) -> impl Iterator<Item = &'static OperandSlot> + use<> {
        self.operands_to_read(true)
    }

    /// The bits of the modifiers at the end. If none is set, those are valid and print nothing.
    #[inline]
    pub const fn modifier_bits(&self) -> u128 {
        PATTERNS[self.no_modifiers as usize].mask
    }

    /// One of the operands before those modifiers.
    pub const fn main_operand(&self, index: usize) -> Option<&'static OperandSlot> {
        if index >= self.main_operands as usize {
            return None;
        }
        Some(&OPERANDS[OPERAND_IDS[self.operands.start as usize + index] as usize])
    }

    /// The operands, with or without those modifiers.
    #[inline]
    pub fn operands_to_read(
        &self,
        has_modifiers: bool,
    ) -> impl ExactSizeIterator<Item = &'static OperandSlot> + use<> {
        let len = if has_modifiers { self.operands.len } else { self.main_operands.into() };
        let ids = &OPERAND_IDS[Slice { len, ..self.operands }.range()];
        ids.iter().map(|&id| &OPERANDS[usize::from(id)])
    }
}

/// The named fields of a format, with any extension dwords. Bits in none of them are reserved.
#[derive(Debug)]
pub(crate) struct Layout {
    pub name: Name,
    pub size: u8,
    pub(super) fields: Slice,
}

impl Layout {
    pub fn fields(&self) -> &'static [FieldLayout] {
        &FIELDS[self.fields.range()]
    }
}

#[derive(Debug)]
pub(crate) struct FieldLayout {
    pub name: Name,
    pub bits: SplitBits,
    pub(super) purpose: u8,
    /// Whether its value is part of what chooses the format.
    pub is_fixed: bool,
}

impl FieldLayout {
    /// The part that the field usually plays, and a line on what it is for.
    pub fn glossary(&self) -> (FieldRole, &'static str) {
        GLOSSARY[usize::from(self.purpose)]
    }
}
