//! The instruction set as the build script compiles it from `isa/`: static arrays that refer to
//! each other by `u16` index.

mod refusals;

use core::ops::Range;

pub(crate) use refusals::{Documented, Extension};

use crate::bits::{Bits, SplitBits};
use crate::operand::vocabulary::*;
use crate::operand::{Case, Operand, Part, Term};
use crate::short::Short;
use crate::target::{Features, Generation};
use crate::traits::Traits;
use crate::{Cpu, FieldRole};

include!(concat!(env!("OUT_DIR"), "/tables.rs"));

/// The features that some row or form of a generation needs, on or off.
pub(crate) fn features_consulted(generation: Generation) -> Features {
    Features::from_bits(FEATURES_CONSULTED[generation as usize])
}

/// Masks and values, one of which the first dword of every branch matches.
pub(crate) fn branch_patterns(generation: Generation) -> &'static [(u32, u32)] {
    BRANCH_PATTERNS[generation as usize]
}

#[cfg(test)]
impl Operand {
    pub fn all() -> &'static [Operand] {
        &OPERANDS
    }
}

#[cfg(test)]
impl Entry {
    pub fn all() -> &'static [Entry] {
        &ENTRIES
    }
}

/// Some consecutive rows of an array.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Slice {
    start: u16,
    len: u16,
}

impl Slice {
    const fn new(start: u16, len: u16) -> Slice {
        Slice { start, len }
    }

    #[inline]
    fn range(self) -> Range<usize> {
        usize::from(self.start)..usize::from(self.start) + usize::from(self.len)
    }
}

/// The first of some rows that fits. That is nearly always the very first, which so pays for no loop.
#[inline]
fn find_likely_first<T>(
    mut indices: Range<usize>,
    row: impl Fn(usize) -> &'static T,
    fits: impl Fn(&T) -> bool,
) -> Option<&'static T> {
    #[cold]
    #[inline(never)]
    fn find<T>(
        indices: Range<usize>,
        row: impl Fn(usize) -> &'static T,
        fits: impl Fn(&T) -> bool,
    ) -> Option<&'static T> {
        indices.map(row).find(|row| fits(row))
    }
    let first = row(indices.next()?);
    if fits(first) { Some(first) } else { find(indices, row, fits) }
}

/// A string of the tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Name(Slice);

impl Name {
    pub fn as_str(self) -> &'static str {
        &NAMES[self.0.range()]
    }

    #[inline]
    pub fn as_bytes(self) -> &'static [u8] {
        &NAMES.as_bytes()[self.0.range()]
    }

    pub const fn short<const N: usize>(self) -> Short<N> {
        let from_start = NAMES.as_bytes().split_at(self.0.start as usize).1;
        Short::of_bytes(from_start.split_at(self.0.len as usize).0)
    }

    /// The name with whatever follows it up to `N` bytes, and its length, unless it is longer.
    #[inline]
    pub fn padded<const N: usize>(self) -> Option<(&'static [u8; N], usize)> {
        let (start, len) = (usize::from(self.0.start), usize::from(self.0.len));
        // The names end in enough spaces.
        let padded = NAMES.as_bytes().get(start..start + N)?.first_chunk()?;
        (len <= N).then_some((padded, len))
    }
}

/// Features that a target must have, and features that it must lack.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Needs {
    pub on: Features,
    pub off: Features,
}

impl Needs {
    const fn new(on: u64, off: u64) -> Needs {
        Needs { on: Features::from_bits(on), off: Features::from_bits(off) }
    }

    #[inline]
    pub fn are_met_by(&self, features: Features) -> bool {
        features.contains(self.on) && !features.intersects(self.off)
    }
}

/// Some of the first 128 bits, and values for them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pattern {
    pub mask: u128,
    pub value: u128,
}

impl Pattern {
    #[inline]
    pub fn mismatch(&self, head: u128) -> u128 {
        (head ^ self.value) & self.mask
    }
}

/// A format of one generation, with its opcode map.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Format {
    pattern: Pattern,
    /// A mask and a value that all the forms that add dwords to the format require of its first two.
    extended: (u64, u64),
    layout: u16,
    pub opcode: SplitBits,
    /// The same as a shift and a mask, if the first dword alone gives the format and one opcode.
    simple_opcode: Option<(u8, u16)>,
    /// How many bytes it takes to choose among its forms.
    pub reach: u8,
    opcodes: Slice,
    extensions: Slice,
    documented: Slice,
    second_half: Option<u16>,
}

impl Format {
    /// A generation's formats, without the second halves of dual instructions.
    pub fn all(generation: Generation) -> impl Iterator<Item = &'static Format> {
        let ids = &FORMAT_IDS[GENERATION_FORMATS[generation as usize].range()];
        ids.iter().map(|&id| &FORMATS[usize::from(id)])
    }

    /// The formats whose fixed bits `head` has, the most specific first.
    #[inline]
    pub fn matching(generation: Generation, head: u128) -> impl Iterator<Item = &'static Format> {
        Format::candidates(generation, head as u32)
            .filter(move |format| format.pattern.mismatch(head) == 0)
    }

    /// The first of those and its opcode, if the first dword is enough to tell.
    #[inline]
    pub fn simply_matching(generation: Generation, dword: u32) -> Option<(&'static Format, u32)> {
        let format = Format::candidates(generation, dword)
            .find(|format| format.pattern.mismatch(dword.into()) as u32 == 0)?;
        let (shift, mask) = format.simple_opcode?;
        Some((format, dword >> shift & u32::from(mask)))
    }

    #[inline]
    fn candidates(generation: Generation, dword: u32) -> impl Iterator<Item = &'static Format> {
        let ids = &DISPATCH[generation as usize][(dword >> 23) as usize];
        ids.iter().map_while(|&id| FORMATS.get(usize::from(id)))
    }

    #[inline]
    pub fn layout(&self) -> &'static Layout {
        &LAYOUTS[usize::from(self.layout)]
    }

    /// The bits that choose the format.
    #[inline]
    pub fn fixed_bits(&self) -> u128 {
        self.pattern.mask
    }

    /// Those bits, and their values.
    pub fn pattern(&self) -> &Pattern {
        &self.pattern
    }

    /// Whether the first two dwords leave room for a form that has more, such as DPP.
    #[inline]
    pub fn may_be_extended(&self, head: u128) -> bool {
        head as u64 & self.extended.0 == self.extended.1
    }

    /// No instruction has this opcode or a higher one.
    pub fn opcode_end(&self) -> u32 {
        self.opcodes.len.into()
    }

    /// The instructions that claim an opcode. Their features or required bits tell them apart.
    #[inline]
    pub fn entries(&self, opcode: u32) -> &'static [Entry] {
        OPCODES[self.opcodes.range()]
            .get(opcode as usize)
            .map_or(&[], |entries| &ENTRIES[entries.range()])
    }

    /// The first of those that a target with these features has.
    #[inline]
    pub fn first_entry(&self, opcode: u32, features: Features) -> Option<&'static Entry> {
        let index = self.opcodes.range().nth(opcode as usize)?;
        let ids = OPCODES[index].range();
        find_likely_first(ids, |id| &ENTRIES[id], move |entry| entry.exists_with(features))
    }

    /// The first of those whatever the target, and the [place](Form::at) of its first form
    /// that is not extended. Neither look-up waits for the other.
    #[inline]
    pub fn likely_entry(&self, opcode: u32) -> Option<(&'static Entry, usize)> {
        static LIKELY: [[u16; 2]; OPCODES.len()] = {
            let (mut likely, mut index) = ([[u16::MAX; 2]; OPCODES.len()], 0);
            while index < OPCODES.len() {
                let Slice { start, len } = OPCODES[index];
                if len > 0
                    && ENTRIES[start as usize].extended_forms < ENTRIES[start as usize].form_count
                {
                    let entry = &ENTRIES[start as usize];
                    likely[index] = [start, entry.first_form + entry.extended_forms as u16];
                }
                index += 1;
            }
            likely
        };
        let [entry, place] = *LIKELY.get(self.opcodes.range().nth(opcode as usize)?)?;
        Some((ENTRIES.get(usize::from(entry))?, place.into()))
    }

    /// The second operation of a dual instruction, which has its own opcode and fields.
    #[inline]
    pub fn second_half(&self) -> Option<&'static Format> {
        self.second_half.map(|id| &FORMATS[usize::from(id)])
    }
}

/// An instruction at one opcode of one format.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub mnemonic: Name,
    needs: u8,
    traits: u8,
    first_form: u16,
    form_count: u8,
    /// How many of the first forms add dwords to the format.
    extended_forms: u8,
    /// It is about one in 2^`rarity` instructions of real code.
    pub rarity: u8,
    about: u16,
}

/// What is known of an instruction across generations.
struct About {
    summary_start: u32,
    summary_len: u16,
    cpus: u8,
    /// The names and meanings that one row has over the generations stand side by side.
    place_in_row: u8,
}

/// The identity of an instruction across generations, formats and renames.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RowId(u16);

/// An exception to the rule that an instruction's older names assemble too.
pub(crate) struct Alias {
    word: &'static str,
    /// `None` where LLVM refuses the word.
    pub meaning: Option<&'static str>,
    /// One bit for each.
    generations: u16,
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

    pub fn summary(&self) -> &'static str {
        let about = &ABOUT[usize::from(self.about)];
        &SUMMARIES[about.summary_start as usize..][..usize::from(about.summary_len)]
    }

    /// The CPUs that have the instruction under this name.
    pub fn cpus(&self) -> impl Iterator<Item = Cpu> + use<> {
        let set = CPU_SETS[usize::from(ABOUT[usize::from(self.about)].cpus)];
        Cpu::all().enumerate().filter(move |(index, _)| set >> index & 1 == 1).map(|(_, cpu)| cpu)
    }

    #[inline]
    pub fn traits(&self) -> Traits {
        TRAIT_SETS[usize::from(self.traits)]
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

/// One way to encode an instruction. Instructions of one shape share their forms.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Form {
    required: u16,
    canonical: u16,
    filler: u16,
    layout: u16,
    pub suffix: Name,
    operands: Slice,
    /// How many come before the modifiers at the end, and the pattern of those all being 0.
    main_operands: u8,
    no_modifiers: u16,
    needs: u8,
    traits: u8,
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

    pub fn traits(&self) -> Traits {
        TRAIT_SETS[usize::from(self.traits)]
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
    pub fn operands(&self) -> impl Iterator<Item = &'static Operand> + use<> {
        self.operands_to_read(true)
    }

    /// The bits of the modifiers at the end. If none is set, those are valid and print nothing.
    #[inline]
    pub const fn modifier_bits(&self) -> u128 {
        PATTERNS[self.no_modifiers as usize].mask
    }

    /// One of the operands before those modifiers.
    pub const fn main_operand(&self, index: usize) -> Option<&'static Operand> {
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
    ) -> impl ExactSizeIterator<Item = &'static Operand> + use<> {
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
    fields: Slice,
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
    purpose: u8,
    /// Whether its value is part of what chooses the format.
    pub is_fixed: bool,
}

impl FieldLayout {
    /// The part that the field usually plays, and a line on what it is for.
    pub fn glossary(&self) -> (FieldRole, &'static str) {
        GLOSSARY[usize::from(self.purpose)]
    }
}
