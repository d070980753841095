//! A format's opcode space, and what is at each number.

use alloc::string::String;
use alloc::vec::Vec;

use super::{Opcode, decoded_ones, targets_of};
use crate::isa::Words;
use crate::tables::Format;
use crate::{Instruction, Target};

/// The opcode space of one format on one target. Each half of a dual format has its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OpcodeMap {
    pub(super) target: Target,
    pub(super) format: &'static Format,
    /// The format whose fixed bits start the instruction: `format`, unless that is a second half.
    pub(super) leader: &'static Format,
}

/// What is at one number of an [`OpcodeMap`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Slot {
    /// No CPU of the generation has anything here.
    Hole,
    /// One instruction, or several that other bits tell apart.
    Used(Vec<Opcode>),
    /// This CPU has an instruction here with the attributes of the opcode's [target](Opcode::target).
    NeedsAttribute(Opcode),
    /// Another CPU of the generation has an instruction here.
    NeedsCpu(Opcode),
    /// LLVM has nothing here, but a document does.
    Documented {
        /// The document's name for the instruction.
        mnemonic: &'static str,
        /// The document, as in "AMD's Vega manual".
        source: &'static str,
    },
    /// The number spells the fixed bits of another format.
    OtherFormat(OpcodeMap),
}

impl Target {
    /// Its formats.
    pub fn opcode_maps(self) -> Vec<OpcodeMap> {
        let mut maps = Vec::new();
        for format in Format::all(self.generation()) {
            OpcodeMap::halves(self, format).for_each(|map| maps.push(map));
        }
        maps
    }
}

impl Instruction {
    /// The format and the number in its opcode field, even if that is a hole. A dual instruction has two.
    pub fn places_in_maps(&self) -> Vec<(OpcodeMap, u32)> {
        let Some(leader) =
            self.formats().next().filter(|each| each.has_opcode_within(self.available))
        else {
            return Vec::new();
        };
        let maps = OpcodeMap::halves(self.code.target, leader);
        maps.map(|map| (map, self.code.words.get_split(map.format.opcode))).collect()
    }
}

impl OpcodeMap {
    pub(super) fn halves(target: Target, leader: &'static Format) -> impl Iterator<Item = Self> {
        let formats = [Some(leader), leader.second_half()].into_iter().flatten();
        formats.map(move |format| OpcodeMap { target, format, leader })
    }

    /// AMD's name for the format, with `-X` or `-Y` for half of a dual one. No two on a target are the same.
    pub fn name(self) -> String {
        let half = match self.leader.second_half() {
            None => "",
            Some(second) if second == self.format => "-Y",
            Some(_) => "-X",
        };
        String::from(self.format.layout().name.as_str()) + half
    }

    /// How many numbers the opcode field can hold. One where there is no such field.
    pub fn size(self) -> u32 {
        1 << (self.format.opcode.high.width + self.format.opcode.low.width)
    }

    /// In bytes, without a literal or an extension.
    pub fn instruction_size(self) -> usize {
        self.leader.layout().size.into()
    }

    /// What is at a number.
    pub fn slot(self, number: u32) -> Slot {
        let target = self.target;
        let opcodes =
            self.format.entries(number).iter().map(|entry| Opcode { map: self, number, entry });
        let used: Vec<Opcode> =
            opcodes.clone().filter(|opcode| target.has_entry(opcode.entry)).collect();
        if !used.is_empty() {
            return Slot::Used(decoded_ones(used));
        }
        if let Some(documented) = self.format.documented(number, target.features()) {
            let (mnemonic, source) = (documented.mnemonic.as_str(), documented.source.as_str());
            return Slot::Documented { mnemonic, source };
        }
        let on = |other: Target| {
            opcodes
                .clone()
                .find_map(|opcode| Some(opcode.moved_to(other.in_mode_for(opcode.entry)?)))
        };
        match on(target).or_else(|| on(Target::new(target.cpu()))) {
            Some(opcode) => Slot::NeedsAttribute(opcode),
            None => match targets_of(target.generation()).find_map(on) {
                Some(opcode) => Slot::NeedsCpu(opcode),
                None => self.format_at(number).map_or(Slot::Hole, Slot::OtherFormat),
            },
        }
    }

    /// The format that every word with this opcode belongs to, if that is another.
    fn format_at(self, number: u32) -> Option<OpcodeMap> {
        let own = self.leader.pattern();
        let mut words = Words::of_head(own.value);
        words.set_split(self.format.opcode, number);
        let settled = own.mask | Words::mask(self.format.opcode.runs()).head();
        let format = Format::matching(self.target.generation(), words.head())
            .find(|format| format.fixed_bits() & !settled == 0)?;
        (format != self.leader && number < self.size()).then_some(OpcodeMap {
            format,
            leader: format,
            ..self
        })
    }
}
