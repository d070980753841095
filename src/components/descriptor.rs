//! A kernel's descriptor, field by field, in the inspector's place.

use crate::model::diagram::bit_range;
use crate::state::State;
use gfxlens_decoder::DescriptorField;
use leptos::{html::Button, prelude::*};

pub fn descriptor(region: usize) -> Option<AnyView> {
    let state = State::get();
    let listing = state.listing();
    let descriptor = listing.descriptor(region)?;
    let name = listing.code().regions()[region].labels_at(0).first().map(|l| l.name.clone());
    // The button that led here is gone, and would take the keyboard's place with it.
    let back = NodeRef::<Button>::new();
    back.on_load(|back| request_animation_frame(move || _ = back.focus()));
    let view = view! {
        <div class="inspector descriptor" data-testid="descriptor">
            <div class="pane-head">
                <h2 class="pane-title">"Kernel descriptor"</h2>
                <button
                    class="quiet-button whereabouts"
                    node_ref=back
                    on:click=move |_| state.shown_descriptor.set(None)
                >
                    "Back to the instruction"
                </button>
            </div>
            <p class="headline">{name}</p>
            <p class="summary">{descriptor.summary}</p>
            <table class="fields" aria-label="Fields">
                <thead>
                    <tr>
                        <th scope="col">"Field"</th>
                        <th scope="col" class="bits">"Bits"</th>
                        <th scope="col" class="number">"Value"</th>
                        <th scope="col" class="meaning">"Meaning"</th>
                    </tr>
                </thead>
                <tbody>{descriptor.fields.into_iter().map(row).collect_view()}</tbody>
            </table>
        </div>
    };
    Some(view.into_any())
}

fn row(DescriptorField { name, bit, width, value, meaning, .. }: DescriptorField) -> AnyView {
    let bits = bit_range((bit + u16::from(width) - 1).into(), bit.into());
    view! {
        <tr class:quiet=value == 0 data-testid="descriptor-field" data-name=name>
            <th scope="row">{name}</th>
            <td class="bits">{bits}</td>
            <td class="number">{value}</td>
            <td class="meaning">{meaning}</td>
        </tr>
    }
    .into_any()
}
