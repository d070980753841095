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
    /// In order of area and offset.
    pub symbols: Vec<Symbol<'a>>,
    names: StringTable<'a>,
}

/// A section or a segment.
pub(super) struct Area<'a> {
    pub address: u64,
    pub bytes: &'a [u8],
    pub is_code: bool,
}

/// It is small, as there may be millions. [`MAX_FILE_BYTES`](crate::MAX_FILE_BYTES) bounds the numbers.
pub(super) struct Symbol<'a> {
    area: u32,
    offset: u32,
    pub entry: &'a Sym64<Le>,
}

impl Symbol<'_> {
    /// An index of [`Image::areas`].
    pub fn area(&self) -> usize {
        self.area as usize
    }

    /// Its place among that area's bytes.
    pub fn offset(&self) -> usize {
        self.offset as usize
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
        let mut image =
            Image { areas: Vec::new(), symbols: Vec::new(), names: StringTable::default() };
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
        // A stable sort would need as much memory again.
        let place_in_table = |symbol: &Symbol| std::ptr::from_ref(symbol.entry).addr();
        image.symbols.sort_unstable_by_key(|s| (s.area, s.offset, place_in_table(s)));
        Ok(image)
    }

    pub fn name(&self, symbol: &Symbol<'a>) -> &'a [u8] {
        symbol.entry.name(Le, self.names).unwrap_or_default()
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
        self.add_symbols(file, table.symbols(), table.strings(), |areas, index, entry| {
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
        place: impl Fn(&[Area], usize, &Sym64<Le>) -> Option<(usize, u64)>,
    ) -> Result<(), Error> {
        self.names = names;
        self.symbols.reserve_exact(entries.len());
        // Names may share their ends, but not so much that copies of them fill the memory.
        let mut room = file.len().saturating_mul(4);
        for (index, entry) in entries.iter().enumerate() {
            let Some((area, offset)) = place(&self.areas, index, entry) else { continue };
            let is_inside = self.areas.get(area).is_some_and(|a| offset < a.bytes.len() as u64);
            let name = entry.name(Le, names).map_err(damaged(file, "its symbols' names"))?;
            room = room
                .checked_sub(name.len())
                .ok_or(())
                .map_err(damaged(file, "its symbols' names"))?;
            if is_inside && !name.is_empty() && entry.st_type() != elf::STT_SECTION {
                self.symbols.push(Symbol { area: area as u32, offset: offset as u32, entry });
            }
        }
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
