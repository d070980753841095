//! Cuts a code object's code into regions at its symbols, where decoding starts afresh.

use super::image::{Image, Symbol};
use super::{machine, wave_size};
use crate::file::CodeObject;
use crate::named_target::NamedTarget;
use crate::{Error, Input, Label, Options, Region};
use gfxlens_decoder::KernelDescriptor;
use object::LittleEndian as Le;
use object::elf;
use object::read::elf::Sym;
use std::collections::BTreeMap;

/// The type of a kernel's symbol where an `amd_kernel_code_t` comes before the code.
const STT_AMDGPU_HSA_KERNEL: elf::SymbolType = elf::SymbolType(10);

pub(super) fn read(object: &CodeObject, options: &Options) -> Result<Input, Error> {
    let image = Image::read(&object.bytes)?;
    let descriptors = image.symbols.iter().filter_map(|symbol| descriptor(&image, symbol));
    let descriptors: BTreeMap<&[u8], &[u8]> = descriptors.collect();

    let mut regions = Vec::new();
    let mut later = &image.symbols[..];
    for (index, area) in image.areas.iter().enumerate() {
        let symbols;
        (symbols, later) = later.split_at(later.partition_point(|symbol| symbol.area == index));
        if !area.is_code {
            continue;
        }
        // Code before the first symbol is a stretch too.
        let mut groups =
            [&[][..]].into_iter().chain(symbols.chunk_by(|a, b| a.offset == b.offset)).peekable();
        let mut function_end = 0;
        while let Some(group) = groups.next() {
            let mut start = group.first().map_or(0, |symbol| symbol.offset);
            let end = groups.peek().map_or(area.bytes.len(), |next| next[0].offset);
            let is_descriptor = |symbol: &Symbol| descriptor(&image, symbol).is_some();
            let stretch = &area.bytes[start..end];
            let has_header = KernelDescriptor::heads(stretch)
                || group.iter().any(|symbol| symbol.entry.st_type() == STT_AMDGPU_HSA_KERNEL);
            let header = stretch.get(..KernelDescriptor::HEADER_SIZE).filter(|_| has_header);
            let header_size = header.map_or(0, <[u8]>::len);

            let mut labels = Vec::with_capacity(group.len());
            for symbol in group.iter().filter(|symbol| !is_descriptor(symbol)) {
                let size = u32::try_from(symbol.entry.st_size(Le)).unwrap_or(u32::MAX);
                let is_function = header.is_some()
                    || descriptors.contains_key(symbol.name)
                    || names_function(symbol, start < function_end);
                if is_function {
                    function_end = start.saturating_add(size as usize);
                }
                labels.push(Label {
                    function_size: is_function.then(|| size.saturating_sub(header_size as u32)),
                    ..Label::new(0, String::from_utf8_lossy(symbol.name))
                });
            }
            start +=
                if group.iter().any(is_descriptor) { KernelDescriptor::SIZE } else { header_size };
            if start < end {
                let named =
                    || group.iter().find_map(|symbol| descriptors.get(symbol.name).copied());
                regions.push(Region {
                    address: area.address.wrapping_add(start as u64),
                    bytes: object.bytes.slice_ref(&area.bytes[start..end]),
                    labels,
                    descriptor: header.or_else(named).map(Box::from),
                    section: index as u32,
                    ..Region::default()
                });
            }
        }
    }
    let mattr = wave_size::settle(&mut regions, object, options);
    let also = match mattr {
        None => "",
        Some(_) if regions.iter().any(|r| r.descriptor.is_some()) => " and the kernel descriptors",
        Some(_) => " and the metadata",
    };
    let mcpu = object.cpu.map(|cpu| cpu.name().into());
    let named_target = NamedTarget { mcpu, mattr, place: machine::place(object) + also };
    Ok(Input { regions, named_target, ..Input::default() })
}

/// If the symbol is a kernel's descriptor, the kernel's name and the descriptor's bytes.
fn descriptor<'a>(image: &Image<'a>, symbol: &Symbol<'a>) -> Option<(&'a [u8], &'a [u8])> {
    let kernel = symbol.name.strip_suffix(b".kd")?;
    let bytes = image.areas[symbol.area].bytes[symbol.offset..].get(..KernelDescriptor::SIZE)?;
    (symbol.entry.st_type() == elf::STT_OBJECT).then_some((kernel, bytes))
}

/// Assembly often leaves out `.type`, so a global label outside any function starts one too.
fn names_function(symbol: &Symbol, is_in_function: bool) -> bool {
    match symbol.entry.st_type() {
        elf::STT_FUNC => true,
        elf::STT_NOTYPE => !symbol.entry.is_local() && !is_in_function,
        _ => false,
    }
}
