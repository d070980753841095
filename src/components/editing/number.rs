//! A field's value, which turns into a box to type another in.

use super::{Editor, after_render, control_selector, draft_for, find, focus};
use crate::model::editing::parse_value;
use crate::state::State;
use gfxlens_decoder::Field;
use leptos::prelude::*;
use std::sync::Arc;
use wasm_bindgen::JsCast;
use web_sys::{HtmlInputElement, KeyboardEvent};

/// `shown` is the value as its column writes it. Of a row's two, only one `is_tab_stop`.
pub fn value_control(field: Arc<Field>, shown: String, is_tab_stop: bool) -> AnyView {
    let is_open = RwSignal::new(false);
    let label = format!("{shown}, edit {}", field.name);
    let typed = shown.clone();
    view! {
        <button
            class=if is_tab_stop { "editable value" } else { "editable" }
            tabindex=(!is_tab_stop).then_some("-1")
            aria-label=label
            on:click=move |_| is_open.set(true)
        >
            {shown}
        </button>
        {move || is_open.get().then(|| number_box(field.clone(), typed.clone(), is_open))}
    }
    .into_any()
}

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
        if let Some(input) = find(".number-box input") {
            _ = input.focus();
            input.unchecked_ref::<HtmlInputElement>().select();
        }
    });
    view! {
        <span class="number-box">
            <input
                aria-label=label
                aria-invalid=move || fault.read().is_some().to_string()
                value=typed
                spellcheck="false"
                autocomplete="off"
                autocapitalize="off"
                on:keydown=on_key
                on:blur=move |_| _ = is_open.try_set(false)
            />
            {move || fault.get().map(|why: String| view! { <span class="popup" role="alert">{why}</span> })}
        </span>
    }
    .into_any()
}
