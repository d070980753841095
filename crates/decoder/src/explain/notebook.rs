//! Where operands write down what their bits mean.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use super::places::Place;
use super::rules;
use crate::bits::{Bits, SplitBits};
use crate::code::Code;
use crate::flow::{RegisterFile, RegisterUse, Registers};
use crate::high_vgprs::HighVgprs;
use crate::operand::Kind;
use crate::traits::Traits;
use crate::{Context, Instruction};

pub(crate) struct Notebook {
    address: u64,
    pub high_vgprs: HighVgprs,
    /// A clause for each VGPR that is not the one in the text.
    pub raised: Vec<String>,
    pub(super) places: Vec<Place>,
    pub(super) remarks: Vec<Remark>,
    pub(super) uses: Vec<Use>,
    /// What the hardware does with the registers of `uses`, each with its field and with the name that the text gives it.
    pub registers: Vec<(Bits, String, RegisterUse)>,
    /// The implicit effects that depend on what the fields hold.
    pub(super) implied: Traits,
    /// Sentences, each with the bits that it is about.
    pub(super) notes: Vec<(Bits, String)>,
    /// Why LLVM would not assemble the text.
    pub(super) objections: Vec<String>,
    /// The bits that the first objection is about.
    pub(super) blamed: Option<Bits>,
    /// Which half of a dual instruction is speaking.
    half: usize,
}

/// What some bits mean.
#[derive(PartialEq, Eq)]
pub(super) struct Remark {
    pub kind: RemarkKind,
    /// The name of the sub-field, where these bits are less than a field.
    pub label: &'static str,
    pub bits: SplitBits,
    pub meaning: String,
    /// Whether the field's own meaning should repeat it.
    pub is_notable: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum RemarkKind {
    /// On a field, or on a sub-field if the bits are less than a field.
    Plain,
    /// On a sub-field, even if the bits are all of a field.
    Part,
    /// Takes the place of the field's meaning, and leaves open which of its bits are in use.
    Summary,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Access {
    Read,
    /// Read by a path of its own, so that it does not count as a scalar source.
    ReadOffBus,
    Written,
    Updated,
}

/// What an operand names, with the text and numbers of any registers.
#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Used {
    Vgprs(String, Range<u32>),
    Agprs(String, Range<u32>),
    Scalar(String),
    LdsDirect,
    Inline,
    Literal,
    /// The null register.
    Nothing,
}

pub(super) struct Use {
    pub field: &'static str,
    pub bits: Bits,
    pub half: usize,
    pub used: Used,
    pub access: Access,
}

impl Notebook {
    /// Of a word that does not decode, it keeps only what holds whatever the missing bytes are.
    pub(super) fn of(instruction: &Instruction, context: Context) -> Notebook {
        let mut notebook = Notebook::read(instruction, &instruction.code, context);
        if let Ok(operations) = &instruction.outcome {
            rules::apply(operations, &instruction.code, &mut notebook);
        } else {
            let mut other = instruction.code;
            other.words.0[usize::from(instruction.available)..].fill(0xff);
            let other = Notebook::read(instruction, &other, context);
            let is_present = |remark: &Remark| {
                remark.bits.runs().all(|run| run.end() <= 8 * instruction.available)
            };
            notebook.remarks.retain(|remark| is_present(remark) && other.remarks.contains(remark));
        }
        notebook
    }

    pub(super) fn read(instruction: &Instruction, code: &Code, context: Context) -> Notebook {
        let mut notebook = Notebook {
            address: context.address(),
            high_vgprs: HighVgprs::of(instruction, context),
            raised: Vec::new(),
            places: instruction.places(),
            remarks: Vec::new(),
            uses: Vec::new(),
            registers: Vec::new(),
            implied: Traits::default(),
            notes: Vec::new(),
            objections: Vec::new(),
            blamed: None,
            half: 0,
        };
        let operations = instruction.known_operations();
        // Where decoding failed it may not have settled the sizes.
        let mut code =
            Code { fixed_size: operations.first().map_or(0, |first| first.form.size), ..*code };
        let operands = operations.iter().flat_map(|operation| operation.form.operands());
        if !instruction.is_valid() {
            code.literal_size =
                operands.filter_map(|operand| operand.check(&code).ok()).max().unwrap_or(0);
        }
        for (half, operation) in operations.iter().enumerate() {
            notebook.half = half;
            for operand in operation.form.operands().filter(|operand| operand.check(&code).is_ok())
            {
                let first_remark = notebook.remarks.len();
                operand.describe(&code, &mut notebook);
                if !notebook.objections.is_empty() {
                    let bits = notebook.remarks.get(first_remark).map(|remark| remark.bits.low);
                    notebook.blamed.get_or_insert(bits.unwrap_or(Bits::NONE));
                }
            }
        }
        notebook
    }

    pub fn address(&self) -> u64 {
        self.address
    }

    fn place_of(&self, bits: Bits) -> Option<&Place> {
        self.places.iter().find(|place| place.bits.overlaps(bits))
    }

    pub fn name_of(&self, bits: Bits) -> &'static str {
        self.place_of(bits).map_or("", |place| place.name)
    }

    /// How far `bits` are above the lowest bit of their field.
    pub fn offset_in_field(&self, bits: Bits) -> u8 {
        self.place_of(bits).map_or(bits.low % 4, |place| bits.low - place.lowest_bit())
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
            self.remarks.push(Remark { kind, label, bits, meaning, is_notable });
        }
    }

    pub fn say(&mut self, bits: Bits, meaning: String) {
        self.say_as("", bits, meaning, true);
    }

    pub fn say_as(&mut self, label: &'static str, bits: Bits, meaning: String, is_notable: bool) {
        self.remark(RemarkKind::Plain, label, SplitBits::whole(bits), meaning, is_notable);
    }

    pub fn say_literal(&mut self, code: &Code, reading: String) {
        let [low, high] = code.literal_bits();
        if high.exists() {
            self.say(low, format!("the low dword: {reading}"));
            self.say(high, format!("the high dword: {reading}"));
        } else {
            self.say(low, reading);
        }
    }

    /// Objects to a 64-bit literal whose text LLVM's assembler would take for a shorter one.
    pub fn doubt_f64_literal(&mut self, literal: u64) {
        if (i32::MIN.into()..0).contains(&(literal as i64)) {
            self.object(format!(
                "it takes {literal:#x} for a 32-bit integer, and so for the high half of an f64"
            ));
        }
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

    /// Adds to what has been said of the whole of `bits`.
    pub fn add_clause(&mut self, bits: Bits, clause: &str) {
        for remark in self.remarks.iter_mut().filter(|remark| remark.bits.low == bits) {
            remark.meaning.extend([", ", clause]);
        }
    }

    pub fn sum_up(&mut self, field: Bits, meaning: String) {
        self.remark(RemarkKind::Summary, "", SplitBits::whole(field), meaning, true);
    }

    pub fn uses(&mut self, field: Bits, used: Used, access: Access) {
        self.uses.push(Use {
            field: self.name_of(field),
            bits: field,
            half: self.half,
            used,
            access,
        });
    }

    /// Adds effects that the instruction has only with these values in its fields.
    pub fn implies(&mut self, traits: Traits) {
        self.implied = self.implied.with(traits);
    }

    /// Part of what `field` names survives the write, which makes its old value an input.
    pub fn merges(&mut self, field: Bits) {
        for (.., usage) in self.registers.iter_mut().filter(|(own, ..)| *own == field) {
            usage.reads |= usage.writes;
        }
    }

    /// The same for every VGPR that an earlier slot writes.
    pub fn merges_vgprs(&mut self) {
        for (.., usage) in &mut self.registers {
            usage.reads |= usage.writes && usage.registers.file == RegisterFile::Vector;
        }
    }

    /// The hardware neither reads nor writes what `field` names.
    pub fn leaves_alone(&mut self, field: Bits) {
        for (.., usage) in self.registers.iter_mut().filter(|(own, ..)| *own == field) {
            (usage.reads, usage.writes) = (false, false);
        }
    }

    /// The hardware uses this many registers from the first that `field` names, whatever the text shows.
    pub fn resize(&mut self, field: Bits, dwords: u8) {
        let named = self.registers.iter_mut().filter(|(own, ..)| *own == field);
        for (.., usage) in named.filter(|(.., usage)| usage.registers.file.is_numbered()) {
            usage.registers.count = dwords;
        }
    }

    /// Of the tuple that `field` names, only the first `dwords` are written.
    pub fn writes_first(&mut self, field: Bits, dwords: u8) {
        let is_wider = |usage: &RegisterUse| usage.writes && usage.registers.count > dwords;
        let found =
            self.registers.iter_mut().find(|(own, _, usage)| *own == field && is_wider(usage));
        let Some((.., whole)) = found else { return };
        whole.writes = false;
        let registers = Registers { count: dwords, ..whole.registers };
        let part = RegisterUse { registers, reads: false, writes: true, span: None };
        // The text has no name for the part.
        self.registers.push((field, String::new(), part));
    }

    pub fn note(&mut self, about: Bits, sentence: String) {
        self.notes.push((about, sentence));
    }

    /// Gives a reason, as a clause, why LLVM would not assemble the text.
    pub fn object(&mut self, reason: String) {
        if !self.objections.contains(&reason) {
            self.objections.push(reason);
        }
    }
}
