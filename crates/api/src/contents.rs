//! A file's code objects and their functions, and which of them the user means.

use crate::Options;
use gfxlens_input::{CodeObject, Error, File, Function, demangle};
use std::borrow::Cow;

/// The code objects of a file, or the arrays of a text that has several.
#[derive(Debug)]
pub struct Contents<'a> {
    file: &'a File,
    objects: Cow<'a, [CodeObject]>,
}

/// A code object, as `--list` gives it before its functions.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct ObjectRecord<'a> {
    /// Its number, from 1.
    pub object: usize,
    /// Its id in a bundle, or nothing.
    pub name: &'a str,
    /// The member of a static library that it is in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub member: Option<&'a str>,
    /// Its target id, or nothing.
    pub target: &'a str,
    /// Its CPU, if that is a known one.
    pub mcpu: Option<&'static str>,
    /// In bytes.
    pub size: usize,
    /// Why it does not open.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub problem: Option<&'a str>,
}

/// A function of a code object.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct FunctionRecord<'a> {
    /// As the file has it.
    pub name: &'a str,
    /// If that is mangled, what it stands for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub demangled: Option<String>,
    /// In hex.
    pub address: String,
    /// In bytes.
    pub size: usize,
    /// Whether it has a kernel descriptor.
    pub kernel: bool,
}

impl<'a> Contents<'a> {
    /// Raw code and other text have none.
    pub fn of(file: &'a File) -> Contents<'a> {
        let arrays = || file.read(&Options::default()).map(|input| input.objects().to_vec());
        let objects = match file.objects() {
            [] => arrays().unwrap_or_default().into(),
            objects => objects.into(),
        };
        Contents { file, objects }
    }

    /// In the order of the file.
    pub fn objects(&self) -> &[CodeObject] {
        &self.objects
    }

    /// The index of the object that has this number from 1, this name or member, or code for this target.
    pub fn find(&self, wanted: &str) -> Option<usize> {
        match wanted.parse::<usize>() {
            Ok(number) => number.checked_sub(1).filter(|&index| index < self.objects.len()),
            Err(_) => (self.objects.iter().position(|object| object.name() == wanted))
                .or_else(|| self.objects.iter().position(|object| object.member() == Some(wanted)))
                .or_else(|| CodeObject::matching(&self.objects, wanted).first().copied()),
        }
    }

    /// The indices of the objects that run on `mcpu`, in order, or of all if there are none.
    pub fn for_cpu(&self, mcpu: Option<&str>) -> Vec<usize> {
        let matching = mcpu.map(|mcpu| CodeObject::matching(&self.objects, mcpu));
        let matching = matching.filter(|indices| !indices.is_empty());
        let mut indices = matching.unwrap_or_else(|| (0..self.objects.len()).collect());
        indices.sort_unstable();
        indices
    }

    /// The record of the object with this index, which must be one of [`objects`](Self::objects).
    pub fn record(&self, index: usize) -> ObjectRecord<'_> {
        let object = &self.objects[index];
        ObjectRecord {
            object: index + 1,
            name: object.name(),
            member: object.member(),
            target: object.target_id(),
            mcpu: object.cpu().map(|cpu| cpu.name()),
            size: object.size(),
            problem: object.problem(),
        }
    }

    /// Gives the functions of an object to `take`, one at a time, until that fails.
    pub fn for_each_function<E>(
        &self,
        index: usize,
        mut take: impl FnMut(FunctionRecord) -> Result<(), E>,
    ) -> Result<Result<(), E>, Error> {
        let mut options = Options::default();
        options.object = Some(index);
        self.file.for_each_function(&options, |function| {
            let Function { name, address, size, is_kernel, .. } = function;
            let (demangled, address) = (demangle(name), format!("{address:#x}"));
            take(FunctionRecord { name, demangled, address, size, kernel: is_kernel })
        })
    }
}

/// `1 (gfx1100), 2 (gfx90a:xnack+)`, but for the one with the index `except`.
pub fn name_objects(objects: &[CodeObject], except: Option<usize>) -> String {
    /// A library can have thousands.
    const MOST_NAMED: usize = 8;
    let mut indices = (0..objects.len()).filter(|&index| Some(index) != except);
    let named = indices.by_ref().take(MOST_NAMED);
    let names = named.map(|index| name_object(objects, index)).collect::<Vec<String>>().join(", ");
    match indices.count() {
        0 => names,
        more => format!("{names} and {more} more"),
    }
}

/// `2 (gfx90a:xnack+)`, safe for a terminal.
pub fn name_object(objects: &[CodeObject], index: usize) -> String {
    let names = [objects[index].target_id(), objects[index].name(), "no target"];
    let name = names.into_iter().find(|name| !name.is_empty()).unwrap_or_default();
    format!("{} ({})", index + 1, name.escape_debug())
}
