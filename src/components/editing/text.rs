//! The headline, which turns into a box to type another instruction in.

use super::Editor;
use crate::browser::focus::{after_render, find, focus, focus_soon};
use crate::markup::*;
use crate::model::editing::{Completions, Remark, Typist};
use crate::model::hex;
use crate::state::State;
use leptos::prelude::*;
use std::ops::Range;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlInputElement, KeyboardEvent, MouseEvent};

const BUTTON: &str = "#edit-text";

/// `headline` with the button that edits it, or the box in their place.
pub fn text_control(headline: impl Fn() -> AnyView + Send + 'static) -> AnyView {
    let (state, editor) = (State::get(), Editor::get());
    let contents = move || match editor.is_typing.get().then(|| untrack(|| state.typist())) {
        Some(Some((typist, opening))) => text_box(typist, opening),
        _ => tag("div.headline-row")
            .child(headline())
            .child(
                tag("button.small-button")
                    .attr("id", "edit-text")
                    .attr("title", "Type another instruction in its place (e)")
                    .on(ev::click, move |_| editor.start_typing(state))
                    .child("Edit"),
            )
            .view(),
    };
    contents.view()
}

impl Editor {
    pub fn start_typing(self, state: State) {
        state.with_extension(move || {
            if let Some(why) = untrack(|| state.obstacle_to_editing()) {
                return state.messages.set(vec![why.into()]);
            }
            self.is_typing.set(true);
            focus_soon("#typed".into());
        });
    }
}

fn input() -> Option<HtmlInputElement> {
    find("#typed").map(JsCast::unchecked_into)
}

fn write(text: &str, caret: usize) {
    if let Some(input) = input() {
        let caret = text[..caret].encode_utf16().count() as u32;
        input.set_value(text);
        _ = input.focus();
        _ = input.set_selection_range(caret, caret);
    }
}

#[inline(never)]
fn text_box(typist: Typist, opening: String) -> AnyView {
    let (state, editor) = (State::get(), Editor::get());
    let (typist, text) = (StoredValue::new(typist), RwSignal::new(opening.clone()));
    let (offered, active) = (RwSignal::new(Completions::default()), RwSignal::new(0));
    let count = move || offered.read().mnemonics.len();
    let result = Memo::new(move |_| typist.read_value().assemble(text.read().trim()));
    let withdraw = move || _ = offered.try_set(Completions::default());

    let cancel = move || {
        editor.is_typing.set(false);
        after_render(|| _ = focus(BUTTON));
    };
    let apply = move || {
        withdraw();
        if let Ok(new) = result.get_untracked() {
            let typed = text.get_untracked();
            editor.is_typing.set(false);
            state.commit_text(typed.trim(), new.instruction.bytes());
            after_render(|| _ = focus(BUTTON));
        }
    };
    // Whether that changed the mnemonic.
    let accept = move |place: usize| {
        let (Completions { word, mnemonics }, old) =
            (offered.get_untracked(), text.get_untracked());
        let Some(&(mnemonic, _)) = mnemonics.get(place) else { return false };
        let head = [&old[..word.start], mnemonic, " "].concat();
        let new = [&head, old[word.end..].trim_start()].concat();
        write(&new, head.len());
        text.set(new);
        withdraw();
        old[word] != *mnemonic
    };
    let on_key = move |event: KeyboardEvent| {
        let (place, count) = (active.get_untracked(), untrack(count));
        match event.key().as_str() {
            _ if event.is_composing() => return,
            "Enter" if accept(place) => {}
            "Enter" => apply(),
            "Escape" if count > 0 => withdraw(),
            "Escape" => cancel(),
            "Tab" if count > 0 && !event.shift_key() => _ = accept(place),
            "ArrowDown" if count > 0 => active.set((place + 1) % count),
            "ArrowUp" if count > 0 => active.set((place + count - 1) % count),
            "ArrowLeft" | "ArrowRight" | "Home" | "End" => return withdraw(),
            _ => return,
        }
        event.prevent_default();
    };
    let on_input = move |event| {
        let input: HtmlInputElement = event_target(&event);
        let (typed, caret) = (input.value(), input.selection_start().ok().flatten());
        // The caret counts UTF-16 units, which are bytes only in ASCII.
        let caret = caret.filter(|_| typed.is_ascii());
        let found = caret.and_then(|caret| typist.read_value().completions(&typed, caret as usize));
        offered.set(found.unwrap_or_default());
        active.set(0);
        text.set(typed);
    };
    let on_click = move |event: MouseEvent| {
        let option = event_target::<Element>(&event).closest("[role=option]").ok().flatten();
        option.and_then(|option| option.id().strip_prefix("mnemonic-")?.parse().ok()).map(accept);
    };
    let options = move || {
        let option = |(place, &(mnemonic, summary)): (usize, &(&'static str, &'static str))| {
            let is_active = (place == active.get()).to_string();
            tag("li")
                .attr("role", "option")
                .attr("id", format!("mnemonic-{place}"))
                .attr("aria-selected", is_active)
                .child(tag("code").child(mnemonic))
                .child(tag("span").child(summary))
        };
        offered.read().mnemonics.iter().enumerate().map(option).listed()
    };
    let verdict = move || match (&*result.read(), text.read().trim()) {
        // A mnemonic that is still being typed is no mistake.
        (Err(_), text) if count() > 0 || text.is_empty() => ().view(),
        (Err(mistake), text) => remark("mistake", text, mistake),
        (Ok(new), text) => {
            let warnings = new.warnings.iter().map(|warning| remark("doubt", text, warning));
            let dwords = hex::dwords(new.instruction.bytes());
            let line = tag("p")
                .child(tag("code").child(dwords))
                .child(" ")
                .child(new.notes.join(" "))
                .view();
            warnings.chain([line]).listed()
        }
    };
    after_render(move || write(&opening, opening.len()));
    tag("div.text-editor")
        .child(
            tag("div.headline-row")
                .child(
                    tag("input")
                        .attr("id", "typed")
                        .attr("role", "combobox")
                        .attr("aria-label", "Instruction text")
                        .attr("aria-autocomplete", "list")
                        .attr("aria-controls", "mnemonics")
                        .attr("aria-describedby", "verdict")
                        .attr("aria-expanded", move || (count() > 0).to_string())
                        .attr("aria-activedescendant", move || {
                            (count() > 0).then(|| format!("mnemonic-{}", active.get()))
                        })
                        .attr("aria-invalid", move || {
                            (result.read().is_err() && count() == 0).to_string()
                        })
                        .takes_code()
                        .on(ev::keydown, on_key)
                        .on(ev::input, on_input)
                        .on(ev::blur, move |_| withdraw()),
                )
                .child(
                    tag("button.small-button")
                        .attr("title", "Enter")
                        .on(ev::click, move |_| apply())
                        .child("Apply"),
                )
                .child(
                    tag("button.small-button")
                        .attr("title", "Esc")
                        .on(ev::click, move |_| cancel())
                        .child("Cancel"),
                )
                .child(
                    tag("ul")
                        .attr("id", "mnemonics")
                        .attr("role", "listbox")
                        .attr("aria-label", "Mnemonics")
                        .attr("hidden", move || count() == 0)
                        .on(ev::mousedown, |event| event.prevent_default())
                        .on(ev::click, on_click)
                        .child(options),
                ),
        )
        .child(
            tag("div")
                .attr("id", "verdict")
                .test_id("verdict")
                .attr("aria-live", "polite")
                .child(verdict),
        )
        .view()
}

/// `text` with `span` marked, over what is wrong there.
fn remark(class: &'static str, text: &str, (span, message): &Remark) -> AnyView {
    let part = |range: Range<usize>| text.get(range).unwrap_or_default().to_owned();
    tag("p")
        .attr("class", class)
        .child(
            tag("code")
                .child(part(0..span.start))
                .child(tag("mark").child(part(span.clone())))
                .child(part(span.end..text.len())),
        )
        .child(message.to_owned())
        .view()
}
