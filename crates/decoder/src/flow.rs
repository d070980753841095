//! Which instructions an `s_delay_alu` means, counted as LLVM 23 counts when it inserts one.

use alloc::vec::Vec;

use crate::facts::{Flow, Unit};
use crate::operand::{Awaited, Dependency, OperandSlot};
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

impl Step {
    /// `is_entry` says that a branch or a label leads here, so other code may have run just before.
    pub fn new(context: Context, instruction: Instruction, is_entry: bool) -> Step {
        Step { context, instruction, is_entry }
    }

    fn unit(&self) -> Option<Unit> {
        Some(self.instruction.facts(self.context)?.unit)
    }

    /// Whether the next step can run directly after this one.
    fn falls_through(&self) -> bool {
        let facts = self.instruction.facts(self.context);
        facts.is_some_and(|facts| matches!(facts.flow, Flow::Next | Flow::Branch))
    }

    fn feeds(&self, later: &Step) -> bool {
        let [ours, theirs] = [self, later].map(|step| step.instruction.facts(step.context));
        ours.zip(theirs).is_some_and(|(ours, theirs)| {
            ours.writes().any(|written| theirs.reads().any(|read| read.overlaps(written)))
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
            OperandSlot::AluDelay(delay) => Some(delay.dependencies(&self.code).collect()),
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
    let is_transcendental = |index: usize| steps[index].unit() == Some(Unit::Transcendental);
    match awaited {
        Awaited::Vector(back) => earlier
            .filter(|&index| {
                steps[index].unit().is_some_and(Unit::is_vector_alu) && !is_transcendental(index)
            })
            .nth(back - 1),
        Awaited::Transcendental(back) => {
            earlier.filter(|&index| is_transcendental(index)).nth(back - 1)
        }
        Awaited::Scalar => earlier
            .filter(|&index| !steps[index].instruction.has_waits())
            .take(SCALAR_REACH)
            .find(|&index| {
                steps[index].unit() == Some(Unit::Scalar) && steps[index].feeds(&steps[waiter])
            }),
        Awaited::Cycles => None,
    }
}

/// `path` runs from the producer to the waiter.
fn doubt(path: &[Step], awaited: Awaited) -> Option<&'static str> {
    let counted = &path[..path.len() - 1];
    if path[1..].iter().any(|step| step.is_entry) {
        Some("unless a branch led here")
    } else if !matches!(awaited, Awaited::Scalar)
        && counted.iter().any(|step| step.unit() == Some(Unit::Transcendental64))
    {
        Some("if f64 counts as VALU, as it does from LLVM 23")
    } else {
        None
    }
}
