//! The whole page.

use super::copier::{Copier, CopyConfirmation};
use super::copy_link::CopyLink;
use super::detail_pane::DetailPane;
use super::editing::Editor;
use super::export::ExportMenu;
use super::functions::{FunctionsPane, functions_shown};
use super::help::Help;
use super::input_pane::InputPane;
use super::listing::ListingPane;
use super::messages::Messages;
use super::open_file::DropHint;
use super::structure::StructurePanes;
use super::target_controls::TargetControls;
use crate::model::hex;
use crate::state::State;
use leptos::prelude::*;

#[component]
pub fn App() -> impl IntoView {
    let state = State::provide();
    Copier::provide();
    Editor::provide();
    let structure = Memo::new(move |_| state.structure_view());
    let is_code = Memo::new(move |_| structure.read().is_none());
    let has_code = Memo::new(move |_| is_code.get() && state.selected().is_some());
    let functions = functions_shown(state);
    // A file or a kernel is read for its code, and a paste often for one instruction's bits.
    let is_long =
        Memo::new(move |_| state.source().file.is_some() || state.listing().has_kernels());
    name_the_page(state);
    let pixels = |size: Option<u32>| size.map(|size| format!("{size}px"));
    view! {
        <header class="toolbar">
            <h1 class="wordmark">
                <img src="./icon.svg" alt="" width="20" height="20" />
                "gfxlens"
            </h1>
            <TargetControls />
            <div class="actions">
                <Help />
                <Show when=move || has_code.get()>
                    <ExportMenu />
                </Show>
                <CopyLink />
                <CopyConfirmation />
            </div>
        </header>
        <Messages />
        <main
            class:empty=move || is_code.get() && !has_code.get()
            class:busy=move || state.progress().is_some()
            class:long=move || is_long.get()
            style=("--details-width", move || pixels(state.layout().details_width))
            style=("--functions-width", move || pixels(state.layout().functions_width))
            style=("--input-height", move || pixels(state.layout().input_height))
        >
            <InputPane />
            <Show when=move || is_code.get() fallback=move || view! { <StructurePanes shown=structure /> }>
                <Show when=move || functions.get().is_some()>
                    <FunctionsPane is_open=Signal::derive(move || functions.get() == Some(true)) />
                </Show>
                <ListingPane functions is_long />
                <DetailPane has_code />
            </Show>
        </main>
        <DropHint />
    }
}

/// Tabs, bookmarks and the history show the title, so it says what is open.
fn name_the_page(state: State) {
    let plain = document().title();
    Effect::new(move || {
        let subject = match (state.structure_view(), &state.source().file, state.selected()) {
            (Some(structure), ..) => Some(structure.kind.title().into()),
            (_, Some(file), _) => Some(file.name.clone()),
            (.., Some(row)) if row.instruction.is_valid() => Some(row.instruction.text()),
            (.., row) => row.map(|row| hex::dwords(row.instruction.bytes())),
        };
        let title = subject
            .map(|subject| format!("{subject} on {} – gfxlens", state.target().cpu().name()));
        document().set_title(title.as_ref().unwrap_or(&plain));
    });
}
