//! The table of fields that `--explain` puts under a row of the listing.

use crate::terminal::Colour;
use gfxlens_decoder::{Explanation, Field, FieldRole};
use std::io::{self, Write};

const INDENT: &str = "    ";
/// Wider fields are numbers, which read better in hex alone.
const MAX_BINARY_DIGITS: usize = 16;

pub fn write_fields(explanation: &Explanation, colour: bool, out: &mut Vec<u8>) -> io::Result<()> {
    if let Some(format) = explanation.format {
        let heading = [format, "bits", "binary", "value"].map(String::from);
        let rows: Vec<[String; 4]> = explanation.fields.iter().map(cells).collect();
        let widths: [usize; 4] = std::array::from_fn(|column| {
            rows.iter().map(|row| row[column].len()).fold(heading[column].len(), usize::max)
        });
        let mut write_row = |cells: &[String; 4], meaning: &str, row_colour: Colour| {
            let ([name, bits, binary, value], [w0, w1, w2, w3]) = (cells, widths);
            let row = format!("{name:w0$}  {bits:>w1$}  {binary:>w2$}  {value:>w3$}  {meaning}");
            write!(out, "{INDENT}")?;
            row_colour.when(colour).paint(out, |out| out.extend_from_slice(row.as_bytes()));
            writeln!(out)
        };
        write_row(&heading, "meaning", Colour::Bold)?;
        for (row, field) in rows.iter().zip(&explanation.fields) {
            let is_idle = field.role == FieldRole::Unused && field.value == 0;
            write_row(row, &field.meaning, Colour::Faint.when(is_idle))?;
        }
    }
    writeln!(out)
}

/// The name, bits, binary and value cells of a field.
fn cells(field: &Field) -> [String; 4] {
    let range = |&(high, low): &(u8, u8)| {
        if high == low { high.to_string() } else { format!("{high}:{low}") }
    };
    let bits = field.bits.iter().map(range).collect::<Vec<String>>().join(",");
    let width: usize = field.bits.iter().map(|&(high, low)| usize::from(high - low) + 1).sum();
    let value = field.value;
    let binary =
        if width <= MAX_BINARY_DIGITS { format!("{value:0width$b}") } else { String::new() };
    [field.name.into(), bits, binary, format!("{value:#x}")]
}
