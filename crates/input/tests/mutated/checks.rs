//! What must hold of any paste, program and file. The fuzz targets assert it too.

#![allow(dead_code, reason = "each fuzz target uses a part")]

use gfxlens_decoder::Target;
use gfxlens_input::{Error, File, Input, Options};
use gfxlens_input::{assemble, assemble_each_line, read_each_line, read_text};

/// How many regions, and instructions of each, are listed. A repeat can make millions.
const LISTED: usize = 24;

pub fn paste(text: &str, options: &Options) {
    of_text(text, options, read_text(text, options));
}

pub fn pasted_lines(text: &str, options: &Options) {
    read_each_line(text, options).unwrap().for_each(|input| of_text(text, options, Ok(input)));
}

pub fn program(text: &str, options: &Options) {
    of_text(text, options, assemble(text, options).map(Input::with_assembly_metadata));
}

pub fn program_lines(text: &str, options: &Options) {
    assemble_each_line(text, options).unwrap().for_each(|input| of_text(text, options, Ok(input)));
}

/// Opens the file as a whole, by its last object, and by its first function.
pub fn file(bytes: &[u8], options: &Options) {
    let file = match File::open(bytes.to_vec()) {
        Ok(file) => file,
        Err(error) => return is_plain(&error.to_string()),
    };
    for object in file.objects() {
        is_plain(object.target_id());
        is_plain(object.problem().unwrap_or_default());
    }
    let read = |options: &Options| {
        let input = file.read(options).inspect_err(|error| is_plain(&error.to_string())).ok()?;
        lists(&input, options);
        for function in input.functions() {
            let regions = &input.regions()[function.regions];
            assert!(function.size <= regions.iter().map(|region| region.bytes().len()).sum());
        }
        input.functions().next().map(|function| function.name.to_owned())
    };
    let mut narrower = options.clone();
    narrower.source_lines = true;
    narrower.symbol = read(&narrower);
    if narrower.symbol.is_some() {
        read(&narrower);
    }
    if file.objects().len() > 1 {
        (narrower.symbol, narrower.object) = (None, Some(file.objects().len() - 1));
        read(&narrower);
    }
}

fn of_text(text: &str, options: &Options, input: Result<Input, Error>) {
    let input = match input {
        Ok(input) => input,
        Err(error) => return is_plain(&error.to_string()),
    };
    let is_line = |line: usize| (1..=text.len()).contains(&line);
    for notice in input.notices() {
        assert!(text.get(notice.span()).is_some() && is_line(notice.line()), "{notice:?}");
    }
    let mut end = 0;
    for mark in input.marks() {
        assert!(end <= mark.span.start && text.get(mark.span.clone()).is_some(), "{mark:?}");
        end = mark.span.end;
    }
    for region in input.regions() {
        let last = region.bytes().len() - 1;
        assert!([0, last].iter().all(|&offset| region.line_of(offset).is_some_and(is_line)));
        let statement = input.statement_at(region.address());
        assert!(statement.is_none_or(|span| text.get(span).is_some()));
    }
    lists(&input, options);
}

/// Does what a listing does.
fn lists(input: &Input, options: &Options) {
    input.notices().iter().for_each(|notice| is_plain(notice.message()));
    // Guessing decodes the code for every CPU, which would take nearly all of the time.
    let mcpu = options.mcpu.as_deref().unwrap_or("gfx1100");
    let is_short = input.regions().iter().map(|region| region.bytes().len()).sum::<usize>() <= 32;
    let target = match is_short {
        true => input.target(options).unwrap().target,
        false => Target::parse(mcpu, "").unwrap().0,
    };
    for (index, region) in input.regions().iter().enumerate() {
        assert!(!region.bytes().is_empty());
        assert!(region.labels().is_sorted_by_key(|label| label.offset));
        assert!(region.labels().iter().all(|label| label.offset <= region.bytes().len()));
        if index >= LISTED {
            continue;
        }
        assert!(region.descriptor().is_none_or(|bytes| target.kernel_descriptor(bytes).is_some()));
        let annotations = input.annotations(index, target);
        assert!(annotations.is_sorted_by_key(|annotation| annotation.offset));
        assert!(annotations.iter().all(|annotation| annotation.offset < region.bytes().len()));
        assert_eq!(input.locate(index, region.address()), Some((index, 0)));
        for (context, instruction) in region.instructions(target).take(LISTED) {
            let offset = region.offset_of(context.address()).unwrap();
            assert!(region.bytes()[offset..].starts_with(instruction.bytes()));
            instruction.branch_target(context).map(|address| input.destination(index, address));
        }
    }
}

/// A message can go to a terminal as it is, whatever it quotes.
fn is_plain(message: &str) {
    let turns_text = |c| matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    assert!(!message.contains(|c: char| c.is_control() || turns_text(c)), "{message:?}");
}
