//! The functions that LLVM gives every program.

use super::number::Number;
use crate::Cpu;
use crate::target::Generation;

const FUNCTIONS: [&str; 8] =
    ["max", "min", "or", "alignto", "totalnumvgprs", "extrasgprs", "instprefsize", "occupancy"];

pub(crate) fn is_function(name: &str) -> bool {
    FUNCTIONS.contains(&name)
}

/// The result of a function, for code that runs on `cpu`.
pub(super) fn call<'a>(
    name: &str,
    arguments: &[Number<'a>],
    cpu: Option<Cpu>,
) -> Result<Number<'a>, &'static str> {
    let generation = cpu.map(Cpu::generation).ok_or("this function depends on the CPU");
    let fold = |operation: fn(i64, i64) -> i64| {
        let step = |a, &b| Number::compute([a, b], |[a, b]| Ok(operation(a, b)));
        arguments.iter().try_fold(arguments[0], step)
    };
    match name {
        "max" => fold(i64::max),
        "min" => fold(i64::min),
        "or" => fold(|a, b| a | b),
        "alignto" => apply(arguments, "it takes a value and an alignment", |[value, step]| {
            align_up(value, step)
        }),
        "totalnumvgprs" => apply(arguments, "it takes counts of AGPRs and VGPRs", |[a, v]| {
            let shares_file = matches!(generation?, Generation::Gfx90a | Generation::Gfx942);
            Ok(if shares_file && a != 0 { align_up(v, 4)?.wrapping_add(a) } else { a.max(v) })
        }),
        "extrasgprs" => {
            let usage = "it takes whether VCC, flat scratch and XNACK are used";
            apply(arguments, usage, |uses| Ok(extra_sgprs(generation?, uses.map(|n| n != 0))))
        }
        "instprefsize" => apply(arguments, "it takes a size of code", |[size]| {
            let most_lines = if generation? >= Generation::Gfx12 { 255 } else { 63 };
            Ok((size as u64).div_ceil(128).min(most_lines) as i64)
        }),
        _ => apply(arguments, "it takes nine numbers", occupancy),
    }
}

fn apply<'a, const N: usize>(
    arguments: &[Number<'a>],
    usage: &'static str,
    operation: impl FnOnce([i64; N]) -> Result<i64, &'static str>,
) -> Result<Number<'a>, &'static str> {
    Number::compute(arguments.try_into().map_err(|_| usage)?, operation)
}

fn align_up(value: i64, step: i64) -> Result<i64, &'static str> {
    let aligned = (value as u64).checked_next_multiple_of(step as u64);
    aligned.map(|value| value as i64).ok_or("this has no such multiple")
}

/// The special registers lie above a kernel's own in a fixed order, so the highest one decides.
fn extra_sgprs(generation: Generation, [vcc, flat_scratch, xnack]: [bool; 3]) -> i64 {
    use Generation::*;
    match generation {
        Gfx942 => 6,
        Gfx8 | Gfx9 | Gfx90a if flat_scratch => 6,
        Gfx8 | Gfx9 | Gfx90a if xnack => 4,
        Gfx6 | Gfx7 if flat_scratch => 4,
        _ => 2 * i64::from(vcc),
    }
}

/// How many waves the register files have room for.
fn occupancy(arguments: [i64; 9]) -> Result<i64, &'static str> {
    let [most, vgpr_step, all_vgprs, start, all_sgprs, sgpr_step, reserved, sgprs, vgprs] =
        arguments;
    let mut waves = start;
    for (used, more, step, all) in
        [(sgprs, reserved, sgpr_step, all_sgprs), (vgprs, 0, vgpr_step, all_vgprs)]
    {
        if used != 0 {
            let room = all.checked_div(align_up(used, step)?.wrapping_add(more));
            waves = waves.min(room.unwrap_or(most).max(1).min(most));
        }
    }
    Ok(waves)
}
