//! A kernel's descriptor, field by field, in the inspector's place.

use crate::markup::*;
use crate::model::diagram::bit_range;
use crate::state::State;
use gfxlens_decoder::DescriptorField;
use leptos::{html::Button, prelude::*};

#[inline(never)]
pub fn descriptor(region: usize) -> Option<AnyView> {
    let state = State::get();
    let listing = state.listing();
    let descriptor = listing.descriptor(region)?;
    let name = listing.code().regions()[region].labels_at(0).first().map(|l| l.name.clone());
    // The button that led here is gone, and would take the keyboard's place with it.
    let back = NodeRef::<Button>::new();
    back.on_load(|back| request_animation_frame(move || _ = back.focus()));
    let view = tag("div.inspector.descriptor")
        .test_id("descriptor")
        .child(
            tag("div.pane-head").child(tag("h2.pane-title").child("Kernel descriptor")).child(
                tag("button.quiet-button.whereabouts")
                    .node_ref(back)
                    .on(ev::click, move |_| state.shown_descriptor.set(None))
                    .child("Back to the instruction"),
            ),
        )
        .child(tag("p.headline").child(name))
        .child(tag("p.summary").child(descriptor.summary))
        .child(
            tag("table.fields")
                .attr("aria-label", "Fields")
                .child(
                    tag("thead").child(
                        tag("tr")
                            .child(tag("th").attr("scope", "col").child("Field"))
                            .child(tag("th.bits").attr("scope", "col").child("Bits"))
                            .child(tag("th.number").attr("scope", "col").child("Value"))
                            .child(tag("th.meaning").attr("scope", "col").child("Meaning")),
                    ),
                )
                .child(tag("tbody").child(descriptor.fields.into_iter().map(row).listed())),
        );
    Some(view.view())
}

fn row(DescriptorField { name, bit, width, value, meaning, .. }: DescriptorField) -> AnyView {
    let bits = bit_range((bit + u16::from(width) - 1).into(), bit.into());
    tag("tr")
        .class("quiet", value == 0)
        .test_id("descriptor-field")
        .attr("data-name", name)
        .child(tag("th").attr("scope", "row").child(name))
        .child(tag("td.bits").child(bits))
        .child(tag("td.number").child(value))
        .child(tag("td.meaning").child(meaning))
        .view()
}
