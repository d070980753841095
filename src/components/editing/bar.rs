//! The strip over the diagram: what a flip would give, and Undo and Redo.

use super::Editor;
use crate::model::editing::outcome;
use crate::state::State;
use leptos::{either::Either, ev, prelude::*};
use web_sys::Element;

const HINT: &str = "Click a bit to flip it, or a value or a meaning in the table to change it.";

#[component]
pub fn EditBar() -> impl IntoView {
    view! {
        <div class="edit-bar">
            <FlipPreview />
            <TravelButton is_back=true name="Undo" keys="Ctrl+Z" />
            <TravelButton is_back=false name="Redo" keys="Ctrl+Shift+Z" />
        </div>
    }
}

#[component]
fn FlipPreview() -> impl IntoView {
    let (state, editor) = (State::get(), Editor::get());
    let preview = move || {
        if let Some(why) = state.obstacle_to_editing() {
            return Either::Left(why);
        }
        let pointed = editor.pointed_bit.get();
        let flipped = pointed.and_then(|bit| Some((bit, state.draft(bit)?.flip(bit))));
        let Some((bit, draft)) = flipped else { return Either::Left(HINT) };
        let (text, resize) = outcome(&draft);
        let is_same = state.explanation().is_some_and(|now| text.as_ref() == Ok(&now.text));
        let remark = match &text {
            Err(_) => Some("would not decode".into()),
            Ok(_) => resize.or_else(|| is_same.then(|| "the text stays the same".into())),
        };
        let class = if text.is_ok() { "text" } else { "why" };
        let lead =
            format!("Flip bit {bit}{}: ", remark.map(|r| format!(" ({r})")).unwrap_or_default());
        Either::Right(view! {
            <b>{lead}</b>
            <span class=class>{text.unwrap_or_else(|why| why)}</span>
        })
    };
    view! { <p id="flip-preview" data-testid="preview">{preview}</p> }
}

#[component]
fn TravelButton(is_back: bool, name: &'static str, keys: &'static str) -> impl IntoView {
    let (state, editor) = (State::get(), Editor::get());
    let travel =
        move |_| editor.steadily(state, Some(format!("#{name}")), || state.travel(is_back));
    view! {
        <button
            class="small-button"
            id=name
            title=keys
            hidden=move || !state.can_travel(true) && !state.can_travel(false)
            aria-disabled=move || (!state.can_travel(is_back)).to_string()
            on:click=travel
        >
            {name}
        </button>
    }
}

/// The keys for Undo and Redo. Text boxes keep their own.
pub fn listen_for_undo() {
    let (state, editor) = (State::get(), Editor::get());
    _ = window_event_listener(ev::keydown, move |event| {
        let is_back = match event.key().as_str() {
            _ if event.alt_key() || !(event.ctrl_key() || event.meta_key()) => return,
            "z" | "Z" => !event.shift_key(),
            "y" | "Y" if event.ctrl_key() => false,
            _ => return,
        };
        let focused: Element = event_target(&event);
        let is_typing = focused.matches("textarea, input:not([type=radio], [type=checkbox])");
        if is_typing != Ok(true) && untrack(|| state.can_travel(is_back)) {
            event.prevent_default();
            let row = focused.closest("[data-key]").ok().flatten();
            let key = row.and_then(|row| row.get_attribute("data-key"));
            let control = key.map(|key| format!("[data-key=\"{key}\"]"));
            let bit = focused.get_attribute("data-bit").map(|bit| format!("[data-bit='{bit}']"));
            editor.steadily(state, control.or(bit), || state.travel(is_back));
        }
    });
}
