//! Gives each register operand of an example the lowest aligned registers that are still free.
//!
//! Fields number registers in many ways, so this counts a field up until it names what it wants.

use alloc::vec::Vec;

use super::example::Example;
use crate::facts::{Operand, RegisterFile};
use crate::{Context, Field, FieldRole};

/// The code of v0 in a field that takes scalars too.
const FIRST_VGPR: u32 = 256;

const FILES: [RegisterFile; 3] =
    [RegisterFile::Vector, RegisterFile::Scalar, RegisterFile::Accumulator];

/// Consecutive registers of one of the [`FILES`].
struct Registers {
    file: usize,
    first: u32,
    count: u32,
}

/// Leaves the `kept` fields as they are. A field that takes either gets VGPRs, unless the example
/// `is_doubted` and does better with SGPRs there, which is slow to find out.
pub(super) fn allocate(mut example: Example, kept: &[&Field], is_doubted: bool) -> Example {
    let explanation = example.explain();
    let mut operands: Vec<(usize, &Field, bool)> = Vec::new();
    for (index, operand) in named_registers(&example).into_iter().enumerate() {
        let field = explanation.fields.iter().find(|field| {
            matches!(field.role, FieldRole::Source | FieldRole::Destination)
                && operand.field.exists()
                && field.bits.iter().any(|&(high, low)| (low..=high).contains(&operand.field.low))
        });
        let is_free = |field: &&Field| {
            let mut taken = kept.iter().copied().chain(operands.iter().map(|&(_, field, _)| field));
            !taken.any(|taken| taken.bits == field.bits)
        };
        if let Some(field) = field.filter(is_free) {
            operands.push((
                index,
                field,
                operand.operation == 1 && field.role == FieldRole::Source,
            ));
        }
    }

    let mut free = [0; FILES.len()];
    for (index, field, is_second_source) in operands {
        let start = example.with(field, 0).unwrap_or(example);
        let vector = example
            .with(field, FIRST_VGPR)
            .filter(|other| !is_doubted || other.doubts() <= start.doubts());
        let lowest = if vector.is_some() { FIRST_VGPR } else { 0 };
        let mut fitting = (lowest..lowest + 128).filter_map(|value| {
            let other = example.with(field, value)?;
            let registers = registers_at(&other, index)?;
            let is_aligned = registers.first % registers.count.next_power_of_two().min(4) == 0;
            (is_aligned && registers.first >= free[registers.file]).then_some((other, registers))
        });
        let Some(mut chosen) = fitting.next() else { continue };
        // The halves of a dual instruction must read from different banks.
        if is_doubted && is_second_source {
            for other in fitting.take(3) {
                if other.0.doubts() < chosen.0.doubts() {
                    chosen = other;
                }
            }
        }
        example = chosen.0;
        free[chosen.1.file] = chosen.1.first + chosen.1.count;
    }
    example
}

fn named_registers(example: &Example) -> Vec<Operand> {
    let facts = example.instruction().facts(Context::default());
    facts
        .iter()
        .flat_map(|facts| facts.operands())
        .copied()
        .filter(Operand::is_named_register)
        .collect()
}

/// The text's register number `index`, if it is in one of the [`FILES`].
fn registers_at(example: &Example, index: usize) -> Option<Registers> {
    let named = named_registers(example).get(index)?.named_registers()?;
    let file = FILES.iter().position(|&file| file == named.file)?;
    Some(Registers { file, first: named.first.into(), count: named.count.into() })
}
