//! Where a format has its fields, whatever they hold.

use alloc::vec::Vec;

use super::{Opcode, OpcodeMap};
use crate::isa::Words;
use crate::tables::{FieldLayout, Layout};

/// An arrangement of fields. Bits that are in none are reserved, or are the other half's of a dual format.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct FormatLayout {
    /// As an [explanation](crate::Explanation::format) has it.
    pub name: &'static str,
    /// In bytes, without a literal.
    pub size: u8,
    /// Lowest first.
    pub fields: Vec<FormatField>,
}

/// One of a [`FormatLayout`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct FormatField {
    /// AMD's name.
    pub name: &'static str,
    /// As a [`Field`](crate::Field::bits) has them.
    pub bits: Vec<(u8, u8)>,
    /// What it always holds, if it is part of what chooses the format.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub value: Option<u32>,
    /// What it is for, in a model-written line.
    pub purpose: &'static str,
}

/// One way in which an opcode is encoded, such as with a dword for DPP.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OpcodeForm {
    /// What follows the mnemonic, such as `_e32`.
    pub suffix: &'static str,
    /// Where it has its fields.
    pub layout: FormatLayout,
    /// The bits that choose its format, its opcode and itself.
    pub mask: u128,
    /// What those hold.
    pub value: u128,
}

impl OpcodeMap {
    /// That of the format itself, with no dword added.
    pub fn layout(self) -> FormatLayout {
        self.described(self.format.layout())
    }

    fn described(self, layout: &Layout) -> FormatLayout {
        let pattern = Words::of_head(self.leader.pattern().value);
        let field = |field: &FieldLayout| FormatField {
            name: field.name.as_str(),
            bits: field.bits.ranges(),
            value: field.is_fixed.then(|| pattern.get_split(field.bits)),
            purpose: field.glossary().1,
        };
        let mut fields: Vec<FormatField> = layout.fields().iter().map(field).collect();
        fields.sort_by_key(|field| field.bits.iter().map(|&(_, low)| low).min());
        FormatLayout { name: layout.name.as_str(), size: layout.size, fields }
    }
}

impl Opcode {
    /// In the order in which decoding tries them.
    pub fn forms(self) -> impl Iterator<Item = OpcodeForm> {
        let (pattern, field) = (self.map.leader.pattern(), self.map.format.opcode);
        let mut fixed = Words::of_head(pattern.value);
        fixed.set_split(field, self.number);
        let forms =
            self.entry.forms().filter(move |form| form.exists_with(self.target().features()));
        forms.map(move |form| OpcodeForm {
            suffix: form.suffix.as_str(),
            layout: self.map.described(form.layout()),
            mask: pattern.mask | Words::mask(field.runs()).head() | form.required().mask,
            value: fixed.head() | form.required().value,
        })
    }
}
