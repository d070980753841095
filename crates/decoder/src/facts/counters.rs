//! Which counter each generation raises for each kind of work.

use crate::isa::{Events, Unit};
use crate::model::{Counter, Facts};
use crate::target::Generation::{self, Gfx6, Gfx10, Gfx12, Gfx1250};

/// The counter before gfx10, on gfx10 and gfx11, and from gfx12.
const COUNTERS: [(Events, [Counter; 3]); 9] = {
    use Counter::*;
    [
        (Events::LOAD, [Vm, Vm, Load]),
        (Events::STORE, [Vm, Vs, Store]),
        (Events::SAMPLE, [Vm, Vm, Sample]),
        (Events::BVH, [Vm, Vm, Bvh]),
        (Events::DS, [Lgkm, Lgkm, Ds]),
        (Events::KM, [Lgkm, Lgkm, Km]),
        (Events::EXP, [Exp; 3]),
        (Events::ASYNC, [Async; 3]),
        (Events::TENSOR, [Tensor; 3]),
    ]
};

/// `facts` is complete but for the counters and the implicit operands.
#[inline]
pub(super) fn add(mut events: Events, generation: Generation, facts: &mut Facts) {
    if events.is_empty() {
        return;
    }
    // The data of a store stays in its VGPRs for a while there.
    if generation == Gfx6 && events.intersects(Events::STORE | Events::ATOMIC) {
        events |= Events::EXP;
    }
    if events.contains(Events::ATOMIC) {
        let returns = facts.operands.iter().any(|operand| operand.access.writes());
        events |= if returns { Events::LOAD } else { Events::STORE };
    }
    let era = usize::from(generation >= Gfx10) + usize::from(generation >= Gfx12);
    let raised = COUNTERS.iter().filter(|(event, _)| events.contains(*event));
    facts.counters.extend(raised.map(|(_, counters)| counters[era]));
    let has_address = matches!(facts.unit, Unit::ScalarMemory | Unit::VectorMemory)
        && (facts.loads || facts.stores);
    if generation == Gfx1250 && has_address && !events.contains(Events::TENSOR) {
        facts.counters.push(Counter::X);
    }
}
