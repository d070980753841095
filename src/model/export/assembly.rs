//! Assembly that gives back the very bytes that it was made from.

use super::{Part, options};
use crate::model::hex;
use gfxlens_decoder::{Attribute, Context, Instruction, Target};
use gfxlens_input::ExactText;

/// Parts in different modes each follow a comment with the options that they assemble with.
pub fn write(parts: &[Part]) -> String {
    let mut checkers: Vec<(Target, ExactText)> = Vec::new();
    let mut text = options_for_all(parts).unwrap_or_default();
    for Part { target, rows } in parts {
        if parts.len() > 1 {
            let gap = if text.is_empty() { "" } else { "\n" };
            text += &format!("{gap}; {}\n", options(*target));
        }
        let known = checkers.iter().position(|(other, _)| other == target);
        let index = known.unwrap_or_else(|| {
            checkers.push((*target, ExactText::new(*target)));
            checkers.len() - 1
        });
        text.extend(rows.iter().map(|row| line(&row.instruction, &mut checkers[index].1)));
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

fn line(instruction: &Instruction, checker: &mut ExactText) -> String {
    let comment = match instruction.is_valid() {
        true if checker.is_exact(instruction) => return instruction.text() + "\n",
        true => Some(format!(" ; {}", instruction.text())),
        false => instruction.would_be(Context::default()).map(|text| format!(" ; would be {text}")),
    };
    format!("{}{}\n", hex::directive(instruction.bytes()), comment.unwrap_or_default())
}
