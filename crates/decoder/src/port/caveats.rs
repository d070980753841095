//! What the tables know to differ between an instruction and its port.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::Instruction;
use crate::decode::Operation;
use crate::isa::{Quirks, State};
use crate::target::Features;
use crate::target::Generation::{Gfx8, Gfx10, Gfx11, Gfx12, Gfx13, Gfx1250};

const FLOAT8: Features = Features::of("fp8-insts");

pub(super) fn between(old: &Instruction, new: &Instruction) -> Vec<String> {
    let mut caveats = Vec::new();
    let (Ok(olds), Ok(news)) = (&old.outcome, &new.outcome) else { return caveats };
    let [from, to] = [old, new].map(|each| each.code.target.generation());
    let [had_ocp, has_ocp] =
        [old, new].map(|each| each.code.target.features().contains(Features::GFX950));
    let spans = |first| (from < first) != (to < first);
    for (old, new) in olds.iter().zip(news.iter()) {
        // `meaning` has dealt with the difference between the comparisons.
        if !old.entry.means_the_same_as(new.entry) && !is_exec_compare(old) {
            caveats.push(format!("It may not do the same. There: {}", new.entry.summary()));
        }
        let (before, after) = (old.properties(), new.properties());
        // Every vector instruction obeys EXEC and the mode, whether or not its row says so.
        let reads = after.reads - before.reads - State::EXEC - State::MODE;
        for (verb, added) in [("reads", reads), ("writes", after.writes - before.writes)] {
            let names = added
                .difference(State::MEMORY)
                .iter_names()
                .map(|(name, _)| name.to_ascii_lowercase());
            caveats.extend(names.map(|name| format!("It also {verb} {name} there.")));
        }
        // gfx942 and gfx950 share their summaries.
        if from == to && had_ocp != has_ocp && new.entry.needs().on.contains(FLOAT8) {
            caveats.push("The 8-bit floats have another exponent bias there.".into());
        }
        let fields = new.form.layout().fields();
        let has_descriptor = fields.iter().any(|field| field.name.as_str().ends_with("RSRC"));
        if has_descriptor && [Gfx8, Gfx10, Gfx11, Gfx12, Gfx1250, Gfx13].into_iter().any(spans) {
            caveats.push("The resource descriptor may need another layout there.".into());
        }
        if from != to && from.min(to) < Gfx10 && new.properties().has(Quirks::HALF_RESULT) {
            caveats
                .push("Before gfx10, a 16-bit result may clear the register's other half.".into());
        }
    }
    caveats
}

pub(super) fn is_exec_compare(operation: &Operation) -> bool {
    operation.properties().is_vector_alu() && operation.properties().writes_exec()
}
