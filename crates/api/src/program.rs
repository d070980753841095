//! Code with its target, and the records of its instructions.

use crate::{Detail, Error, FindingRecord, Options, Record};
use gfxlens_analysis::Function;
use gfxlens_input::{Input, Origin, Part, Stretch, TargetChoice, read_programs, read_text};

/// Some code, and the target that it is decoded for.
#[derive(Clone, Debug)]
pub struct Program {
    input: Input,
    choice: TargetChoice,
    /// The last step for each record. It is held as a value, so that a lean program is built without it.
    finish: for<'a> fn(Record<'a>) -> Record<'a>,
}

/// Reads the code in a text. There is one program, or one for each array of a text that has several.
pub fn decode(text: &str, options: &Options) -> Result<Vec<Program>, Error> {
    read_programs(text, options)?.into_iter().map(|input| Program::new(input, options)).collect()
}

/// Assembles a text, whatever else it could be read as.
pub fn assemble(text: &str, options: &Options) -> Result<Program, Error> {
    Program::new(gfxlens_input::assemble(text, options)?, options)
}

impl Program {
    /// Settles the target of an input that was read with `options`, and reads any metadata in its assembly.
    pub fn new(input: Input, options: &Options) -> Result<Program, Error> {
        let program = Program::lean(input.with_assembly_metadata(), options)?;
        Ok(Program { finish: |record| record.with_demangled_names(), ..program })
    }

    pub(crate) fn lean(input: Input, options: &Options) -> Result<Program, Error> {
        Ok(Program { choice: input.target(options)?, input, finish: |record| record })
    }

    /// The code, and how it was read.
    pub fn input(&self) -> &Input {
        &self.input
    }

    /// The target, and where it came from.
    pub fn choice(&self) -> &TargetChoice {
        &self.choice
    }

    /// Sentences for the user: that the target is a guess, and which options had no effect.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let guess = self.choice.origin.is_guess().then(|| self.choice.to_string());
        guess.into_iter().chain(self.choice.warnings.iter().map(ToString::to_string))
    }

    /// What is wrong with the code, function by function.
    pub fn findings(&self) -> impl Iterator<Item = FindingRecord> {
        let input = self.input.split_into_functions(self.choice.target);
        let functions = Function::all(&input, self.choice.target);
        let records = functions.flat_map(|function| FindingRecord::all(&function, &self.choice));
        records.collect::<Vec<_>>().into_iter()
    }

    /// A record for each instruction, and for each piece of text that was not understood.
    pub fn records(&self, detail: Detail) -> impl Iterator<Item = Record<'_>> {
        lean_records(&self.input.as_part(), &self.choice, detail).map(self.finish)
    }
}

/// The [records](Program::records) of one part of a large file.
pub fn records<'a>(
    part: &Part<'a>,
    choice: &TargetChoice,
    detail: Detail,
) -> impl Iterator<Item = Record<'a>> + use<'a> {
    lean_records(part, choice, detail).map(Record::with_demangled_names)
}

/// Those of one stretch of it.
pub fn records_in<'a>(
    stretch: &'a Stretch,
    input: &'a Input,
    choice: &TargetChoice,
    detail: Detail,
) -> impl Iterator<Item = Record<'a>> + use<'a> {
    let is_guess = choice.origin.is_guess();
    let records = stretch.records(input, choice.target, detail);
    records.map(move |record| record.with_guess(is_guess).with_demangled_names())
}

fn lean_records<'a>(
    part: &Part<'a>,
    choice: &TargetChoice,
    detail: Detail,
) -> impl Iterator<Item = Record<'a>> + use<'a> {
    let is_guess = choice.origin.is_guess();
    part.records(choice.target, detail).map(move |record| record.with_guess(is_guess))
}

/// The target that some line of a text names. It holds for every line, if those are read one by one.
pub fn target_named_in(text: &str, options: &Options) -> Option<TargetChoice> {
    let choice = read_text(text, options).ok()?.target(options).ok()?;
    matches!(choice.origin, Origin::Named { .. }).then_some(choice)
}
