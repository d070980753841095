//! What ties text, bands and table rows together: pointing at one lights all that share a field.

use crate::markup::*;
use crate::model::field_id::FieldId;
use crate::state::State;
use gfxlens_decoder::{Field, FieldRole};
use leptos::prelude::*;

impl Element {
    /// Makes it stand for some of the selected instruction's fields.
    pub fn stands_for(self, fields: Vec<FieldId>) -> Element {
        self.lit_by(fields.clone()).points_at(fields)
    }

    /// Lights it while any of `fields` is pointed at.
    pub fn lit_by(self, fields: Vec<FieldId>) -> Element {
        let pointed = State::get().pointed_fields;
        self.class("lit", move || pointed.read().iter().any(|field| fields.contains(field)))
    }

    /// Points at `fields` while the pointer or the focus is on it.
    pub fn points_at(self, fields: Vec<FieldId>) -> Element {
        let pointed = State::get().pointed_fields;
        let arrive = move || pointed.set(fields.clone());
        let (hover, focus) = (arrive.clone(), arrive);
        let leave = move || pointed.set(Vec::new());
        self.on(ev::mouseenter, move |_| hover())
            .on(ev::focus, move |_| focus())
            .on(ev::mouseleave, move |_| leave())
            .on(ev::blur, move |_| leave())
    }
}

/// Whether a field is drawn faintly, so that those that say something stand out.
pub fn is_quiet(field: &Field) -> bool {
    let is_telling =
        field.at_fault || matches!(field.role, FieldRole::Encoding | FieldRole::Opcode);
    field.value == 0 && field.spans.is_empty() && !is_telling
}

/// The value of a field's `data-role`. The field at fault has the colour of errors, whatever its role.
pub fn look_of(field: &Field) -> &'static str {
    if field.at_fault { "fault" } else { role_name(field.role) }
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
