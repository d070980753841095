//! A field's value, which turns into a box to type another in.

use super::{Editor, control_selector, draft_for};
use crate::browser::focus::{after_render, focus};
use crate::components::code_input::takes_code;
use crate::model::editing::parse_value;
use crate::state::State;
use gfxlens_decoder::Field;
use leptos::prelude::*;
use std::sync::Arc;
use wasm_bindgen::JsCast;
use web_sys::{HtmlInputElement, KeyboardEvent};

#[component]
pub fn ValueControl(
    field: Arc<Field>,
    /// The value as its column writes it.
    shown: String,
    /// Of a row's two columns, only one is.
    is_tab_stop: bool,
) -> impl IntoView {
    let is_open = RwSignal::new(false);
    let label = format!("{shown}, edit {}", field.name);
    let typed = shown.clone();
    view! {
        <button
            class="editable"
            class:value=is_tab_stop
            tabindex=(!is_tab_stop).then_some("-1")
            aria-label=label
            on:click=move |_| is_open.set(true)
        >
            {shown}
        </button>
        <Show when=move || is_open.get()>
            <NumberBox field=field.clone() typed=typed.clone() is_open />
        </Show>
    }
}

#[component]
fn NumberBox(field: Arc<Field>, typed: String, is_open: RwSignal<bool>) -> impl IntoView {
    let (state, editor) = (State::get(), Editor::get());
    let fault = RwSignal::new(None::<String>);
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
    view! {
        <span class="number-box">
            <input
                aria-label=label
                value=typed
                aria-invalid=move || fault.read().is_some().to_string()
                {..takes_code()}
                on:keydown=on_key
                on:blur=move |_| _ = is_open.try_set(false)
            />
            {move || fault.get().map(|why| view! { <span class="popup" role="alert">{why}</span> })}
        </span>
    }
}
