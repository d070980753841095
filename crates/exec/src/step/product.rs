//! Runs a matrix product's rule for each element of its result.

use crate::language::{Cell, Frame};
use crate::matrix::BoundMatrix;
use crate::number::Mode;
use crate::plan::Plan;
use crate::wave::{Patch, Register, Wave};

pub(super) fn multiply(plan: &Plan, wave: &Wave, patches: &mut Vec<(Register, usize, Patch)>) {
    let pass = &plan.passes[0];
    let mut frame = Frame::new(&pass.program, pass.mode(wave.word(Register::MODE, 0).bits));
    // The matrices are the pass's first operands, and any others are the same for every element.
    let (matrices, others) = pass.operands.split_at(plan.matrices.len());
    for (operand, slots) in others {
        frame.set(slots.start, operand.ports[0].load(wave, 0, frame.mode));
    }
    let all = plan.matrices.iter().zip(matrices.iter().map(|(_, slots)| slots.clone()));
    let (results, sources): (Vec<_>, Vec<_>) =
        all.partition(|(each, _)| each.operand.access.writes());
    let (result, result_slots) = &results[0];
    let values: Vec<Vec<Cell>> =
        sources.iter().map(|(source, _)| elements(source, wave, frame.mode)).collect();

    for place in &result.matrix.places {
        let [block, row, column] = [place.block, place.row, place.column].map(usize::from);
        for ((source, slots), values) in sources.iter().zip(&values) {
            let [rows, columns] = [source.matrix.rows, source.matrix.columns].map(usize::from);
            for (k, slot) in slots.clone().enumerate() {
                let (row, column) = match source.operand.name {
                    "C" => (row, column),
                    _ if source.sums_rows => (k, column),
                    _ => (row, k),
                };
                frame.set(slot, values[(block * rows + row) * columns + column]);
            }
        }
        frame.run_alone(&pass.program);
        let (cell, lane) = (frame.get(result_slots.start), usize::from(place.lane));
        patches.extend(
            result
                .port(place)
                .store(cell, lane, frame.mode)
                .map(|(register, patch)| (register, lane, patch)),
        );
    }
}

/// By block, row and column. Where an element's copies differ, it is not known which the hardware takes.
fn elements(source: &BoundMatrix, wave: &Wave, mode: Mode) -> Vec<Cell> {
    let copies = source
        .matrix
        .places
        .chunk_by(|a, b| (a.block, a.row, a.column) == (b.block, b.row, b.column));
    let element = |copies: &[crate::matrix::Place]| {
        let cells =
            copies.iter().map(|place| source.port(place).load(wave, place.lane.into(), mode));
        cells.reduce(Cell::or)
    };
    copies.filter_map(element).collect()
}
