//! Instructions at their opcodes, and what is known of them across generations.

use super::*;

/// An instruction at one opcode of one format.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub mnemonic: Name,
    pub(super) needs: u8,
    pub(super) properties: u16,
    pub(super) first_form: u16,
    pub(super) form_count: u8,
    /// How many of the first forms add dwords to the format.
    pub(super) extended_forms: u8,
    /// It is about one in 2^`rarity` instructions of real code.
    pub rarity: u8,
    pub(super) about: u16,
}

/// What is known of an instruction across generations.
pub(super) struct About {
    pub(super) summary_start: u32,
    pub(super) summary_len: u16,
    pub(super) meaning: u16,
    pub(super) topic: Topic,
    pub(super) cpus: u8,
    /// The names and meanings that one row has over the generations stand side by side.
    pub(super) place_in_row: u8,
}

/// The identity of an instruction across generations, formats and renames.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RowId(u16);

/// An exception to the rule that an instruction's older names assemble too.
pub(crate) struct Alias {
    pub(super) word: &'static str,
    /// `None` where LLVM refuses the word.
    pub meaning: Option<&'static str>,
    /// One bit for each.
    pub(super) generations: u16,
}

impl Alias {
    pub fn of(word: &str, generation: Generation) -> Option<&'static Alias> {
        (ALIASES.iter())
            .find(|alias| alias.word == word && alias.generations >> generation as u8 & 1 == 1)
    }
}

impl Entry {
    /// Those of every generation and format that have this mnemonic.
    pub fn named(mnemonic: &str) -> impl Iterator<Item = &'static Entry> {
        ENTRIES.iter().filter(move |entry| entry.mnemonic.as_bytes() == mnemonic.as_bytes())
    }

    pub fn row(&self) -> RowId {
        RowId(self.about - u16::from(ABOUT[usize::from(self.about)].place_in_row))
    }

    /// Whether the two do the same, as the tables of summaries have it.
    pub fn means_the_same_as(&self, other: &Entry) -> bool {
        ABOUT[usize::from(self.about)].meaning == ABOUT[usize::from(other.about)].meaning
    }

    pub fn summary(&self) -> &'static str {
        let about = &ABOUT[usize::from(self.about)];
        &SUMMARIES[about.summary_start as usize..][..usize::from(about.summary_len)]
    }

    pub fn topic(&self) -> Topic {
        let properties = self.properties();
        match ABOUT[usize::from(self.about)].topic {
            // One line of the summaries often serves a load and its store.
            Topic::Load if !properties.reads.contains(State::MEMORY) => Topic::Store,
            topic => topic,
        }
    }

    /// The CPUs that have the instruction under this name.
    pub fn cpus(&self) -> impl Iterator<Item = Cpu> + use<> {
        let set = self.cpu_set();
        Cpu::all().filter(move |cpu| set >> cpu.index() & 1 == 1)
    }

    pub fn is_on(&self, cpu: Cpu) -> bool {
        self.cpu_set() >> cpu.index() & 1 == 1
    }

    fn cpu_set(&self) -> u128 {
        CPU_SETS[usize::from(ABOUT[usize::from(self.about)].cpus)].into()
    }

    #[inline]
    pub fn properties(&self) -> &'static Properties {
        &PROPERTIES[usize::from(self.properties)]
    }

    pub fn needs(&self) -> &'static Needs {
        &NEEDS[usize::from(self.needs)]
    }

    #[inline]
    pub fn exists_with(&self, features: Features) -> bool {
        self.needs == NO_NEEDS || self.needs().are_met_by(features)
    }

    /// The first that matches is the one.
    #[inline]
    pub fn forms(&self) -> impl Iterator<Item = &'static Form> + use<> {
        self.form_indices(0).map(Form::at)
    }

    /// The first of those that a target has and `head` matches. Some need not be tried unless the
    /// instruction [`Format::may_be_extended`].
    #[inline]
    pub fn first_form(
        &self,
        head: u128,
        may_be_extended: bool,
        features: Features,
    ) -> Option<&'static Form> {
        let indices = self.form_indices(if may_be_extended { 0 } else { self.extended_forms });
        find_likely_first(indices, Form::at, move |form| {
            form.required().mismatch(head) == 0 && form.exists_with(features)
        })
    }

    #[inline]
    pub fn has_extended_forms(&self) -> bool {
        self.extended_forms > 0
    }

    #[inline]
    fn form_indices(&self, skipped: u8) -> Range<usize> {
        let start = usize::from(self.first_form);
        start + usize::from(skipped)..start + usize::from(self.form_count)
    }
}
