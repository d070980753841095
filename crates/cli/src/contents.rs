//! `--list`: a file's code objects and their functions.

use crate::args::Args;
use crate::output::Output;
use crate::reader::{chosen_object, objects_of};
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
    let file = File::open_from(bytes).map_err(|error| refusal(&name, error))?;
    let mut status = Status::Success;
    let objects = objects_of(&file);
    for index in chosen(&file, &objects, args).map_err(|cause| refusal(&name, cause))? {
        let object = &objects[index];
        let record = ObjectRecord {
            object: index + 1,
            name: object.name(),
            target: object.target_id(),
            mcpu: object.cpu().map(|cpu| cpu.name()),
            size: object.size(),
            problem: object.problem(),
        };
        let write = if args.json { write_json } else { write_text };
        if let Err(error @ Error::DamagedFile(_)) = write(&record, &file, output)? {
            output.flush()?;
            terminal::say(format_args!("{name}: error: code object {}: {error}", record.object));
            status = Status::BadUsageOrInput;
        }
    }
    Ok(status)
}

/// The indices of the objects that `--object` or `--mcpu` picks, or else of all.
fn chosen(file: &File, objects: &[CodeObject], args: &Args) -> Result<Vec<usize>, String> {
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

/// Whether an object could be read. One that cannot is still listed, with no functions.
type Outcome = Result<(), Error>;

fn write_text(record: &ObjectRecord, file: &File, output: &mut Output) -> io::Result<Outcome> {
    let target = if record.target.is_empty() { "no target" } else { record.target };
    write!(output.buffer, "object {}: {target}, {} bytes", record.object, record.size)?;
    if !record.name.is_empty() {
        write!(output.buffer, ", {}", escaped(record.name))?;
    }
    writeln!(output.buffer)?;
    if let Some(problem) = record.problem {
        writeln!(output.buffer, "  this is {problem}")?;
    }
    output.drain()?;
    for_each_function(file, record.object - 1, |FunctionRecord { name, address, size, kernel }| {
        let kind = if kernel { "kernel" } else { "function" };
        writeln!(output.buffer, "  {address:>10}  {size:>8} bytes  {kind:8}  {}", escaped(name))?;
        output.drain()
    })
}

/// The functions are the record's last member, and are written as they are found.
fn write_json(record: &ObjectRecord, file: &File, output: &mut Output) -> io::Result<Outcome> {
    output.json_value(record)?;
    let _closing_brace = output.buffer.pop();
    write!(output.buffer, r#","functions":["#)?;
    let mut separator = "";
    let outcome = for_each_function(file, record.object - 1, |function| {
        write!(output.buffer, "{}", std::mem::replace(&mut separator, ","))?;
        output.json_value(&function)?;
        output.drain()
    })?;
    output.buffer.extend_from_slice(b"]}\n");
    output.drain().map(|()| outcome)
}

fn for_each_function(
    file: &File,
    object: usize,
    mut take: impl FnMut(FunctionRecord) -> io::Result<()>,
) -> io::Result<Outcome> {
    let mut options = Options::default();
    options.object = Some(object);
    let outcome = file.for_each_function(&options, |function| {
        let Function { name, address, size, is_kernel, .. } = function;
        take(FunctionRecord { name, address: format!("{address:#x}"), size, kernel: is_kernel })
    });
    match outcome {
        Ok(written) => written.map(Ok),
        Err(error) => Ok(Err(error)),
    }
}
