//! How far long work has come, and the way to stop it.

use crate::state::{Progress, State};
use leptos::prelude::*;

#[component]
pub fn ProgressBar() -> impl IntoView {
    let state = State::get();
    let doing = Memo::new(move |_| {
        state.progress().map(|progress| match progress {
            Progress::Opening(name) => format!("Opening “{name}”…"),
            Progress::Reading => "Reading…".into(),
            Progress::Decoding(_) => "Decoding…".into(),
        })
    });
    let done = move || match state.progress() {
        Some(Progress::Decoding(done)) => Some(((100.0 * done) as usize).to_string()),
        _ => None,
    };
    view! {
        <div class="progress" data-testid="progress" hidden=move || doing.read().is_none()>
            <span id="doing" aria-live="polite">{move || doing.get()}</span>
            <progress aria-labelledby="doing" max="100" value=done></progress>
            <button class="small-button" on:click=move |_| state.cancel()>"Cancel"</button>
        </div>
    }
}
