//! The views. Each reads `State` for itself, and the sheets in `style/` give it its look.

mod assembly;
mod bit_diagram;
mod copier;
mod copy_link;
mod descriptor;
mod detail_pane;
mod editing;
mod effects;
mod explore;
mod export;
mod field_table;
mod file_panel;
mod input_pane;
mod inspector;
mod keyboard;
mod listing;
mod marked_text;
mod messages;
mod open_file;
mod pointing;
mod reading;
mod refusal;
mod target_advice;
mod target_controls;
mod welcome;

use crate::state::State;
use leptos::prelude::*;

#[component]
pub fn App() -> impl IntoView {
    let state = State::provide();
    let copier = copier::Copier::provide();
    editing::Editor::provide();
    let has_code = Memo::new(move |_| state.selected().is_some());
    view! {
        <header class="toolbar">
            <h1 class="wordmark">
                <img src="./icon.svg" alt="" width="20" height="20" />
                "gfxlens"
            </h1>
            <target_controls::TargetControls />
            <div class="actions">
                <keyboard::KeyboardSheet />
                <export::ExportMenu has_code />
                <copy_link::CopyLink />
                {copier.confirmation()}
            </div>
        </header>
        <messages::Messages />
        <main class:empty=move || !has_code.get()>
            <input_pane::InputPane />
            <listing::ListingPane />
            <detail_pane::DetailPane has_code />
        </main>
        <open_file::DropHint />
    }
}

/// `1 byte`, `12,288 bytes`
fn count(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", with_commas(number), if number == 1 { "" } else { "s" })
}

fn with_commas(number: usize) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", with_commas(thousands), number % 1000),
    }
}
