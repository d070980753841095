//! Where operands write down what their bits mean.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::{HighVgprs, Place};
use crate::isa::{Bits, Code, SplitBits};
use crate::model::NumberType;

#[derive(Default)]
pub(crate) struct Notebook {
    pub address: u64,
    pub high_vgprs: HighVgprs,
    /// A clause for each VGPR that is not the one in the text.
    pub raised: Vec<String>,
    pub places: Vec<Place>,
    pub remarks: Vec<Remark>,
    /// The bits that hold anything but an unsigned number.
    pub numbers: Vec<(Bits, NumberType)>,
    /// Sentences, each with the bits that it is about.
    pub notes: Vec<(Bits, String)>,
    /// Why LLVM would not assemble the text.
    pub objections: Vec<String>,
    /// The bits that the first objection is about.
    pub blamed: Option<Bits>,
    pub hardware_bits: Option<HardwareBits>,
}

/// Those of a hardware register that an instruction reads or sets.
#[derive(Clone, Copy)]
pub(crate) struct HardwareBits {
    pub register: &'static str,
    pub first: u8,
    pub last: u8,
    pub is_written: bool,
}

/// What some bits mean.
#[derive(PartialEq, Eq)]
pub(crate) struct Remark {
    pub kind: RemarkKind,
    /// The name of the sub-field, where these bits are less than a field.
    pub label: &'static str,
    pub bits: SplitBits,
    pub meaning: String,
    /// Whether the field's own meaning should repeat it.
    pub is_notable: bool,
    pub adds: Option<Addition>,
}

/// What a field's value puts after the instruction's own dwords.
#[derive(PartialEq, Eq)]
pub(crate) enum Addition {
    /// Such as `a DPP16 dword`.
    Dwords(String),
    Literal,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum RemarkKind {
    /// On a field, or on a sub-field if the bits are less than a field.
    Plain,
    /// On a sub-field, even if the bits are all of a field.
    Part,
    /// Takes the place of the field's meaning, and leaves open which of its bits are in use.
    Summary,
}

impl Notebook {
    pub fn name_of(&self, bits: Bits) -> &'static str {
        Place::of(&self.places, bits).map_or("", |place| place.name)
    }

    fn remark(
        &mut self,
        kind: RemarkKind,
        label: &'static str,
        bits: SplitBits,
        meaning: String,
        is_notable: bool,
    ) {
        if bits.low.exists() {
            self.remarks.push(Remark { kind, label, bits, meaning, is_notable, adds: None });
        }
    }

    pub fn say(&mut self, bits: Bits, meaning: String) {
        self.say_as("", bits, meaning, true);
    }

    pub fn say_as(&mut self, label: &'static str, bits: Bits, meaning: String, is_notable: bool) {
        self.remark(RemarkKind::Plain, label, SplitBits::whole(bits), meaning, is_notable);
    }

    pub fn say_literal(&mut self, code: &Code, reading: String, number_type: NumberType) {
        let [low, high] = code.literal_bits();
        if high.exists() {
            self.say(low, format!("the low dword: {reading}"));
            self.say(high, format!("the high dword: {reading}"));
        } else {
            self.say(low, reading);
            self.numbers.push((low, number_type));
        }
    }

    pub fn say_signed(&mut self, bits: Bits) {
        self.numbers.push((bits, NumberType::Signed));
    }

    pub fn part(&mut self, name: &'static str, bits: Bits, meaning: String, is_notable: bool) {
        self.split_part(name, SplitBits::whole(bits), meaning, is_notable);
    }

    pub fn split_part(
        &mut self,
        name: &'static str,
        bits: SplitBits,
        meaning: String,
        is_notable: bool,
    ) {
        self.remark(RemarkKind::Part, name, bits, meaning, is_notable);
    }

    /// Says that the bits that were last spoken of make the instruction longer.
    pub fn lengthens(&mut self, addition: Addition) {
        if let Some(remark) = self.remarks.last_mut() {
            remark.adds = Some(addition);
        }
    }

    /// Adds to what has been said of the whole of `bits`.
    pub fn add_clause(&mut self, bits: Bits, clause: &str) {
        for remark in self.remarks.iter_mut().filter(|remark| remark.bits.low == bits) {
            remark.meaning.extend([", ", clause]);
        }
    }

    pub fn sum_up(&mut self, field: Bits, meaning: String) {
        self.remark(RemarkKind::Summary, "", SplitBits::whole(field), meaning, true);
    }

    pub fn note(&mut self, about: Bits, sentence: String) {
        self.notes.push((about, sentence));
    }
}
