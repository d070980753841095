//! The whole page.

use super::copier::{Copier, CopyConfirmation};
use super::copy_link::CopyLink;
use super::detail_pane::DetailPane;
use super::editing::Editor;
use super::export::ExportMenu;
use super::input_pane::InputPane;
use super::keyboard::KeyboardSheet;
use super::listing::ListingPane;
use super::messages::Messages;
use super::open_file::DropHint;
use super::target_controls::TargetControls;
use crate::state::State;
use leptos::prelude::*;

#[component]
pub fn App() -> impl IntoView {
    let state = State::provide();
    Copier::provide();
    Editor::provide();
    let has_code = Memo::new(move |_| state.selected().is_some());
    view! {
        <header class="toolbar">
            <h1 class="wordmark">
                <img src="./icon.svg" alt="" width="20" height="20" />
                "gfxlens"
            </h1>
            <TargetControls />
            <div class="actions">
                <KeyboardSheet />
                <ExportMenu has_code />
                <CopyLink />
                <CopyConfirmation />
            </div>
        </header>
        <Messages />
        <main class:empty=move || !has_code.get() class:busy=move || state.progress().is_some()>
            <InputPane />
            <ListingPane />
            <DetailPane has_code />
        </main>
        <DropHint />
    }
}
