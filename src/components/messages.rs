//! The banner for what is wrong with a link or a file.

use crate::state::State;
use leptos::prelude::*;

#[component]
pub fn Messages() -> impl IntoView {
    let messages = State::get().messages;
    let items = move || messages.get().into_iter().map(|m| view! { <li>{m}</li> }).collect_view();
    view! {
        <Show when=move || !messages.read().is_empty()>
            <div class="notice" role="alert">
                <ul>{items}</ul>
                <button class="quiet-button" on:click=move |_| messages.set(Vec::new())>
                    "Dismiss"
                </button>
            </div>
        </Show>
    }
}
