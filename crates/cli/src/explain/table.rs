//! The table of fields.

use super::sheet::{INDENT, Sheet};
use crate::terminal::{BOLD, FAINT, PLAIN, RED};
use gfxlens_decoder::{Explanation, Field, FieldRole};

/// Stands in place of the indent on the row of the field at fault.
const FAULT_MARK: &str = "  > ";
const PART_INDENT: &str = "  ";
/// Wider fields are numbers, which read better in hex alone.
const MAX_BINARY_DIGITS: usize = 16;

/// The name, bits, binary and value of a row.
type Cells = [String; 4];

pub fn write_fields(explanation: &Explanation, sheet: &mut Sheet) {
    let Some(format) = explanation.format else { return };
    let heading = [format, "bits", "binary", "value"].map(String::from);
    let (own, following) = (rows(&explanation.fields), rows(&explanation.following_fields));
    let [w0, w1, w2, w3] = std::array::from_fn(|column| {
        let widths = own.iter().chain(&following).map(|(cells, _)| cells[column].len());
        widths.fold(heading[column].len(), usize::max)
    });
    let margin = |margin: &str, [name, bits, binary, value]: &Cells| {
        format!("{margin}{name:w0$}  {bits:>w1$}  {binary:>w2$}  {value:>w3$}  ")
    };
    let write_rows = |rows: &[(Cells, &Field)], sheet: &mut Sheet| {
        for (cells, field) in rows {
            if field.at_fault {
                let meaning = format!("at fault: {}", field.meaning);
                sheet.hanging(&margin(FAULT_MARK, cells), RED, &meaning, RED);
            } else {
                let colour =
                    if field.role == FieldRole::Unused && field.value == 0 { FAINT } else { PLAIN };
                sheet.hanging(&margin(INDENT, cells), colour, &field.meaning, colour);
            }
            if !field.purpose.is_empty() {
                let comment = margin(INDENT, &Cells::default()) + "; ";
                sheet.hanging(&comment, FAINT, field.purpose, FAINT);
            }
        }
    };

    sheet.hanging(&margin(INDENT, &heading), BOLD, "meaning", BOLD);
    write_rows(&own, sheet);
    if !following.is_empty() {
        let title = "not consumed: what the format would read from the dwords that follow";
        sheet.hanging(INDENT, PLAIN, title, BOLD);
        write_rows(&following, sheet);
    }
}

/// A row for each field, with its sub-fields under it.
fn rows(fields: &[Field]) -> Vec<(Cells, &Field)> {
    let mut rows = Vec::new();
    for field in fields {
        rows.push((cells(field, ""), field));
        rows.extend(field.parts.iter().map(|part| (cells(part, PART_INDENT), part)));
    }
    rows
}

fn cells(field: &Field, indent: &str) -> Cells {
    let range = |&(high, low): &(u8, u8)| {
        if high == low { high.to_string() } else { format!("{high}:{low}") }
    };
    let bits = field.bits.iter().map(range).collect::<Vec<String>>().join(",");
    let width: usize = field.bits.iter().map(|&(high, low)| usize::from(high - low) + 1).sum();
    let value = field.value;
    let binary =
        if width <= MAX_BINARY_DIGITS { format!("{value:0width$b}") } else { String::new() };
    [format!("{indent}{}", field.name), bits, binary, format!("{value:#x}")]
}
