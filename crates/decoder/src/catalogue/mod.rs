//! The instruction set itself: what a target has at each opcode, what became of an instruction in
//! other generations, and an example of it.
//!
//! ```
//! use gfxlens_decoder::Target;
//!
//! let (vega, _) = Target::parse("gfx900", "")?;
//! let (navi, _) = Target::parse("gfx1100", "")?;
//! let load = vega.opcodes_named("s_load_dword")[0];
//! assert_eq!(load.on(navi)[0].mnemonic(), "s_load_b32");
//!
//! let add = navi.opcodes_named("v_add_f32")[0];
//! assert_eq!(add.example().unwrap().text(), "v_add_f32_e32 v0, v1, v2");
//! # Ok::<(), gfxlens_decoder::UnknownCpu>(())
//! ```

mod example;
mod layout;
mod map;
mod registers;

use alloc::vec::Vec;

pub use crate::isa::Topic;
pub use crate::tables::RowId;
pub use layout::{FormatField, FormatLayout, OpcodeForm};
pub use map::{OpcodeMap, Slot};

use crate::isa::Quirks;
use crate::tables::{Entry, Form};
use crate::target::Generation;
use crate::{Cpu, Instruction, Target};

/// An instruction at one number of one format, on a target that has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opcode {
    map: OpcodeMap,
    number: u32,
    entry: &'static Entry,
}

/// What one generation has of an instruction.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct InGeneration {
    /// `gfx9`, `gfx90a`, `gfx10`
    pub generation: &'static str,
    /// One for each format that it has. Empty where the generation lacks it.
    pub opcodes: Vec<Opcode>,
    /// The CPUs that have it, in some wave size.
    pub cpus: Vec<Cpu>,
    /// Whether those are all the CPUs of the generation.
    pub on_every_cpu: bool,
}

impl Target {
    /// Every opcode that decodes on this target, by format and then by number.
    pub fn opcodes(self) -> Vec<Opcode> {
        decoded_ones(self.opcodes_where(&|entry| self.has_entry(entry)))
    }

    /// The opcodes of a mnemonic, which is spelled without a suffix such as `_e32`.
    pub fn opcodes_named(self, mnemonic: &str) -> Vec<Opcode> {
        self.opcodes_where(&|entry| {
            entry.mnemonic.as_bytes() == mnemonic.as_bytes() && self.has_entry(entry)
        })
    }

    /// Looks through the whole generation, whatever features this target has.
    fn opcodes_where(self, is_wanted: &dyn Fn(&Entry) -> bool) -> Vec<Opcode> {
        let mut opcodes = Vec::new();
        for map in self.opcode_maps() {
            for number in 0..map.format.opcode_end() {
                for entry in map.format.entries(number).iter().filter(|entry| is_wanted(entry)) {
                    opcodes.push(Opcode { map, number, entry });
                }
            }
        }
        opcodes
    }

    fn has_entry(self, entry: &Entry) -> bool {
        entry.needs().are_met_by(self.features())
            && entry.forms().any(|form| form.needs().are_met_by(self.features()))
    }

    /// This target, or else the same in another mode, if it has the entry.
    fn in_mode_for(self, entry: &Entry) -> Option<Target> {
        if self.has_entry(entry) {
            return Some(self);
        }
        let modes = self.cpu().attributes().filter(|attribute| attribute.is_mode());
        modes.map(|mode| self.toggled(mode)).find(|other| other.has_entry(entry))
    }
}

impl Instruction {
    /// Its opcode, or the two of a dual instruction. Empty when not valid.
    pub fn opcodes(&self) -> Vec<Opcode> {
        let mut opcodes = Vec::new();
        let Ok(operations) = &self.outcome else { return opcodes };
        let maps = OpcodeMap::halves(self.code.target, operations.first.format);
        for (map, operation) in maps.zip(operations.iter()) {
            let number = self.code.words.get_split(map.format.opcode);
            opcodes.push(Opcode { map, number, entry: operation.entry });
        }
        opcodes
    }
}

impl Opcode {
    /// Without a suffix such as `_e32`.
    pub fn mnemonic(self) -> &'static str {
        self.entry.mnemonic.as_str()
    }

    /// What it does, in a model-written line.
    pub fn summary(self) -> &'static str {
        self.entry.summary()
    }

    /// The kind of work that it does.
    pub fn topic(self) -> Topic {
        self.entry.topic()
    }

    /// What it shares with the same instruction in other formats and generations, whatever the name.
    pub fn row(self) -> RowId {
        self.entry.row()
    }

    /// It is about one in 2 to this power of the instructions in real code, by a model's estimate.
    pub fn rarity(self) -> u8 {
        self.entry.rarity
    }

    pub(crate) fn means_the_same_as(self, other: Opcode) -> bool {
        self.entry.means_the_same_as(other.entry)
    }

    /// Its format.
    pub fn map(self) -> OpcodeMap {
        self.map
    }

    /// What its opcode field holds. Zero in a format that has no such field.
    pub fn number(self) -> u32 {
        self.number
    }

    /// A target that has it.
    pub fn target(self) -> Target {
        self.map.target
    }

    /// The same instruction on `target`, under whatever name and in whatever formats it has there.
    /// An instruction that only shares the name does not count.
    pub fn on(self, target: Target) -> Vec<Opcode> {
        let row = self.entry.row();
        target.opcodes_where(&|entry| entry.row() == row && target.has_entry(entry))
    }

    /// The same instruction in every generation, oldest first.
    pub fn across_generations(self) -> Vec<InGeneration> {
        Generation::ALL.iter().map(|&generation| self.in_generation(generation)).collect()
    }

    fn in_generation(self, generation: Generation) -> InGeneration {
        let (row, mut opcodes, mut cpus) = (self.entry.row(), Vec::<Opcode>::new(), Vec::new());
        let (mut candidates, mut on_every_cpu) = (None, true);
        for target in targets_of(generation) {
            let candidates =
                candidates.get_or_insert_with(|| target.opcodes_where(&|entry| entry.row() == row));
            let mut has_any = false;
            for candidate in candidates.iter() {
                let Some(target) = target.in_mode_for(candidate.entry) else { continue };
                has_any = true;
                if !opcodes.iter().any(|known| known.is_like(*candidate)) {
                    opcodes.push(candidate.moved_to(target));
                }
            }
            cpus.extend(has_any.then_some(target.cpu()));
            on_every_cpu &= has_any;
        }
        InGeneration { generation: generation.name(), opcodes, cpus, on_every_cpu }
    }

    /// Entries that differ only in their forms read as one opcode.
    fn is_like(self, other: Opcode) -> bool {
        (self.map.format, self.number, self.entry.mnemonic)
            == (other.map.format, other.number, other.entry.mnemonic)
    }

    /// `target` is of the same generation.
    fn moved_to(self, target: Target) -> Opcode {
        Opcode { map: OpcodeMap { target, ..self.map }, ..self }
    }
}

/// A mnemonic as the text spells it, without the suffix that names its form, such as `_e32`.
pub fn without_suffix(word: &str) -> &str {
    let stems = Form::suffixes().filter_map(|suffix| word.strip_suffix(suffix));
    stems.filter(|stem| !stem.is_empty()).min_by_key(|stem| stem.len()).unwrap_or(word)
}

/// A shorthand that comes after the row that it shortens is for the assembler alone.
fn decoded_ones(mut opcodes: Vec<Opcode>) -> Vec<Opcode> {
    opcodes.dedup_by(|later, earlier| {
        later.entry.properties().has(Quirks::SHORTHAND)
            && (later.map, later.number) == (earlier.map, earlier.number)
    });
    opcodes
}

fn targets_of(generation: Generation) -> impl Iterator<Item = Target> {
    Cpu::all().filter(move |cpu| cpu.generation() == generation).map(Target::new)
}
