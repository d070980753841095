//! What ties text, bands and table rows together: pointing at one lights all that share a field.

use crate::state::State;
use gfxlens_decoder::{Field, FieldRole};
use leptos::{attr::Attribute, ev, prelude::*, tachys::html::class::class};

/// The attributes of an element that stands for some of the selected instruction's fields.
pub fn stands_for(fields: Vec<usize>) -> impl Attribute {
    let pointed = State::get().pointed_fields;
    let own = fields.clone();
    let is_lit = move || pointed.read().iter().any(|field| own.contains(field));
    (
        class(("lit", is_lit)),
        ev::on(ev::mouseenter, move |_| pointed.set(fields.clone())),
        ev::on(ev::mouseleave, move |_| pointed.set(Vec::new())),
    )
}

/// Whether a field is drawn faintly, so that those that say something stand out.
pub fn is_quiet(field: &Field) -> bool {
    field.value == 0 && field.spans.is_empty() && field.role != FieldRole::Encoding
}

/// The value of `data-role`, from which the style sheets take a field's colours.
pub fn role_name(role: FieldRole) -> &'static str {
    match role {
        FieldRole::Opcode => "opcode",
        FieldRole::Destination => "destination",
        FieldRole::Source => "source",
        FieldRole::Immediate => "immediate",
        FieldRole::Modifier => "modifier",
        FieldRole::Unused => "unused",
        _ => "encoding",
    }
}
