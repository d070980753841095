//! A kernel's descriptor, field by field, in the inspector's place.

use crate::model::diagram::bit_range;
use crate::state::State;
use gfxlens_decoder::DescriptorField;
use leptos::{html::Button, prelude::*};

/// Shows the descriptor of the kernel that starts the region with this index.
#[component]
pub fn KernelDescriptor(region: usize) -> impl IntoView {
    let state = State::get();
    // The button that led here is gone, and would take the keyboard's place with it.
    let back = NodeRef::<Button>::new();
    back.on_load(|back| request_animation_frame(move || _ = back.focus()));
    move || {
        let listing = state.listing();
        let labels = listing.code().regions().get(region)?.labels_at(0);
        let name = labels.first().map(|label| label.name.clone());
        let descriptor = listing.descriptor(region)?;
        let rows = descriptor.fields.into_iter().map(|field| view! { <DescriptorRow field /> });
        Some(view! {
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
                            <th class="bits" scope="col">"Bits"</th>
                            <th class="number" scope="col">"Value"</th>
                            <th class="meaning" scope="col">"Meaning"</th>
                        </tr>
                    </thead>
                    <tbody>{rows.collect_view()}</tbody>
                </table>
            </div>
        })
    }
}

#[component]
fn DescriptorRow(field: DescriptorField) -> impl IntoView {
    let DescriptorField { name, bit, width, value, meaning, .. } = field;
    let bits = bit_range((bit + u16::from(width) - 1).into(), bit.into());
    view! {
        <tr class:quiet=value == 0 data-testid="descriptor-field" data-name=name>
            <th scope="row">{name}</th>
            <td class="bits">{bits}</td>
            <td class="number">{value}</td>
            <td class="meaning">{meaning}</td>
        </tr>
    }
}
