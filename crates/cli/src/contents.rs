//! `--list`: a file's code objects and their functions.

use crate::args::Args;
use crate::output::Output;
use crate::reader::chosen_object;
use crate::source::{Source, refusal};
use crate::status::{Failure, Status};
use crate::terminal::{self, escaped};
use gfxlens_input::{CodeObject, Error, File, Function, Options};
use std::io::{self, Write};

#[derive(serde::Serialize)]
struct ObjectRecord<'a> {
    object: usize,
    name: &'a str,
    target: &'a str,
    mcpu: Option<&'static str>,
    size: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    problem: Option<&'a str>,
    functions: Vec<FunctionRecord<'a>>,
}

#[derive(serde::Serialize)]
struct FunctionRecord<'a> {
    name: &'a str,
    address: String,
    size: usize,
    kernel: bool,
}

pub fn list(source: Source, args: &Args, output: &mut Output) -> Result<Status, Failure> {
    let Source { name, bytes } = source;
    let file = File::open(bytes).map_err(|error| refusal(&name, error))?;
    let mut status = Status::Success;
    for index in chosen(&file, args).map_err(|cause| refusal(&name, cause))? {
        let mut options = Options::default();
        options.object = Some(index);
        let input = file.read(&options);
        if let Err(error @ Error::DamagedFile(_)) = &input {
            output.flush()?;
            terminal::say(format_args!("{name}: error: code object {}: {error}", index + 1));
            status = Status::BadUsageOrInput;
        }
        let object = &file.objects()[index];
        let record = ObjectRecord {
            object: index + 1,
            name: object.name(),
            target: object.target_id(),
            mcpu: object.cpu().map(|cpu| cpu.name()),
            size: object.size(),
            problem: object.problem(),
            functions: input.iter().flat_map(|input| input.functions()).map(function).collect(),
        };
        if args.json { output.json(&record)? } else { write_object(&record, output)? }
    }
    Ok(status)
}

/// The indices of the objects that `--object` or `--mcpu` picks, or else of all.
fn chosen(file: &File, args: &Args) -> Result<Vec<usize>, String> {
    let objects = file.objects();
    if objects.is_empty() {
        return Err("this is text or raw code, so it has no code objects to list".into());
    }
    if let Some(index) = chosen_object(file, args)? {
        return Ok(vec![index]);
    }
    let matching = args.options().mcpu.map(|mcpu| CodeObject::matching(objects, &mcpu));
    let matching = matching.filter(|indices| !indices.is_empty());
    let mut indices = matching.unwrap_or_else(|| (0..objects.len()).collect());
    indices.sort_unstable();
    Ok(indices)
}

fn function(function: Function) -> FunctionRecord {
    let Function { name, address, size, is_kernel, .. } = function;
    FunctionRecord { name, address: format!("{address:#x}"), size, kernel: is_kernel }
}

fn write_object(record: &ObjectRecord, output: &mut Output) -> io::Result<()> {
    let target = if record.target.is_empty() { "no target" } else { record.target };
    write!(output.buffer, "object {}: {target}, {} bytes", record.object, record.size)?;
    if !record.name.is_empty() {
        write!(output.buffer, ", {}", escaped(record.name))?;
    }
    writeln!(output.buffer)?;
    if let Some(problem) = record.problem {
        writeln!(output.buffer, "  this is {problem}")?;
    }
    for FunctionRecord { name, address, size, kernel } in &record.functions {
        let kind = if *kernel { "kernel" } else { "function" };
        writeln!(output.buffer, "  {address:>10}  {size:>8} bytes  {kind:8}  {}", escaped(name))?;
        output.drain()?;
    }
    output.drain()
}
