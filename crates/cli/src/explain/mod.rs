//! What `--explain` puts under a row of the listing.

mod sheet;
mod table;

use crate::terminal::Colour;
use gfxlens_decoder::{Context, Cpu, Effects, Instruction};
use sheet::Sheet;

pub fn write_explanation(
    instruction: &Instruction,
    context: Context,
    assemblers_notes: &[String],
    colour: bool,
    out: &mut Vec<u8>,
) {
    let explanation = instruction.explain(context);
    let mut sheet = Sheet::new(out, colour);
    if let Some(problem) = instruction.problem() {
        sheet.labelled("problem", Colour::Red, &problem.message);
    }
    sheet.labelled("summary", Colour::Faint, &explanation.summary);
    if let Some(effects) = &explanation.effects {
        sheet.labelled("effects", Colour::Faint, &outline(effects));
        sheet.labelled("reads", Colour::Faint, &effects.reads.join(", "));
        sheet.labelled("writes", Colour::Faint, &effects.writes.join(", "));
    }
    for note in explanation.notes.iter().chain(assemblers_notes) {
        sheet.labelled("note", Colour::Yellow, note);
    }
    sheet.labelled("valid on", Colour::Green, &by_family(&explanation.valid_on));
    sheet.end_paragraph();

    table::write_fields(&explanation, &mut sheet);
    sheet.end_paragraph();

    for reason in &explanation.reasons {
        sheet.labelled("why", Colour::Faint, reason);
    }
    sheet.end_paragraph();
}

/// `8 bytes, may load, may store`
fn outline(effects: &Effects) -> String {
    let actions = [(effects.load, "load"), (effects.store, "store"), (effects.branch, "branch")];
    let actions = actions.iter().filter(|action| action.0);
    actions.fold(format!("{} bytes", effects.size), |text, (_, name)| text + ", may " + name)
}

/// A line for each family: `RDNA 4: gfx1200, gfx1201`.
fn by_family(cpus: &[Cpu]) -> String {
    let line = |cpus: &[Cpu]| {
        let names: Vec<&str> = cpus.iter().map(|cpu| cpu.name()).collect();
        format!("{}: {}", cpus[0].family(), names.join(", "))
    };
    cpus.chunk_by(|a, b| a.family() == b.family()).map(line).collect::<Vec<String>>().join("\n")
}
