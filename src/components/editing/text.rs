//! The headline, which turns into a box to type another instruction in.

use super::{Editor, after_render, find, focus};
use crate::model::editing::{Completions, Typist};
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
        _ => view! {
            <div class="headline-row">
                {headline()}
                <button
                    class="small-button"
                    id="edit-text"
                    title="Type another instruction in its place (e)"
                    on:click=move |_| editor.start_typing()
                >
                    "Edit"
                </button>
            </div>
        }
        .into_any(),
    };
    contents.into_any()
}

impl Editor {
    pub fn start_typing(self) {
        self.is_typing.set(true);
        request_animation_frame(|| _ = focus("#typed"));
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

fn text_box(typist: Typist, opening: String) -> AnyView {
    let (state, editor) = (State::get(), Editor::get());
    let (typist, text) = (StoredValue::new(typist), RwSignal::new(opening.clone()));
    let (offered, active) = (RwSignal::new(Completions::default()), RwSignal::new(0));
    let count = move || offered.read().mnemonics.len();
    let result = Memo::new(move |_| typist.read_value().assemble(&text.read()));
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
            view! {
                <li role="option" id=format!("mnemonic-{place}") aria-selected=is_active>
                    <code>{mnemonic}</code>
                    <span>{summary}</span>
                </li>
            }
        };
        offered.read().mnemonics.iter().enumerate().map(option).collect_view()
    };
    let verdict = move || match (&*result.read(), text.read().as_str()) {
        // A mnemonic that is still being typed is no mistake.
        (Err(_), text) if count() > 0 || text.trim().is_empty() => ().into_any(),
        (Err(mistake), text) => remark("mistake", text, &mistake.span, &mistake.message),
        (Ok(new), text) => {
            let warnings = new.warnings.iter().map(|(span, why)| remark("doubt", text, span, why));
            let dwords = hex::dwords(new.instruction.bytes());
            let line = view! { <p><code>{dwords}</code> " " {new.notes.join(" ")}</p> }.into_any();
            warnings.chain([line]).collect_view().into_any()
        }
    };
    after_render(move || write(&opening, opening.len()));
    view! {
        <div class="text-editor">
            <div class="headline-row">
                <input
                    id="typed"
                    role="combobox"
                    aria-label="Instruction text"
                    aria-autocomplete="list"
                    aria-controls="mnemonics"
                    aria-describedby="verdict"
                    aria-expanded=move || (count() > 0).to_string()
                    aria-activedescendant=move || (count() > 0).then(|| format!("mnemonic-{}", active.get()))
                    aria-invalid=move || (result.read().is_err() && count() == 0).to_string()
                    spellcheck="false"
                    autocomplete="off"
                    autocapitalize="off"
                    on:keydown=on_key
                    on:input=on_input
                    on:blur=move |_| withdraw()
                />
                <button class="small-button" title="Enter" on:click=move |_| apply()>"Apply"</button>
                <button class="small-button" title="Esc" on:click=move |_| cancel()>"Cancel"</button>
                <ul
                    id="mnemonics"
                    role="listbox"
                    aria-label="Mnemonics"
                    hidden=move || count() == 0
                    on:mousedown=|event| event.prevent_default()
                    on:click=on_click
                >
                    {options}
                </ul>
            </div>
            <div id="verdict" data-testid="verdict" aria-live="polite">{verdict}</div>
        </div>
    }
    .into_any()
}

/// `text` with `span` marked, over what is wrong there.
fn remark(class: &'static str, text: &str, span: &Range<usize>, message: &str) -> AnyView {
    let part = |range: Range<usize>| text.get(range).unwrap_or_default().to_owned();
    view! {
        <p class=class>
            <code>{part(0..span.start)}<mark>{part(span.clone())}</mark>{part(span.end..text.len())}</code>
            {message.to_owned()}
        </p>
    }
    .into_any()
}
