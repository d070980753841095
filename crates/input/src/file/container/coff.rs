//! The sections of Windows's objects, executables and libraries.

use super::bundle::{Found, cut_off};
use super::host::HostFile;
use crate::Error;
use crate::file_type::kind::{Container, pe_header_offset};
use bytes::Bytes;
use object::pe::{
    AnonObjectHeaderBigobj, IMAGE_SIZEOF_SYMBOL, IMAGE_SIZEOF_SYMBOL_EX, ImageFileHeader,
};
use object::read::coff::{CoffHeader, SectionTable};

/// Takes the code objects out of a file that is COFF or PE.
pub(super) fn add_embedded(
    file: &Bytes,
    container: Container,
    found: &mut Found,
) -> Result<(), Error> {
    let tables = match container {
        Container::BigCoff => tables::<AnonObjectHeaderBigobj>(file, 0),
        _ => tables::<ImageFileHeader>(file, pe_header_offset(file).unwrap_or(0)),
    };
    let (sections, long_names) =
        tables.ok_or_else(|| cut_off(container.name(), file, "its headers and names"))?;
    let mut host = HostFile::new(file, container, found);
    sections.iter().try_for_each(|section| {
        let long_name = section.name_offset().ok().flatten();
        let name = long_name.and_then(|offset| long_names.get(offset as usize..));
        let range = match container {
            Container::Pe => Some(section.pe_file_range()),
            _ => section.coff_file_range(),
        };
        let range = range.map(|(offset, size)| (offset.into(), size.into()));
        host.add_section(name.unwrap_or(&section.name), range)
    })
}

/// The sections of the header at `offset`, and the table of long names, which follows the symbols.
fn tables<H: CoffHeader>(file: &[u8], offset: usize) -> Option<(SectionTable<'_>, &[u8])> {
    let mut offset = offset as u64;
    let header = H::parse(file, &mut offset).ok()?;
    let symbol_size =
        if H::is_type_bigobj() { IMAGE_SIZEOF_SYMBOL_EX } else { IMAGE_SIZEOF_SYMBOL };
    let symbols_size = header.symbols(file).ok()?.len() * symbol_size;
    let names = file.get(header.pointer_to_symbol_table() as usize + symbols_size..)?;
    Some((header.sections(file, offset).ok()?, names))
}
