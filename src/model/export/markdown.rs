//! An instruction's fields as a table for a review comment.

use super::bit_ranges;
use crate::model::{hex, listing::Row};
use gfxlens_decoder::{Field, Target};

pub fn table(row: &Row, target: Target) -> String {
    let explanation = row.instruction.explain(row.context);
    let subject = match row.instruction.problem() {
        Some(problem) => format!("Invalid: {}", escaped(&problem.message)),
        None => format!("`{}`", explanation.text),
    };
    let (cpu, dwords) = (target.cpu().name(), hex::dwords(row.instruction.bytes()));
    let format = explanation.format.map(|name| format!(", {name}")).unwrap_or_default();
    let mut text = format!("{subject} ({cpu}{format}, `{dwords}`)\n");
    if !explanation.fields.is_empty() {
        text += "\n| Field | Bits | Value | Meaning |\n|---|--:|--:|---|\n";
    }
    for field in &explanation.fields {
        text += &table_row("", field);
        text.extend(field.parts.iter().map(|part| table_row("↳ ", part)));
    }
    text.extend(explanation.notes.iter().map(|note| format!("\n> {}\n", escaped(note))));
    text
}

fn table_row(indent: &str, field: &Field) -> String {
    let (bits, meaning) = (bit_ranges(&field.bits), escaped(&field.meaning));
    format!("| {indent}{} | {bits} | {:#x} | {meaning} |\n", field.name, field.value)
}

/// Assembly is full of characters that Markdown acts on, as in `|v1|` and `/*…*/`.
fn escaped(text: &str) -> String {
    text.replace('|', "\\|").replace('*', "\\*").replace('<', "\\<")
}
