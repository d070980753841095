//! From a snapshot to a fragment.

use super::spelling::Spelling;
use crate::model::dump::DumpView;
use crate::model::run::NOTATIONS;
use crate::model::structure::StructureView;
use crate::model::view::{Pane, View};
use crate::model::{Snapshot, code::MachineCode, excerpt::Excerpt, target::Basis};
use gfxlens_api::link::{Fragment, Parts, Written};

/// The link to a file, which holds a part of its code and no text.
pub fn write_excerpt(snapshot: &Snapshot, excerpt: &Excerpt) -> Written {
    let start = snapshot.selection.saturating_sub(excerpt.selection);
    let anchor = snapshot.view.anchor.map(|anchor| anchor.saturating_sub(start));
    let mut view = Fragment::default();
    add_selection(&mut view, excerpt.selection, anchor);
    let (target, code) = (of_target(snapshot), of_code(snapshot, &excerpt.code));
    Parts { target, code, view, text: Some(Fragment::default()) }.join()
}

/// The link without its code and text, for a history entry that keeps the text itself.
pub fn write_bare(snapshot: &Snapshot) -> String {
    let mut link = of_target(snapshot);
    add_view(&mut link, snapshot);
    add_inputs_of_tabs(&mut link, &snapshot.view);
    link.into()
}

pub fn write(snapshot: &Snapshot) -> Written {
    let (mut view, code) = (Fragment::default(), snapshot.source.code_to_share());
    add_view(&mut view, snapshot);
    let (target, text) = (of_target(snapshot), of_text(snapshot, &code));
    Parts { target, code: of_code(snapshot, &code), view, text }.join()
}

fn of_target(Snapshot { target, basis, view, .. }: &Snapshot) -> Fragment {
    let auto = match basis {
        Basis::Chosen => None,
        Basis::Named => Some("named"),
        Basis::Guess => Some("guess"),
        Basis::Pending => Some("pending"),
    };
    let mut link = Fragment::of_target(*target, auto);
    add_pane(&mut link, view);
    if let Some(StructureView { kind, index }) = view.structure {
        link.word("kind", kind.name());
        (index > 0).then(|| link.number("item", index as u64));
    }
    link
}

fn of_code(snapshot: &Snapshot, code: &MachineCode) -> Option<Fragment> {
    let mut link = Fragment::of_code(code.regions(), &code.pcs)?;
    add_inputs_of_tabs(&mut link, &snapshot.view);
    Some(link)
}

fn of_text(Snapshot { source, target, .. }: &Snapshot, code: &MachineCode) -> Option<Fragment> {
    let mut link = Fragment::default();
    match Spelling::of(&source.text, code, *target) {
        Some(Spelling::Llvm) => {}
        Some(spelling) => link.word("as", spelling.name()),
        None => return Fragment::of_text(&source.text, source.adjustments.is_assembly),
    }
    Some(link)
}

fn add_pane(link: &mut Fragment, view: &View) {
    if view.pane == Pane::default() {
        return;
    }
    link.word("view", view.pane.name());
    let format = if view.pane == Pane::Opcodes { &view.map } else { &view.format };
    for (key, text) in [("format", format), ("find", &view.query)] {
        if !text.is_empty() {
            link.name(key, text);
        }
    }
}

/// They can be long, so they are compressed with the code.
fn add_inputs_of_tabs(link: &mut Fragment, view: &View) {
    match view.pane {
        Pane::Compare => add_comparison(link, view),
        Pane::Run => add_run(link, view),
        _ => {}
    }
    // An excerpt has only the one wave.
    match &view.dump {
        DumpView { excerpt, .. } if !excerpt.is_empty() => link.text("dump", excerpt),
        DumpView { wave: Some(wave), .. } => link.number("wave", *wave as u64),
        DumpView { .. } => {}
    }
}

fn add_comparison(link: &mut Fragment, view: &View) {
    if view.ignores_registers {
        link.word("ignore", "registers");
    }
    if !view.earlier.is_empty() {
        link.text("earlier", &view.earlier);
    }
}

fn add_run(link: &mut Fragment, View { run, .. }: &View) {
    if run.is_of_selection {
        link.word("run", "selection");
    }
    if !run.settings.is_empty() {
        link.text("set", &run.settings.join(";"));
    }
    if let Some(address) = run.start {
        link.number("at", address);
    }
    if let Some(step) = run.step {
        link.number("step", step as u64);
    }
    if let Some((_, name, _)) = NOTATIONS[1..].iter().find(|each| each.0 == run.notation) {
        link.word("values", name);
    }
    if run.has_edge_cases {
        link.word("cases", "edge");
    }
}

fn add_selection(link: &mut Fragment, selection: usize, anchor: Option<usize>) {
    if let Some(anchor) = anchor {
        link.number("from", anchor as u64);
    }
    if selection != 0 {
        link.number("sel", selection as u64);
    }
}

fn add_view(link: &mut Fragment, Snapshot { source, selection, view, .. }: &Snapshot) {
    add_selection(link, *selection, view.anchor);
    // Where only the text is left of a link, it would open on the PC.
    if *selection == 0 && source.code.opening_offset() != 0 {
        link.number("sel", 0);
    }
    let chosen = source.adjustments;
    link.attributes("modes", &chosen.modes.mattr());
    if let Some(index) = chosen.object.filter(|_| source.file.is_none()) {
        link.number("array", index as u64);
    }
    link.reading(chosen.form, chosen.byte_order, chosen.address, chosen.skip);
}
