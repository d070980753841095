//! Formats and their opcode maps.

use super::*;

/// A format of one generation, with its opcode map.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Format {
    pub(super) pattern: Pattern,
    /// A mask and a value that all the forms that add dwords to the format require of its first two.
    pub(super) extended: (u64, u64),
    pub(super) layout: u16,
    pub opcode: SplitBits,
    /// The same as a shift and a mask, if the first dword alone gives the format and one opcode.
    pub(super) simple_opcode: Option<(u8, u16)>,
    /// How many bytes it takes to choose among its forms.
    pub reach: u8,
    pub(super) opcodes: Slice,
    pub(super) extensions: Slice,
    pub(super) documented: Slice,
    pub(super) second_half: Option<u16>,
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
