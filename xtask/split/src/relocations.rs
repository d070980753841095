//! Reads what refers to what from the linker's output.
//!
//! In finished code an address is a number like any other. Only the relocations tell which numbers
//! point at data or at functions.

use anyhow::{Context, Result, bail, ensure};
use std::collections::BTreeSet;
use std::ops::Range;
use wasmparser::{
    Data, DataKind, KnownCustom, Linking, Name, Operator, Parser, Payload, RelocationEntry,
    RelocationType, SymbolInfo, TypeRef,
};

/// A file's name and its length, a line and a column.
const LOCATION_BYTES: usize = 16;

/// One end of a reference.
#[derive(Clone)]
pub enum Item<'a> {
    /// By its mangled name, since wasm-bindgen numbers the functions anew.
    Function(&'a str),
    /// A byte of a constant or a static, by its address.
    Data(usize),
}

pub struct Relocations<'a> {
    pub functions: Vec<&'a str>,
    /// The addresses of each constant and static. They may overlap.
    pub data: Vec<Range<usize>>,
    /// The address of each `panic::Location`.
    pub source_locations: BTreeSet<usize>,
    /// Who takes whose address.
    pub references: Vec<(Item<'a>, Item<'a>)>,
}

struct Segment<'a> {
    bytes: &'a [u8],
    /// Where its bytes start in the data section, which is what relocations count from.
    offset: usize,
    address: usize,
}

#[derive(Default)]
struct Sections<'a> {
    imported_functions: usize,
    function_names: Vec<&'a str>,
    /// Where each function's body starts in the code section.
    bodies: Vec<usize>,
    segments: Vec<Segment<'a>>,
    symbols: Vec<SymbolInfo<'a>>,
    in_code: Vec<RelocationEntry>,
    in_data: Vec<RelocationEntry>,
}

impl<'a> Relocations<'a> {
    pub fn read(module: &'a [u8]) -> Result<Relocations<'a>> {
        let sections = Sections::read(module)?;
        ensure!(
            !sections.in_code.is_empty(),
            "it has no relocations; does RUSTFLAGS override those of .cargo/config.toml?"
        );
        let in_code = sections.in_code.iter().map(|entry| (sections.function_at(entry), entry));
        let in_data =
            sections.in_data.iter().map(|entry| (Item::Data(sections.address_of(entry)), entry));
        let references = in_code
            .chain(in_data)
            .filter_map(|(from, entry)| Some((from, sections.target(entry)?)));
        let data = sections.symbols.iter().filter_map(|symbol| sections.addresses(symbol));
        let data: Vec<Range<usize>> = data.collect();
        Ok(Relocations {
            references: references.collect(),
            source_locations: sections.source_locations(&data),
            data,
            functions: sections.function_names,
        })
    }
}

impl<'a> Sections<'a> {
    fn read(module: &'a [u8]) -> Result<Sections<'a>> {
        let (mut sections, mut code_start) = (Sections::default(), 0);
        for payload in Parser::new(0).parse_all(module) {
            match payload? {
                Payload::ImportSection(imports) => {
                    for import in imports.into_imports() {
                        let is_function = matches!(import?.ty, TypeRef::Func(_));
                        sections.imported_functions += usize::from(is_function);
                    }
                }
                Payload::CodeSectionStart { range, .. } => code_start = range.start,
                Payload::CodeSectionEntry(body) => {
                    sections.bodies.push(body.range().start - code_start);
                }
                Payload::DataSection(segments) => {
                    let start = segments.range().start;
                    for data in segments {
                        sections.segments.push(Segment::of(&data?, start)?);
                    }
                }
                Payload::CustomSection(custom) => {
                    sections.read_custom(custom.name(), custom.as_known())?;
                }
                _ => {}
            }
        }
        let functions = sections.imported_functions + sections.bodies.len();
        ensure!(sections.function_names.len() == functions, "a function has no name");
        Ok(sections)
    }

    fn read_custom(&mut self, name: &str, section: KnownCustom<'a>) -> Result<()> {
        match (name, section) {
            (_, KnownCustom::Name(parts)) => {
                for part in parts {
                    if let Name::Function(names) = part? {
                        let names = names.into_iter().map(|naming| Ok(naming?.name));
                        self.function_names = names.collect::<Result<_>>()?;
                    }
                }
            }
            (_, KnownCustom::Linking(parts)) => {
                for part in parts {
                    if let Linking::SymbolTable(symbols) = part? {
                        self.symbols = symbols.into_iter().collect::<Result<_, _>>()?;
                    }
                }
            }
            ("reloc.CODE", KnownCustom::Reloc(section)) => {
                self.in_code = section.entries().into_iter().collect::<Result<_, _>>()?;
            }
            ("reloc.DATA", KnownCustom::Reloc(section)) => {
                self.in_data = section.entries().into_iter().collect::<Result<_, _>>()?;
            }
            _ => {}
        }
        Ok(())
    }

    fn function_at(&self, entry: &RelocationEntry) -> Item<'a> {
        let body = self.bodies.partition_point(|&start| start <= entry.offset as usize) - 1;
        Item::Function(self.function_names[self.imported_functions + body])
    }

    fn address_of(&self, entry: &RelocationEntry) -> usize {
        let offset = entry.offset as usize;
        let segment = &self.segments[self.segments.partition_point(|s| s.offset <= offset) - 1];
        segment.address + offset - segment.offset
    }

    /// They are the constants of a certain size that start with the name of a source file.
    fn source_locations(&self, data: &[Range<usize>]) -> BTreeSet<usize> {
        let is_file_name = |symbol: &SymbolInfo| {
            let SymbolInfo::Data { symbol: Some(name), .. } = symbol else { return false };
            let bytes = self.segments.get(name.index as usize).map_or(&[][..], |s| s.bytes);
            let end = (name.offset + name.size) as usize;
            bytes.get(..end).is_some_and(|bytes| bytes.ends_with(b".rs\0"))
        };
        let naming = self.in_data.iter().filter(|e| is_file_name(&self.symbols[e.index as usize]));
        let naming: BTreeSet<usize> = naming.map(|entry| self.address_of(entry)).collect();
        let sized = data.iter().filter(|range| range.len() == LOCATION_BYTES);
        sized.map(|range| range.start).filter(|start| naming.contains(start)).collect()
    }

    /// Nothing for a call, which the code itself shows, or for a type, a global or a table.
    fn target(&self, entry: &RelocationEntry) -> Option<Item<'a>> {
        if matches!(entry.ty, RelocationType::FunctionIndexLeb | RelocationType::TypeIndexLeb) {
            return None;
        }
        match &self.symbols[entry.index as usize] {
            SymbolInfo::Func { index, .. } => {
                Some(Item::Function(self.function_names[*index as usize]))
            }
            symbol => Some(Item::Data(self.addresses(symbol)?.start)),
        }
    }

    /// Nothing for data that is empty, or that starts as zeros and so has no segment.
    fn addresses(&self, symbol: &SymbolInfo) -> Option<Range<usize>> {
        let SymbolInfo::Data { symbol: Some(data), .. } = symbol else { return None };
        let start = self.segments.get(data.index as usize)?.address + data.offset as usize;
        (data.size > 0).then(|| start..start + data.size as usize)
    }
}

impl<'a> Segment<'a> {
    fn of(data: &Data<'a>, section_start: usize) -> Result<Segment<'a>> {
        let DataKind::Active { offset_expr, .. } = &data.kind else { bail!("passive data") };
        let Operator::I32Const { value } = offset_expr.get_operators_reader().read()? else {
            bail!("data at a computed address")
        };
        Ok(Segment {
            bytes: data.data,
            offset: data.range.end - data.data.len() - section_start,
            address: value.try_into().context("data past 2 GiB")?,
        })
    }
}
