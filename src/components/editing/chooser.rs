//! A field's meaning, which opens into a list of its legal values.

use super::{Editor, control_selector, draft_for};
use crate::browser::focus::{after_render, find, focus};
use crate::markup::*;
use crate::model::editing::outcome;
use crate::state::State;
use gfxlens_decoder::{Choice, Field};
use leptos::prelude::*;
use std::sync::Arc;
use web_sys::{Element, KeyboardEvent, MouseEvent};

/// How far Page Up and Page Down go.
const PAGE: usize = 8;

pub fn meaning_control(field: Arc<Field>) -> AnyView {
    let meaning = tag("span").test_id("meaning").child(field.meaning.clone());
    if !field.has_choices() {
        return meaning.view();
    }
    let (state, is_open) = (State::get(), RwSignal::new(false));
    fragment()
        .child(
            tag("button.editable.choose")
                .attr("aria-haspopup", "listbox")
                .attr("title", format!("Choose a value for {}", field.name))
                .on(ev::click, move |_| state.with_extension(move || _ = is_open.try_set(true)))
                .child(meaning),
        )
        .child(move || is_open.get().then(|| chooser(field.clone(), is_open)))
        .view()
}

/// The indices of the choices that have every word of `query`. Those that it names exactly lead.
fn matching(choices: &[Choice], query: &str) -> Vec<usize> {
    let query = query.trim().to_ascii_lowercase();
    let (mut exact, mut others) = (Vec::new(), Vec::new());
    for (index, choice) in choices.iter().enumerate() {
        let line = format!("{} {}", choice.value, choice.meaning.to_ascii_lowercase());
        if line.split([' ', ',', ':']).any(|word| !word.is_empty() && word == query) {
            exact.push(index);
        } else if query.split(' ').all(|word| line.contains(word)) {
            others.push(index);
        }
    }
    [exact, others].concat()
}

#[inline(never)]
fn chooser(field: Arc<Field>, is_open: RwSignal<bool>) -> AnyView {
    let (state, editor) = (State::get(), Editor::get());
    let context = untrack(|| state.selected()).map(|row| row.context).unwrap_or_default();
    let choices = draft_for(state, &field).map(|draft| draft.choices(&field, context));
    let choices = choices.unwrap_or_default();
    let (name, value) = (field.name, field.value);
    // `active` is a place in `shown`, which holds indices into `choices`.
    let active =
        RwSignal::new(choices.iter().position(|choice| choice.value == value).unwrap_or(0));
    let shown = RwSignal::new(matching(&choices, ""));
    let choices = StoredValue::new(choices);
    let control = StoredValue::new(control_selector(&field, "choose"));

    let draft_at = move |place: usize| Some(choices.read_value()[*shown.read().get(place)?].draft);
    let choose = move |place| {
        if let Some(draft) = untrack(|| draft_at(place)) {
            is_open.set(false);
            editor.steadily(state, Some(control.get_value()), || state.commit(draft));
        }
    };
    let on_key = move |event: KeyboardEvent| {
        let (place, last) =
            (active.get_untracked(), shown.read_untracked().len().saturating_sub(1));
        match event.key().as_str() {
            "Escape" => _ = focus(&control.get_value()),
            "Enter" => choose(place),
            "ArrowUp" => active.set(place.saturating_sub(1)),
            "ArrowDown" => active.set((place + 1).min(last)),
            "PageUp" => active.set(place.saturating_sub(PAGE)),
            "PageDown" => active.set((place + PAGE).min(last)),
            _ => return,
        }
        event.prevent_default();
    };
    let on_input = move |event| {
        shown.set(matching(&choices.read_value(), &event_target_value(&event)));
        active.set(0);
    };
    let on_click = move |event: MouseEvent| {
        let option = event_target::<Element>(&event).closest("[role=option]").ok().flatten();
        option.and_then(|option| option.id().strip_prefix("choice-")?.parse().ok()).map(choose);
    };
    let options = move || {
        let choices = choices.read_value();
        let option = |(place, &index): (usize, &usize)| {
            let choice = &choices[index];
            tag("li")
                .attr("role", "option")
                .attr("id", format!("choice-{place}"))
                .class("current", choice.value == value)
                .child(tag("code").child(choice.value))
                .child(choice.meaning.clone())
        };
        shown.read().iter().enumerate().map(option).listed()
    };
    let result = move || match draft_at(active.get()).as_ref().map(outcome) {
        Some((Ok(text) | Err(text), None)) => text,
        Some((Ok(text) | Err(text), Some(resize))) => format!("{text} ({resize})"),
        None if choices.read_value().is_empty() => "No value of this field alone decodes.".into(),
        None => "No legal value matches.".into(),
    };
    Effect::new(move || {
        shown.track();
        let place = active.get();
        after_render(move || _ = mark_active(place));
    });
    after_render(|| _ = focus(".chooser input"));
    tag("div.popup.chooser")
        .child(
            tag("input")
                .attr("role", "combobox")
                .attr("aria-label", format!("Find a value for {name}"))
                .attr("aria-expanded", "true")
                .attr("aria-controls", "choices")
                .attr("aria-activedescendant", move || {
                    draft_at(active.get()).map(|_| format!("choice-{}", active.get()))
                })
                .attr("placeholder", "Type to find")
                .takes_code()
                .on(ev::keydown, on_key)
                .on(ev::input, on_input)
                .on(ev::blur, move |_| _ = is_open.try_set(false)),
        )
        .child(
            tag("ul")
                .attr("id", "choices")
                .attr("role", "listbox")
                .attr("tabindex", "-1")
                .attr("aria-label", "Legal values")
                .on(ev::mousedown, |event| event.prevent_default())
                .on(ev::click, on_click)
                .child(options),
        )
        .child(tag("p").child(result))
        .view()
}

/// Marks one option by hand, which spares each of up to a thousand a closure of its own.
fn mark_active(place: usize) -> Option<()> {
    if let Some(old) = find("#choices [aria-selected]") {
        _ = old.remove_attribute("aria-selected");
    }
    let (list, option) = (find("#choices")?, find(&format!("#choice-{place}"))?);
    let middle = option.offset_top() + option.offset_height() / 2;
    list.set_scroll_top(middle - list.client_height() / 2);
    option.set_attribute("aria-selected", "true").ok()
}
