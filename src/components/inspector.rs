//! Everything about the selected instruction.

use super::editing::{Editor, text_control};
use super::refusal::{refusal, valid_on};
use super::{assembly::linked_text, bit_diagram::bit_diagram, count};
use super::{effects::effects, field_table::field_table};
use crate::browser::size::measured;
use crate::model::listing::Row;
use crate::state::State;
use gfxlens_decoder::{Explanation, Instruction};
use leptos::prelude::*;

#[component]
pub fn Inspector() -> impl IntoView {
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
            view! {
                {(!notes.is_empty()).then(|| note_list(notes))}
                {(!cpus.is_empty()).then(|| valid_on(cpus, state.target().cpu()))}
            }
            .into_any()
        };
        // Remarks come and go with each edit, so then they stand where they cannot move the bits.
        let held = editor.held_height(&row);
        let shown = explanation.clone();
        Some(view! {
            {heading(&row, &explanation)}
            <div class="inspector-head" style:min-height=format!("{}px", held.unwrap_or(0))>
                {text_control(move || headline(&row.instruction, &shown))}
                {(!summary.is_empty()).then(|| summary_line(summary))}
                {explanation.effects.as_ref().map(effects)}
                {held.is_none().then(remarks)}
            </div>
            {bit_diagram(&explanation, row.instruction.bytes(), width)}
            {held.is_some().then(remarks)}
            {(!fields.is_empty()).then(|| field_table(&explanation))}
            {(!reasons.is_empty()).then(|| reason_list(reasons))}
        })
    };
    view! {
        <div class="inspector" data-testid="inspector" node_ref=element>
            {contents}
        </div>
    }
}

fn heading(row: &Row, explanation: &Explanation) -> AnyView {
    let (state, region) = (State::get(), row.region);
    let is_in_kernel = state.listing().code().regions()[region].descriptor().is_some();
    let size = count(row.instruction.bytes().len(), "byte");
    view! {
        <div class="pane-head">
            <h2 class="pane-title">"Encoding"</h2>
            {explanation.format.map(|format| view! { <span class="format">{format}</span> })}
            <span class="whereabouts">{format!("{size} at {:#x}", row.context.address())}</span>
            <button
                class="small-button"
                hidden=!is_in_kernel
                on:click=move |_| state.shown_descriptor.set(Some(region))
            >
                "Kernel descriptor"
            </button>
        </div>
    }
    .into_any()
}

fn headline(instruction: &Instruction, explanation: &Explanation) -> AnyView {
    match instruction.problem() {
        None => view! { <p class="headline">{linked_text(explanation)}</p> }.into_any(),
        Some(problem) => refusal(problem),
    }
}

fn summary_line(summary: &str) -> AnyView {
    view! { <p class="summary" data-testid="summary">{summary.to_owned()}</p> }.into_any()
}

fn note_list(notes: &[String]) -> AnyView {
    let item = |note: &String| view! { <li data-testid="note">{note.clone()}</li> };
    view! {
        <div class="remark notes">
            <strong>{if notes.len() == 1 { "Note" } else { "Notes" }}</strong>
            <ul>{notes.iter().map(item).collect_view()}</ul>
        </div>
    }
    .into_any()
}

fn reason_list(reasons: &[String]) -> AnyView {
    let item = |reason: &String| view! { <li data-testid="reason">{reason.clone()}</li> };
    view! {
        <div class="reasons">
            <h3>"Why this decoding"</h3>
            <ul>{reasons.iter().map(item).collect_view()}</ul>
        </div>
    }
    .into_any()
}
