//! Which instructions an `s_delay_alu` means, counted as LLVM 23 counts when it inserts one.

use alloc::vec::Vec;

use crate::operand::Operand;
use crate::traits::Traits;
use crate::{Context, Instruction};

/// No scalar result takes longer than this many instructions to arrive.
const SCALAR_REACH: usize = 4;

/// An instruction in a stretch of consecutive code.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    context: Context,
    instruction: Instruction,
    is_entry: bool,
}

/// One dependency of an `s_delay_alu`. Its numbers are indices of the steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Wait {
    /// As in the text: `VALU_DEP_1`.
    pub name: &'static str,
    /// The instruction that waits, unless the steps end or jump away before it.
    pub waiter: Option<usize>,
    /// The instruction that it waits for, if the steps show one.
    pub producer: Option<usize>,
    /// Why the producer may be another, as a clause.
    pub doubt: Option<&'static str>,
}

pub(crate) struct Dependency {
    pub name: &'static str,
    /// How many instructions stand between the delay and the one that waits.
    pub skip: usize,
    pub awaited: Awaited,
}

#[derive(Clone, Copy)]
pub(crate) enum Awaited {
    /// The vector instruction so many back, not counting transcendental ones.
    Vector(usize),
    Transcendental(usize),
    /// The field counts cycles, so only the registers tell which scalar instruction is meant.
    Scalar,
    /// No instruction in particular.
    Cycles,
}

impl Step {
    /// `is_entry` says that a branch or a label leads here, so other code may have run just before.
    pub fn new(context: Context, instruction: Instruction, is_entry: bool) -> Step {
        Step { context, instruction, is_entry }
    }

    fn has(&self, traits: Traits) -> bool {
        self.instruction.outcome.is_ok_and(|operations| operations.traits().has(traits))
    }

    /// Whether the next step can run directly after this one.
    fn falls_through(&self) -> bool {
        let leaves = self.has(Traits::BRANCHES.with(Traits::ENDS_BLOCK));
        self.instruction.is_valid() && (!leaves || self.has(Traits::READS_CONDITION))
    }

    fn feeds(&self, later: &Step) -> bool {
        let [ours, theirs] = [self, later].map(|step| step.instruction.register_uses(step.context));
        ours.iter().filter(|each| each.writes).any(|written| {
            theirs.iter().any(|each| each.reads && each.registers.overlaps(written.registers))
        })
    }
}

impl Instruction {
    /// Whether [`waits`] has anything to say of it.
    pub fn has_waits(&self) -> bool {
        !self.dependencies().is_empty()
    }

    fn dependencies(&self) -> Vec<Dependency> {
        let Ok(operations) = &self.outcome else { return Vec::new() };
        let found = operations.first.form.operands().find_map(|operand| match operand {
            Operand::AluDelay(delay) => Some(delay.dependencies(&self.code).collect()),
            _ => None,
        });
        found.unwrap_or_default()
    }
}

/// What the step at index `delay` makes later instructions wait for. Empty for all but `s_delay_alu`.
pub fn waits(steps: &[Step], delay: usize) -> Vec<Wait> {
    let dependencies = steps.get(delay).map(|step| step.instruction.dependencies());
    let resolve = |Dependency { name, skip, awaited }| {
        let waiter = Some(delay + 1 + skip).filter(|&waiter| {
            waiter < steps.len() && steps[delay..waiter].iter().all(Step::falls_through)
        });
        let producer = waiter.and_then(|waiter| producer(steps, waiter, awaited));
        let doubt = producer.zip(waiter).and_then(|(from, to)| doubt(&steps[from..=to], awaited));
        Wait { name, waiter, producer, doubt }
    };
    dependencies.into_iter().flatten().map(resolve).collect()
}

fn producer(steps: &[Step], waiter: usize, awaited: Awaited) -> Option<usize> {
    let earlier = (0..waiter).rev().take_while(|&index| steps[index].falls_through());
    let is_transcendental = |index: usize| steps[index].has(Traits::TRANS32);
    match awaited {
        Awaited::Vector(back) => earlier
            .filter(|&index| steps[index].has(Traits::VALU) && !is_transcendental(index))
            .nth(back - 1),
        Awaited::Transcendental(back) => {
            earlier.filter(|&index| is_transcendental(index)).nth(back - 1)
        }
        Awaited::Scalar => earlier
            .filter(|&index| !steps[index].instruction.has_waits())
            .take(SCALAR_REACH)
            .find(|&index| steps[index].has(Traits::SALU) && steps[index].feeds(&steps[waiter])),
        Awaited::Cycles => None,
    }
}

/// `path` runs from the producer to the waiter.
fn doubt(path: &[Step], awaited: Awaited) -> Option<&'static str> {
    let counted = &path[..path.len() - 1];
    if path[1..].iter().any(|step| step.is_entry) {
        Some("unless a branch led here")
    } else if !matches!(awaited, Awaited::Scalar)
        && counted.iter().any(|step| step.has(Traits::TRANS64))
    {
        Some("if f64 counts as VALU, as it does from LLVM 23")
    } else {
        None
    }
}
