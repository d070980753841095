//! Everything about the selected instruction.

use super::{assembly::linked_text, bit_diagram::bit_diagram, count, field_table::field_table};
use crate::browser::size::measured;
use crate::model::{hex, listing::Row};
use crate::state::State;
use gfxlens_decoder::{Explanation, Instruction};
use leptos::prelude::*;

#[component]
pub fn Inspector() -> impl IntoView {
    let state = State::get();
    let element = NodeRef::new();
    let width = measured(element, 640.0, |element| element.client_width().into());
    let contents = move || {
        let row = state.selected()?;
        let explanation = row.instruction.explain(row.context);
        let fields = &explanation.fields;
        Some(view! {
            {heading(&row, &explanation)}
            {headline(&row.instruction, &explanation)}
            {remarks(&row.instruction)}
            <div class="diagram">{bit_diagram(&explanation, row.instruction.bytes(), width)}</div>
            {(!fields.is_empty()).then(|| field_table(fields))}
        })
    };
    view! {
        <div class="inspector" data-testid="inspector" node_ref=element>
            {contents}
        </div>
    }
}

fn heading(row: &Row, explanation: &Explanation) -> AnyView {
    let size = count(row.instruction.bytes().len(), "byte");
    view! {
        <div class="pane-head">
            <h2 class="pane-title">"Encoding"</h2>
            {explanation.format.map(|format| view! { <span class="format">{format}</span> })}
            <span class="whereabouts">{format!("{size} at {:#x}", row.context.address())}</span>
        </div>
    }
    .into_any()
}

fn headline(instruction: &Instruction, explanation: &Explanation) -> AnyView {
    match instruction.problem() {
        None => view! { <p class="headline">{linked_text(explanation)}</p> }.into_any(),
        Some(problem) => view! {
            <p class="remark refusal">
                <strong>"This does not decode"</strong>
                {problem.message}
            </p>
        }
        .into_any(),
    }
}

/// What the text alone would hide.
fn remarks(instruction: &Instruction) -> AnyView {
    let undefined = instruction
        .is_potentially_undefined()
        .then(|| "LLVM warns that this encoding is potentially undefined.".to_owned());
    let re_encoded = instruction
        .encoding()
        .filter(|encoding| **encoding != *instruction.bytes())
        .map(|encoding| format!("LLVM encodes this differently: {}.", hex::dwords(&encoding)));
    let remarks = undefined.into_iter().chain(re_encoded);
    remarks.map(|text| view! { <p class="remark">{text}</p> }).collect_view().into_any()
}
