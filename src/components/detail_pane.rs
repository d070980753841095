//! The pane beside the listing, and the tabs that choose what it shows.

use super::{descriptor::descriptor, explore, inspector::inspector, welcome::welcome};
use crate::browser::focus::focus;
use crate::markup::*;
use crate::model::view::Pane;
use crate::state::State;
use leptos::{ev::KeyboardEvent, prelude::*};

const TITLES: [&str; 4] = ["Encoding", "All GPUs", "Instructions", "Opcode map"];

pub fn detail_pane(has_code: Memo<bool>) -> AnyView {
    let state = State::get();
    let pane = Memo::new(move |_| state.view().pane);
    let shown_descriptor = Memo::new(move |_| state.shown_descriptor.get());
    let contents = move || match (shown_descriptor.get(), pane.get()) {
        (None, Pane::Encoding) if has_code.get() => inspector().view(),
        (None, Pane::Encoding) => welcome().view(),
        _ if !state.has_extension() => loading(state),
        (Some(region), _) => descriptor(region).view(),
        (None, Pane::Instructions) => explore::instructions(),
        (None, Pane::Opcodes) => explore::opcodes(),
        (None, Pane::Targets) => explore::targets(),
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
        tag("button")
            .attr("role", "tab")
            .attr("id", tab_id(own))
            .attr("aria-selected", move || is_shown().to_string())
            .attr("aria-controls", "details")
            .attr("tabindex", move || if is_shown() { "0" } else { "-1" })
            .on(ev::click, move |_| show_pane(state, own))
            .child(TITLES[own as usize])
    };
    tag("section.details")
        .attr("aria-label", "Details")
        .child(
            tag("div.tabs")
                .attr("role", "tablist")
                .on(ev::keydown, on_key)
                .child(Pane::ALL.map(tab)),
        )
        .child(
            tag("div.detail-pane")
                .attr("id", "details")
                .attr("role", "tabpanel")
                .attr("aria-labelledby", move || tab_id(pane.get()))
                .attr("tabindex", "0")
                .child(contents),
        )
        .view()
}

/// What stands in for a pane until the extension has brought its code.
fn loading(state: State) -> AnyView {
    tag("p.awaited")
        .test_id("awaited")
        .attr("aria-live", "polite")
        .child(move || state.extension_failure().unwrap_or_else(|| "Loading…".into()))
        .child(
            tag("button.small-button")
                .attr("hidden", move || state.extension_failure().is_none())
                .on(ev::click, move |_| state.send_for_extension())
                .child("Try again"),
        )
        .view()
}

fn tab_id(pane: Pane) -> String {
    format!("tab-{}", pane.name())
}

/// Shows a pane, and moves the focus to its tab.
pub fn show_pane(state: State, pane: Pane) {
    state.change_view(|view| view.pane = pane);
    focus(&format!("#{}", tab_id(pane)));
}
