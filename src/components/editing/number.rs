//! A field's value, which turns into a box to type another in.

use super::{Editor, control_selector, draft_for};
use crate::browser::focus::{after_render, focus};
use crate::markup::*;
use crate::model::editing::parse_value;
use crate::state::State;
use gfxlens_decoder::Field;
use leptos::prelude::*;
use std::sync::Arc;
use wasm_bindgen::JsCast;
use web_sys::{HtmlInputElement, KeyboardEvent};

/// `shown` is the value as its column writes it. Of a row's two, only one `is_tab_stop`.
pub fn value_control(field: Arc<Field>, shown: String, is_tab_stop: bool) -> AnyView {
    let (state, is_open) = (State::get(), RwSignal::new(false));
    let label = format!("{shown}, edit {}", field.name);
    let typed = shown.clone();
    fragment()
        .child(
            tag("button")
                .attr("class", if is_tab_stop { "editable value" } else { "editable" })
                .attr("tabindex", (!is_tab_stop).then_some("-1"))
                .attr("aria-label", label)
                .on(ev::click, move |_| state.with_extension(move || _ = is_open.try_set(true)))
                .child(shown),
        )
        .child(move || is_open.get().then(|| number_box(field.clone(), typed.clone(), is_open)))
        .view()
}

#[inline(never)]
fn number_box(field: Arc<Field>, typed: String, is_open: RwSignal<bool>) -> AnyView {
    let (state, editor) = (State::get(), Editor::get());
    let fault = RwSignal::new(None);
    let label = format!("Value of {}", field.name);
    let on_key = move |event: KeyboardEvent| {
        let control = control_selector(&field, "value");
        match event.key().as_str() {
            "Escape" => _ = focus(&control),
            "Enter" => {
                match parse_value(&event_target_value(&event), field.name, field.max_value()) {
                    Ok(value) => {
                        is_open.set(false);
                        let draft =
                            draft_for(state, &field).and_then(|draft| draft.set(&field, value));
                        editor.steadily(state, Some(control), || {
                            _ = draft.map(|new| state.commit(new))
                        });
                    }
                    Err(why) => fault.set(Some(why)),
                }
            }
            _ => return,
        }
        event.prevent_default();
    };
    after_render(|| {
        if let Some(input) = focus(".number-box input") {
            input.unchecked_ref::<HtmlInputElement>().select();
        }
    });
    tag("span.number-box")
        .child(
            tag("input")
                .attr("aria-label", label)
                .attr("aria-invalid", move || fault.read().is_some().to_string())
                .attr("value", typed)
                .takes_code()
                .on(ev::keydown, on_key)
                .on(ev::blur, move |_| _ = is_open.try_set(false)),
        )
        .child(move || {
            fault.get().map(|why: String| tag("span.popup").attr("role", "alert").child(why))
        })
        .view()
}
