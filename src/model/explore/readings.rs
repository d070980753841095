//! The same bytes on every CPU, grouped by result.

use crate::model::listing::{Listing, Row};
use crate::model::target::with_cpu;
use gfxlens_decoder::{Cpu, Instruction, Target};

/// What some CPUs make of the bytes.
pub struct Reading {
    /// As the first of them decodes it.
    pub instruction: Instruction,
    /// The text, or why there is none.
    pub result: String,
    pub cpus: Vec<Cpu>,
}

/// The reading on `current` comes first, then the other valid ones. Each CPU has the attributes
/// that switching to it would give, and may read on into the bytes after the row.
pub fn readings(listing: &Listing, row: &Row, current: Target) -> Vec<Reading> {
    let region = &listing.code().regions()[row.region];
    let bytes = &region.bytes()[row.offset - listing.code().start_of(row.region)..];
    let mut readings = vec![Reading::of(row.instruction, current.cpu())];
    for cpu in Cpu::all() {
        let new = match cpu == current.cpu() {
            true => Reading::of(row.instruction, cpu),
            false => Reading::of(region.target(with_cpu(current, cpu)).decode(bytes), cpu),
        };
        let index = readings.iter().position(|known| known.is_like(&new)).unwrap_or_else(|| {
            let valid = readings[1..].iter().filter(|known| known.instruction.is_valid()).count();
            let index = if new.instruction.is_valid() { 1 + valid } else { readings.len() };
            readings.insert(index, new);
            index
        });
        readings[index].cpus.push(cpu);
    }
    readings
}

impl Reading {
    fn of(instruction: Instruction, cpu: Cpu) -> Reading {
        let result = match instruction.problem() {
            // Without the name, CPUs that refuse it for one reason fall in one group.
            Some(problem) => match problem.message.strip_prefix(cpu.name()) {
                Some(rest) => format!("This GPU{rest}"),
                None => problem.message.replace(cpu.name(), "this GPU"),
            },
            None => instruction.text(),
        };
        Reading { instruction, result, cpus: Vec::new() }
    }

    fn is_like(&self, other: &Reading) -> bool {
        self.result == other.result && self.instruction.bytes() == other.instruction.bytes()
    }

    /// Its length, and how that differs from the `selected` one. Empty when it is not valid.
    pub fn length_beside(&self, selected: &Instruction) -> String {
        let (own, other) = (self.instruction.bytes().len(), selected.bytes().len());
        match own.abs_diff(other) {
            _ if !self.instruction.is_valid() => String::new(),
            0 => format!("{own} bytes"),
            more if own > other => format!("{own} bytes: takes the next {more} too"),
            fewer => format!("{own} bytes: leaves the last {fewer}"),
        }
    }
}
