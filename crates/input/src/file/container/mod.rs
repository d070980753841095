//! Finds the code objects in ELF files and offload bundles, and opens one.

mod bundle;
mod code;
mod compression;
mod elf;
mod image;
mod machine;
mod wave_size;

use super::CodeObject;
use super::kind::{self, Container};
use crate::notice::Quoted;
use crate::{Error, Input, Options};
use bytes::Bytes;
use std::sync::Arc;

/// The code objects in a file that is a [`Container`]. There is at least one.
pub(super) fn objects_in(file: &Bytes) -> Result<Vec<CodeObject>, Error> {
    let mut found = bundle::Found::default();
    let what = if kind::container(file) != Some(Container::Elf) {
        found.add_bundles(file)?;
        "an offload bundle".into()
    } else if let Some(host) = elf::host_name(file)? {
        elf::add_embedded(file, &mut found)?;
        format!("an ELF file for {host}")
    } else {
        return Ok(vec![machine::describe(String::new(), file.clone())]);
    };
    if found.objects.is_empty() {
        return Err(Error::NoMachineCode(format!("this is {what} with no AMD GPU code in it")));
    }
    Ok(found.objects)
}

/// Opens the object that the options choose.
pub(super) fn read(objects: &Arc<[CodeObject]>, options: &Options) -> Result<Input, Error> {
    let mut first_error = None;
    for index in candidates(objects, options)? {
        match open(objects, index, options) {
            Ok(input) => {
                return Ok(Input { objects: objects.clone(), object: Some(index), ..input });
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

fn open(objects: &[CodeObject], index: usize, options: &Options) -> Result<Input, Error> {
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
    let mut input = code::read(object, options)?;
    if let Some(symbol) = &options.symbol {
        let name = symbol.strip_suffix(".kd").unwrap_or(symbol);
        let function = input.functions().find(|function| function.name == name);
        let regions = function.map(|function| function.regions).or_else(|| {
            let has_label = |r: &crate::Region| r.labels.iter().any(|label| label.name == *symbol);
            input.regions.iter().position(has_label).map(|index| index..index + 1)
        });
        let missing =
            || Error::NotFound(format!("there is no symbol {} in the code", Quoted(symbol)));
        input.regions = input.regions.drain(regions.ok_or_else(missing)?).collect();
    }
    if input.regions.is_empty() {
        return Err(Error::NoMachineCode(is_at("an AMD GPU ELF file with no code in it")));
    }
    Ok(input)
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
