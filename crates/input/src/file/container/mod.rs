//! Finds the code objects in ELF, COFF and PE files and offload bundles, and opens one.

mod bundle;
mod code;
mod coff;
mod compression;
mod descriptors;
mod elf;
mod host;
mod image;
mod machine;
mod order;
mod wave_size;

use super::CodeObject;
use crate::file_type::kind::{self, Container};
use crate::model::notice::Quoted;
use crate::{Error, Input, Options, Region};
use bytes::Bytes;
use code::OpenObject;
use std::ops::Range;
use std::sync::Arc;

/// The code objects in a file that is a [`Container`]. There is at least one.
pub(super) fn objects_in(file: &Bytes) -> Result<Vec<CodeObject>, Error> {
    let mut found = bundle::Found::default();
    let what = match kind::container(file) {
        Some(Container::Elf) => {
            let Some(host) = elf::host_name(file)? else {
                return Ok(vec![machine::describe(String::new(), file.clone())]);
            };
            elf::add_embedded(file, &mut found)?;
            format!("an ELF file for {host}")
        }
        Some(container @ (Container::Coff | Container::BigCoff | Container::Pe)) => {
            coff::add_embedded(file, container, &mut found)?;
            container.name().into()
        }
        _ => {
            found.add_bundles(file)?;
            "an offload bundle".into()
        }
    };
    if found.objects.is_empty() {
        return Err(Error::NoMachineCode(format!("this is {what} with no AMD GPU code in it")));
    }
    Ok(found.objects)
}

/// Opens the object that the options choose. `take` gets an input that lacks only its regions, then
/// these, of which there is at least one, and about how many bytes they have.
pub(super) fn read<T>(
    objects: &Arc<Vec<CodeObject>>,
    options: &Options,
    take: impl FnOnce(Input, &mut dyn Iterator<Item = Region>, usize) -> T,
) -> Result<T, Error> {
    let mut first_error = None;
    for index in candidates(objects, options)? {
        match open(objects, index, options) {
            Ok((code, of_symbol)) => {
                let (named_target, objects) = (code.named_target(), objects.clone());
                let input =
                    Input { named_target, objects, object: Some(index), ..Input::default() };
                return Ok(match of_symbol {
                    Some(Selection { regions, size }) => {
                        take(input, &mut code.regions().take(regions.end).skip(regions.start), size)
                    }
                    None => take(input, &mut code.regions(), code.size()),
                });
            }
            // Another object may have the symbol, or any code at all.
            Err(error @ (Error::NotFound(_) | Error::NoMachineCode(_))) => {
                first_error.get_or_insert(error);
            }
            Err(error) => return Err(error),
        }
    }
    Err(first_error.expect("there is a candidate"))
}

/// The objects to try, in order. There is at least one.
fn candidates(objects: &[CodeObject], options: &Options) -> Result<Vec<usize>, Error> {
    let count = objects.len();
    if let Some(index) = options.object {
        let number = index.saturating_add(1);
        let missing = format!("there is no code object {number}; the file has {count}");
        return if index < count { Ok(vec![index]) } else { Err(Error::NotFound(missing)) };
    }
    let matching = options.mcpu.as_ref().map(|mcpu| CodeObject::matching(objects, mcpu));
    let mut indices =
        matching.filter(|found| !found.is_empty()).unwrap_or_else(|| (0..count).collect());
    indices.sort_by_key(|&index| objects[index].problem.is_some());
    Ok(indices)
}

/// The object's code, and the regions of the symbol if the options name one.
fn open<'a>(
    objects: &'a [CodeObject],
    index: usize,
    options: &Options,
) -> Result<(OpenObject<'a>, Option<Selection>), Error> {
    let object = &objects[index];
    let is_at = |state: &str| match (objects.len(), &object.name[..]) {
        (1, "") => format!("this is {state}"),
        (1, _) => format!("the file's only code object is {state}"),
        (count, _) => format!("code object {} of {count} is {state}", index + 1),
    };
    // A GPU that is newer than the decoder can be read as another, if the user says which.
    let is_overruled = options.mcpu.is_some() && machine::is_amdgcn(&object.bytes);
    if let Some(problem) = object.problem.as_ref().filter(|_| !is_overruled) {
        return Err(Error::NoMachineCode(is_at(problem)));
    }
    let code = OpenObject::open(object, options)?;
    let of_symbol = options.symbol.as_ref().map(|symbol| {
        let missing = || format!("there is no symbol {} in the code", Quoted(symbol));
        regions_of(symbol, &code).ok_or_else(|| Error::NotFound(missing()))
    });
    let of_symbol = of_symbol.transpose()?;
    if code.regions().next().is_none() {
        return Err(Error::NoMachineCode(is_at("an AMD GPU ELF file with no code in it")));
    }
    Ok((code, of_symbol))
}

/// Some of an object's regions, by index, since one function may have millions.
struct Selection {
    regions: Range<usize>,
    /// In bytes.
    size: usize,
}

/// Those of the function with this name, or else the one that has such a label.
fn regions_of(symbol: &str, code: &OpenObject) -> Option<Selection> {
    let name = symbol.strip_suffix(".kd").unwrap_or(symbol);
    let (mut regions, mut of_label) = (code.regions().enumerate(), None);
    while let Some((index, first)) = regions.next() {
        let alone = Selection { regions: index..index + 1, size: first.bytes.len() };
        if first.labels.iter().any(|label| label.function_size.is_some() && label.name == name) {
            let rest = regions.take_while(|(_, next)| next.continues(&first));
            return Some(rest.fold(alone, |so_far, (last, next)| Selection {
                regions: index..last + 1,
                size: so_far.size + next.bytes.len(),
            }));
        }
        if first.labels.iter().any(|label| label.name == symbol) {
            of_label.get_or_insert(alone);
        }
    }
    of_label
}

/// The `size` bytes at `offset`, if they are all there.
fn part(bytes: &Bytes, offset: u64, size: u64) -> Option<Bytes> {
    let end = offset.checked_add(size).filter(|&end| end <= bytes.len() as u64)?;
    Some(bytes.slice(offset as usize..end as usize))
}

/// The little-endian number of `size` bytes at `offset`, if they are all there.
fn number(bytes: &[u8], offset: usize, size: usize) -> Option<u64> {
    let digits = bytes.get(offset..)?.get(..size)?;
    Some(digits.iter().rev().fold(0, |value, &byte| value << 8 | u64::from(byte)))
}
