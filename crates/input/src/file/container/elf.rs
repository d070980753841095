//! ELF headers, and the sections in which a host's file carries GPU code.

use super::bundle::{Found, cut_off};
use super::host::HostFile;
use super::number;
use crate::Error;
use crate::file_type::kind::Container;
use bytes::Bytes;
use object::LittleEndian as Le;
use object::elf::{FileHeader64, SectionHeader64};
use object::read::elf::{FileHeader, SectionHeader, SectionTable};

pub(super) type Header = FileHeader64<Le>;

pub(super) const EM_AMDGPU: u64 = 224;

const HOSTS: [(u64, &str); 10] = [
    (3, "x86"),
    (21, "PowerPC"),
    (22, "s390"),
    (40, "Arm"),
    (62, "x86-64"),
    (183, "AArch64"),
    (190, "NVIDIA GPUs"),
    (205, "Intel GPUs"),
    (243, "RISC-V"),
    (258, "LoongArch"),
];

/// Makes the error for a part of `file` that could not be read.
pub(super) fn damaged<E>(file: &[u8], place: &'static str) -> impl Fn(E) -> Error {
    move |_| cut_off(Container::Elf.name(), file, place)
}

/// `e_machine`, which is in one place in both classes.
pub(super) fn machine(file: &[u8]) -> Option<u64> {
    let machine = number(file, 18, 2)? as u16;
    let is_big_endian = file[5] == 2;
    Some(if is_big_endian { machine.swap_bytes() } else { machine }.into())
}

/// Whether it is 64-bit and little-endian, as code objects and the hosts of HIP are.
pub(super) fn is_elf64(file: &[u8]) -> bool {
    file.starts_with(b"\x7fELF\x02\x01")
}

/// The name of its machine, unless that is an AMD GPU.
pub(super) fn host_name(file: &[u8]) -> Result<Option<String>, Error> {
    let machine = machine(file).ok_or(()).map_err(damaged(file, "its header"))?;
    let name = HOSTS.iter().find(|host| host.0 == machine);
    let name = name.map_or_else(|| format!("machine {machine}"), |host| host.1.into());
    Ok((machine != EM_AMDGPU).then_some(name))
}

pub(super) fn parse(file: &[u8]) -> Result<(&Header, SectionTable<'_, Header>), Error> {
    let header = Header::parse(file).map_err(damaged(file, "its header"))?;
    let sections = header.sections(Le, file).map_err(damaged(file, "its section headers"))?;
    Ok((header, sections))
}

/// Each section with the table of names from its own name on.
///
/// Every section could have the same long name, so the end of a name is not looked for.
pub(super) fn named_sections(
    file: &[u8],
) -> Result<impl Iterator<Item = (&[u8], &SectionHeader64<Le>)>, Error> {
    let (header, sections) = parse(file)?;
    let index = header.section_strings_index(Le, file).ok();
    let names = index.and_then(|index| sections.section(index).ok()?.data(Le, file).ok());
    Ok(sections.iter().map(move |section| {
        let name = names.and_then(|names| names.get(section.sh_name(Le) as usize..));
        (name.unwrap_or_default(), section)
    }))
}

/// Takes the code objects out of a host's executable, library or object.
pub(super) fn add_embedded(file: &Bytes, found: &mut Found) -> Result<(), Error> {
    if !is_elf64(file) {
        return Ok(());
    }
    let mut host = HostFile::new(file, Container::Elf, found);
    named_sections(file)?
        .try_for_each(|(name, section)| host.add_section(name, section.file_range(Le)))
}
