//! What the tables know to differ between an instruction and its port.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::Instruction;
use crate::decode::Operation;
use crate::target::Features;
use crate::target::Generation::{Gfx8, Gfx10, Gfx11, Gfx12, Gfx13, Gfx1250};
use crate::traits::Traits;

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
        if gist(old) != gist(new) && !is_exec_compare(old) {
            caveats.push(format!("It may not do the same. There: {}", new.entry.summary()));
        }
        for (sign, verb) in [('<', "reads"), ('>', "writes")] {
            let is_new = |name: &&str| !traits(old).registers(sign).any(|known| known == *name);
            // Every vector instruction obeys EXEC and the mode, whether or not LLVM lists them.
            let added = traits(new).registers(sign).filter(is_new);
            let added = added.filter(|&name| sign == '>' || !["exec", "mode"].contains(&name));
            caveats.extend(added.map(|name| format!("It also {verb} {name} there.")));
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
        if from != to && from.min(to) < Gfx10 && traits(new).has(Traits::HALF_RESULT) {
            caveats
                .push("Before gfx10, a 16-bit result may clear the register's other half.".into());
        }
    }
    caveats
}

/// The summary without an aside on a flag, as in "(GDS if gds is set)". A target that lacks the flag refuses it.
fn gist(operation: &Operation) -> String {
    let summary = operation.entry.summary();
    let Some((head, tail)) = summary.split_once(" is set)") else { return summary.into() };
    [head.rsplit_once(" (").map_or(head, |(before, _)| before), tail].concat()
}

pub(super) fn is_exec_compare(operation: &Operation) -> bool {
    traits(operation).has(Traits::VALU) && traits(operation).has(Traits::WRITES_EXEC)
}

pub(super) fn traits(operation: &Operation) -> Traits {
    operation.entry.traits().with(operation.form.traits())
}
