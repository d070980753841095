//! The contents and symbols of a code object, from its sections or, if it has none, its segments.

use super::elf::{Header, damaged, parse};
use super::number;
use crate::Error;
use object::LittleEndian as Le;
use object::elf::{self, Sym64};
use object::read::StringTable;
use object::read::elf::{
    Dyn, FileHeader, GnuHashTable, ProgramHeader, SectionHeader, SectionTable, Sym,
};

/// Notes are few, so a file that has more is not searched to its end.
const MAX_NOTES: usize = 256;

pub(super) struct Image<'a> {
    pub areas: Vec<Area<'a>>,
    table: &'a [Sym64<Le>],
    names: StringTable<'a>,
    placer: Placer<'a>,
}

/// Gives the area and the offset there of an entry of the symbol table, which has this index.
type Placer<'a> = Box<dyn Fn(&[Area], usize, &Sym64<Le>) -> Option<(usize, u64)> + 'a>;

/// A section or a segment.
pub(super) struct Area<'a> {
    pub address: u64,
    pub bytes: &'a [u8],
    pub is_code: bool,
}

/// Where a symbol is in the image and in the table. Places compare in the order of the code.
///
/// [`MAX_FILE_BYTES`](crate::MAX_FILE_BYTES) bounds the numbers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    area: u32,
    offset: u32,
    index: u32,
}

impl Place {
    pub fn index(self) -> usize {
        self.index as usize
    }
}

pub(super) struct Symbol<'a> {
    pub place: Place,
    pub name: &'a [u8],
    pub entry: &'a Sym64<Le>,
}

impl Symbol<'_> {
    /// An index of [`Image::areas`].
    pub fn area(&self) -> usize {
        self.place.area as usize
    }

    /// Its place among that area's bytes.
    pub fn offset(&self) -> usize {
        self.place.offset as usize
    }
}

pub(super) struct Note<'a> {
    pub owner: &'a [u8],
    pub kind: u32,
    pub bytes: &'a [u8],
}

impl<'a> Image<'a> {
    pub fn read(file: &'a [u8]) -> Result<Image<'a>, Error> {
        let (header, sections) = parse(file)?;
        let mut image = Image {
            areas: Vec::new(),
            table: &[],
            names: StringTable::default(),
            placer: Box::new(|_, _, _| None),
        };
        if sections.is_empty() {
            image.add_segments(file, header)?;
        } else {
            image.add_sections(file, header, &sections)?;
        }
        // Areas that overlap could make a small file list without end.
        let code = image.areas.iter().filter(|area| area.is_code);
        if code.map(|area| area.bytes.len() as u64).sum::<u64>() > file.len() as u64 {
            return Err(damaged(file, "its code")(()));
        }
        Ok(image)
    }

    pub fn table_size(&self) -> usize {
        self.table.len()
    }

    /// The place of the entry with this index, if that is within an area.
    pub fn place(&self, index: usize) -> Option<Place> {
        let (area, offset) = (self.placer)(&self.areas, index, self.table.get(index)?)?;
        let is_inside = offset < self.areas.get(area)?.bytes.len() as u64;
        is_inside.then_some(Place { area: area as u32, offset: offset as u32, index: index as u32 })
    }

    /// The symbol of a place, unless it has no name of its own.
    pub fn symbol(&self, place: Place) -> Option<Symbol<'a>> {
        let entry = &self.table[place.index()];
        let name = entry.name(Le, self.names).ok().filter(|name| !name.is_empty())?;
        (entry.st_type() != elf::STT_SECTION).then_some(Symbol { place, name, entry })
    }

    /// In the order of the table.
    pub fn symbols(&self) -> impl Iterator<Item = Symbol<'a>> {
        (0..self.table.len()).filter_map(|index| self.symbol(self.place(index)?))
    }

    fn add_sections(
        &mut self,
        file: &'a [u8],
        header: &Header,
        sections: &SectionTable<'a, Header>,
    ) -> Result<(), Error> {
        for section in sections.iter() {
            self.areas.push(Area {
                address: section.sh_addr(Le),
                bytes: section.data(Le, file).map_err(damaged(file, "its sections"))?,
                is_code: section.sh_flags(Le).contains(elf::SHF_EXECINSTR),
            });
        }
        let table = |kind| sections.symbols(Le, file, kind).map_err(damaged(file, "its symbols"));
        let all = table(elf::SHT_SYMTAB)?;
        let table = if all.len() > 1 { all } else { table(elf::SHT_DYNSYM)? };
        let is_linked = header.e_type(Le) != elf::ET_REL;
        self.add_symbols(file, table.symbols(), table.strings(), move |areas, index, entry| {
            let area = table.symbol_section(Le, entry, object::SymbolIndex(index)).ok()??.0;
            let start = if is_linked { areas.get(area)?.address } else { 0 };
            Some((area, entry.st_value(Le).checked_sub(start)?))
        })
    }

    fn add_segments(&mut self, file: &'a [u8], header: &Header) -> Result<(), Error> {
        /// A loader maps a handful, and each symbol is looked for in all.
        const MAX_SEGMENTS: usize = 64;
        let segments = header.program_headers(Le, file).map_err(damaged(file, "its segments"))?;
        for segment in segments.iter().filter(|s| s.p_type(Le) == elf::PT_LOAD).take(MAX_SEGMENTS) {
            self.areas.push(Area {
                address: segment.p_vaddr(Le),
                bytes: segment.data(Le, file).map_err(damaged(file, "its segments"))?,
                is_code: segment.p_flags(Le).contains(elf::PF_X),
            });
        }
        let dynamic = segments.iter().find_map(|segment| segment.dynamic(Le, file).ok()?);
        let table = |tag| {
            let entry = dynamic?.iter().find(|entry| entry.d_tag(Le) == tag)?;
            let (area, offset) = locate(&self.areas, entry.d_val(Le))?;
            self.areas[area].bytes.get(offset as usize..)
        };
        let symbols = || {
            // Only the hash tables tell how many symbols there are.
            let count = match table(elf::DT_HASH) {
                Some(hash) => number(hash, 4, 4)? as u32,
                None => GnuHashTable::<Header>::parse(Le, table(elf::DT_GNU_HASH)?)
                    .ok()?
                    .symbol_table_length(Le)?,
            };
            let entries = object::pod::slice_from_bytes(table(elf::DT_SYMTAB)?, count as usize);
            let names = table(elf::DT_STRTAB)?;
            Some((entries.ok()?.0, StringTable::new(names)))
        };
        let Some((entries, names)) = symbols() else { return Ok(()) };
        self.add_symbols(file, entries, names, |areas, _, entry| {
            locate(areas, entry.st_value(Le)).filter(|_| !entry.is_undefined(Le))
        })
    }

    fn add_symbols(
        &mut self,
        file: &[u8],
        entries: &'a [Sym64<Le>],
        names: StringTable<'a>,
        placer: impl Fn(&[Area], usize, &Sym64<Le>) -> Option<(usize, u64)> + 'a,
    ) -> Result<(), Error> {
        // Names may share their ends, but not so much that copies of them fill the memory.
        let mut room = file.len().saturating_mul(4);
        for (index, entry) in entries.iter().enumerate() {
            if placer(&self.areas, index, entry).is_none() {
                continue;
            }
            let name = entry.name(Le, names).map_err(damaged(file, "its symbols' names"))?;
            room = room
                .checked_sub(name.len())
                .ok_or(())
                .map_err(damaged(file, "its symbols' names"))?;
        }
        (self.table, self.names, self.placer) = (entries, names, Box::new(placer));
        Ok(())
    }
}

fn locate(areas: &[Area], address: u64) -> Option<(usize, u64)> {
    areas.iter().enumerate().find_map(|(index, area)| {
        let offset = address.checked_sub(area.address)?;
        (offset < area.bytes.len() as u64).then_some((index, offset))
    })
}

/// Its notes, as far as they can be read.
pub(super) fn notes(file: &[u8]) -> Vec<Note<'_>> {
    let Ok((header, sections)) = parse(file) else { return Vec::new() };
    let segments = header.program_headers(Le, file).ok().filter(|_| sections.is_empty());
    let in_sections = sections.iter().filter_map(|section| section.notes(Le, file).ok()?);
    let in_segments = segments.into_iter().flatten().filter_map(|s| s.notes(Le, file).ok()?);
    let notes = in_sections.chain(in_segments).flat_map(|notes| notes.map_while(Result::ok));
    let notes = notes.map(|n| Note { owner: n.name(), kind: n.n_type(Le).0, bytes: n.desc() });
    notes.take(MAX_NOTES).collect()
}
