//! Everything about the selected instruction.

use super::editing::{Editor, text_control};
use super::refusal::{refusal, valid_on};
use super::{assembly::linked_text, bit_diagram::bit_diagram, count};
use super::{effects::effects, field_table::field_table};
use crate::browser::size::measured;
use crate::markup::*;
use crate::model::listing::Row;
use crate::state::State;
use gfxlens_decoder::Explanation;
use leptos::prelude::*;

pub fn inspector() -> AnyView {
    let (state, editor) = (State::get(), Editor::get());
    let element = NodeRef::new();
    let width = measured(element, 640.0, |element| element.client_width().into());
    // Another instruction opens at its top, where its notes are.
    Effect::new(move || {
        let is_edited = state.selected().and_then(|row| editor.held_height(&row)).is_some();
        let pane = element.get().and_then(|element| element.parent_element());
        if let Some(pane) = pane.filter(|_| !is_edited) {
            pane.set_scroll_top(0);
        }
    });
    let contents = move || {
        let (row, explanation) = (state.selected()?, state.explanation()?);
        let Explanation { summary, notes, valid_on: cpus, fields, reasons, .. } = &*explanation;
        let remarks = || {
            fragment()
                .child((!notes.is_empty()).then(|| note_list(notes)))
                .child((!cpus.is_empty()).then(|| valid_on(cpus, state.target().cpu())))
                .view()
        };
        // Remarks come and go with each edit, so then they stand where they cannot move the bits.
        let held = editor.held_height(&row);
        // Where the operation is known, the bits at fault matter more than other readings do.
        let are_bits_first = held.is_some() || row.instruction.would_be(row.context).is_some();
        let shown = explanation.clone();
        Some(
            fragment()
                .child(heading(&row, &explanation))
                .child(
                    tag("div.inspector-head")
                        .style("min-height", format!("{}px", held.unwrap_or(0)))
                        .child(text_control(move || headline(&row, &shown)))
                        .child((!summary.is_empty()).then(|| summary_line(summary)))
                        .child(explanation.effects.as_ref().map(effects))
                        .child((!are_bits_first).then(remarks)),
                )
                .child(bit_diagram(&explanation, row.instruction.bytes(), width))
                .child(are_bits_first.then(remarks))
                .child((!fields.is_empty()).then(|| field_table(&explanation)))
                .child((!reasons.is_empty()).then(|| reason_list(reasons))),
        )
    };
    tag("div.inspector").test_id("inspector").node_ref(element).child(contents).view()
}

fn heading(row: &Row, explanation: &Explanation) -> AnyView {
    let (state, region) = (State::get(), row.region);
    let is_in_kernel = state.listing().code().regions()[region].descriptor().is_some();
    let size = count(row.instruction.bytes().len(), "byte");
    tag("div.pane-head")
        .child(tag("h2.pane-title").child("Encoding"))
        .child(explanation.format.map(|format| tag("span.format").child(format)))
        .child(tag("span.whereabouts").child(format!("{size} at {:#x}", row.context.address())))
        .child(
            tag("button.small-button")
                .attr("hidden", !is_in_kernel)
                .on(ev::click, move |_| state.shown_descriptor.set(Some(region)))
                .child("Kernel descriptor"),
        )
        .view()
}

fn headline(row: &Row, explanation: &Explanation) -> AnyView {
    match row.instruction.problem() {
        None => tag("p.headline").child(linked_text(explanation)).view(),
        Some(problem) => refusal(problem, row.instruction.would_be(row.context)),
    }
}

fn summary_line(summary: &str) -> AnyView {
    tag("p.summary").test_id("summary").child(summary.to_owned()).view()
}

fn note_list(notes: &[String]) -> AnyView {
    let item = |note: &String| tag("li").test_id("note").child(note.clone());
    tag("div.remark.notes")
        .child(tag("strong").child(if notes.len() == 1 { "Note" } else { "Notes" }))
        .child(tag("ul").child(notes.iter().map(item).listed()))
        .view()
}

fn reason_list(reasons: &[String]) -> AnyView {
    let item = |reason: &String| tag("li").test_id("reason").child(reason.clone());
    tag("div.reasons")
        .child(tag("h3").child("Why this decoding"))
        .child(tag("ul").child(reasons.iter().map(item).listed()))
        .view()
}
