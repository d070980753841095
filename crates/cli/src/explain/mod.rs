//! What `--explain` puts under a row of the listing.

mod sheet;
mod table;

use crate::terminal::{FAINT, GREEN, RED, YELLOW};
use gfxlens_decoder::{Context, Cpu, Effects, Instruction};
use gfxlens_input::Input;
use sheet::Sheet;

pub fn write_explanation(
    input: &Input,
    instruction: &Instruction,
    context: Context,
    colour: bool,
    out: &mut Vec<u8>,
) {
    let explanation = input.explain(instruction, context);
    let mut sheet = Sheet::new(out, colour);
    if let Some(problem) = instruction.problem() {
        sheet.labelled("problem", RED, &problem.message);
    }
    sheet.labelled("summary", FAINT, &explanation.summary);
    if let Some(effects) = &explanation.effects {
        sheet.labelled("effects", FAINT, &outline(effects));
        sheet.labelled("reads", FAINT, &effects.reads.join(", "));
        sheet.labelled("writes", FAINT, &effects.writes.join(", "));
    }
    for note in &explanation.notes {
        sheet.labelled("note", YELLOW, note);
    }
    sheet.labelled("valid on", GREEN, &by_family(&explanation.valid_on));
    sheet.end_paragraph();

    table::write_fields(&explanation, &mut sheet);
    sheet.end_paragraph();

    for reason in &explanation.reasons {
        sheet.labelled("why", FAINT, reason);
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
