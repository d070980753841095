//! The pane beside the listing, and the tabs that choose what it shows.

use super::{descriptor::descriptor, explore, inspector::Inspector, welcome::Welcome};
use crate::model::view::Pane;
use crate::state::State;
use leptos::{ev::KeyboardEvent, prelude::*, wasm_bindgen::JsCast};

const TITLES: [&str; 4] = ["Encoding", "All GPUs", "Instructions", "Opcode map"];

#[component]
pub fn DetailPane(has_code: Memo<bool>) -> impl IntoView {
    let state = State::get();
    let pane = Memo::new(move |_| state.view().pane);
    let shown_descriptor = Memo::new(move |_| state.shown_descriptor.get());
    let contents = move || match (shown_descriptor.get(), pane.get()) {
        (Some(region), _) => descriptor(region).into_any(),
        (None, Pane::Instructions) => explore::instructions(),
        (None, Pane::Opcodes) => explore::opcodes(),
        (None, Pane::Targets) => explore::targets(),
        (None, Pane::Encoding) if has_code.get() => Inspector().into_any(),
        (None, Pane::Encoding) => Welcome().into_any(),
    };
    let on_key = move |event: KeyboardEvent| {
        let count = Pane::ALL.len();
        let index = match event.key().as_str() {
            "ArrowLeft" => pane.get() as usize + count - 1,
            "ArrowRight" => pane.get() as usize + 1,
            "Home" => 0,
            "End" => count - 1,
            _ => return,
        };
        event.prevent_default();
        show_pane(state, Pane::ALL[index % count]);
    };
    let tab = move |own: Pane| {
        let is_shown = move || pane.get() == own;
        view! {
            <button
                role="tab"
                id=tab_id(own)
                aria-selected=move || is_shown().to_string()
                aria-controls="details"
                tabindex=move || if is_shown() { "0" } else { "-1" }
                on:click=move |_| show_pane(state, own)
            >
                {TITLES[own as usize]}
            </button>
        }
    };
    view! {
        <section class="details" aria-label="Details">
            <div class="tabs" role="tablist" on:keydown=on_key>{Pane::ALL.map(tab)}</div>
            <div
                id="details"
                class="detail-pane"
                role="tabpanel"
                aria-labelledby=move || tab_id(pane.get())
                tabindex="0"
            >
                {contents}
            </div>
        </section>
    }
}

fn tab_id(pane: Pane) -> String {
    format!("tab-{}", pane.name())
}

/// Shows a pane, and moves the focus to its tab.
pub fn show_pane(state: State, pane: Pane) {
    state.change_view(|view| view.pane = pane);
    let tab = document().get_element_by_id(&tab_id(pane));
    if let Some(tab) = tab.and_then(|tab| tab.dyn_into::<web_sys::HtmlElement>().ok()) {
        _ = tab.focus();
    }
}
