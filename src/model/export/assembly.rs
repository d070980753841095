//! Assembly that gives back the very bytes that it was made from.

use super::{Part, options};
use crate::model::hex;
use gfxlens_decoder::{Attribute, Instruction, Target, assemble::Assembler};
use std::collections::BTreeMap;

/// Parts in different modes each follow a comment with the options that they assemble with.
pub fn write(parts: &[Part]) -> String {
    let mut checkers: Vec<Checker> = Vec::new();
    let mut text = options_for_all(parts).unwrap_or_default();
    for Part { target, rows } in parts {
        if parts.len() > 1 {
            let gap = if text.is_empty() { "" } else { "\n" };
            text += &format!("{gap}; {}\n", options(*target));
        }
        let known = checkers.iter().position(|checker| checker.target == *target);
        let index = known.unwrap_or_else(|| {
            checkers.push(Checker::new(*target));
            checkers.len() - 1
        });
        text.extend(rows.iter().map(|row| line(&row.instruction, &mut checkers[index])));
    }
    text
}

/// A comment on how llvm-mc takes several parts at once, if they differ in wave size alone.
fn options_for_all(parts: &[Part]) -> Option<String> {
    let in_wave64 = |part: &Part| part.target.with(Attribute::WAVE64, true);
    let (first, others) = parts.split_first()?;
    let is_possible =
        !others.is_empty() && others.iter().all(|part| in_wave64(part) == in_wave64(first));
    let (options, wave32) = (options(in_wave64(first)), Attribute::WAVE32.name());
    is_possible
        .then(|| format!("; For all parts at once: llvm-mc -triple=amdgcn {options},+{wave32}\n"))
}

fn line(instruction: &Instruction, checker: &mut Checker) -> String {
    let (text, bytes) = (instruction.text(), instruction.bytes());
    match instruction.is_valid() {
        true if checker.is_exact(instruction) => text + "\n",
        true => format!("{} ; {text}\n", hex::directive(bytes)),
        false => hex::directive(bytes) + "\n",
    }
}

/// Tells whether an instruction's text says all of its bits, and is one that llvm-mc takes.
pub struct Checker {
    target: Target,
    assembler: Assembler,
    /// Assembling is slow, and code repeats itself.
    verdicts: BTreeMap<Vec<u8>, bool>,
}

impl Checker {
    pub fn new(target: Target) -> Checker {
        Checker { target, assembler: Assembler::in_chosen_mode(target), verdicts: BTreeMap::new() }
    }

    pub fn is_exact(&mut self, instruction: &Instruction) -> bool {
        let assembles_back = || {
            let assembled = self.assembler.instruction(&instruction.text(), 0, &|_| None);
            assembled.is_ok_and(|new| {
                new.warnings.is_empty() && new.instruction.bytes() == instruction.bytes()
            })
        };
        *self.verdicts.entry(instruction.bytes().into()).or_insert_with(assembles_back)
    }
}
