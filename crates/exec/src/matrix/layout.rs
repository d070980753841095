//! Works out one matrix's formula and places.

use super::{Place, formula};
use crate::binding::Operation;
use crate::language::{Cell, Compiler, Expression, Frame, tokens};
use crate::number::Mode;
use crate::refusal::Refusal;
use crate::table;

/// What the formulas need to know of a matrix.
pub(super) struct Size {
    /// Blocks, rows and columns.
    pub counts: [u32; 3],
    /// Whether its rows are what is summed over, as in B.
    pub sums_rows: bool,
    /// The bits of an element.
    pub bits: u32,
    /// The bits of the elements that it goes with. For indices, those are A's.
    pub width: u32,
}

const COORDINATES: [&str; 4] = ["block", "row", "column", "copy"];

pub(super) fn lay_out(
    operation: &Operation,
    name: &str,
    size: &Size,
) -> Result<(Vec<String>, Vec<Place>), Refusal> {
    let target = operation.instruction.target();
    let shape = operation.facts.matrix.expect("the rule is for a matrix product");
    let [blocks, rows, columns] = size.counts;
    let mut compiler = Compiler::default();
    let [_, row, column, _] = COORDINATES.map(|name| compiler.input(name));
    let (across, along, length) =
        if size.sums_rows { (column, row, rows) } else { (row, column, columns) };
    compiler.alias("i", Expression::Slot(across));
    compiler.alias("k", Expression::Slot(along));
    let constants = [
        ("M", shape.m.into()),
        ("K", length),
        ("BLOCKS", blocks),
        ("BITS", size.bits),
        ("WIDTH", size.width),
        ("LANES", target.wave_size()),
        ("COPIES", 1),
    ];
    constants.into_iter().for_each(|(name, value)| compiler.constant(name, i128::from(value)));

    for lines in table::layout(name, operation.mnemonic, target.cpu()) {
        for word in lines.iter().flat_map(|line| tokens(line)) {
            let absent = table::is_optional(word, target.cpu()).then_some(0);
            if let Some(value) = operation.modifier(word).or(absent) {
                compiler.constant(word, i128::from(value));
            }
        }
        compiler.constant("UNDEFINED", false);
        compiler.compile(lines.iter().copied());
        if compiler.result("UNDEFINED").and_then(|each| each.as_number()) != Some(0) {
            let reason =
                lines.iter().find_map(|line| line.strip_prefix("# ")).expect("the table says why");
            return Err(Refusal(reason.into()));
        }
    }
    let program = compiler.finish();
    let copies = program.result("COPIES").and_then(|copies| copies.as_number()).unwrap_or(1) as u32;
    let counts = [blocks, rows, columns, copies];
    let formula = formula::written_out(&program, &counts, &["lane", "register", "bit"]);
    let places = places(&formula, counts);
    Ok((formula, places))
}

/// From the very text that the user is given.
fn places(formula: &[String], [blocks, rows, columns, copies]: [u32; 4]) -> Vec<Place> {
    let mut compiler = Compiler::default();
    let slots = COORDINATES.map(|name| compiler.input(name));
    compiler.compile(formula.iter().map(String::as_str));
    let program = compiler.finish();
    let results = ["register", "lane", "bit"]
        .map(|name| program.result(name).expect("each formula gives it"));
    let mut frame = Frame::new(&program, Mode::PLAIN);
    let place = |index: u32| {
        let coordinates = [
            index / copies / columns / rows,
            index / copies / columns % rows,
            index / copies % columns,
            index % copies,
        ];
        for (slot, value) in slots.into_iter().zip(coordinates) {
            frame.set(slot, Cell::of(i128::from(value)));
        }
        frame.run_alone(&program);
        let [register, lane, bit] = results
            .each_ref()
            .map(|result| frame.result(result, 0).number().expect("all is known") as u8);
        let [block, row, column, _] = coordinates.map(|value| value as u8);
        Place { block, row, column, register, lane, bit }
    };
    (0..blocks * rows * columns * copies).map(place).collect()
}
