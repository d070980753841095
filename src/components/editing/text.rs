//! The headline, which turns into a box to type another instruction in.

use super::Editor;
use crate::browser::focus::{after_render, find, focus, focus_soon};
use crate::browser::runtime::Running;
use crate::components::code_input::takes_code;
use crate::model::editing::{Completions, Preview, Remark, Typist};
use crate::model::hex;
use crate::state::State;
use leptos::{either::Either, prelude::*};
use std::{ops::Range, sync::Arc};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlInputElement, KeyboardEvent, MouseEvent};

const BUTTON: &str = "#edit-text";

/// Its children with the button that edits the instruction, or the box in their place.
#[component]
pub fn TextControl(children: ChildrenFn) -> impl IntoView {
    let (state, editor) = (State::get(), Editor::get());
    move || match editor.is_typing.get().then(|| untrack(|| state.typist())).flatten() {
        Some((typist, opening)) => Either::Left(view! { <TextEditor typist opening /> }),
        None => Either::Right(view! {
            <div class="headline-row">
                {children()}
                <button
                    class="small-button"
                    id="edit-text"
                    title="Type another instruction in its place (e)"
                    on:click=move |_| editor.start_typing(state)
                >
                    "Edit"
                </button>
            </div>
        }),
    }
}

impl Editor {
    pub fn start_typing(self, state: State) {
        if let Some(why) = untrack(|| state.obstacle_to_editing()) {
            return state.say(why);
        }
        if !self.is_typing.get_untracked() {
            self.typed_text.set_value(None);
            self.is_typing.set(true);
        }
        focus_soon("#typed".into());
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

#[component]
fn TextEditor(typist: Typist, opening: String) -> impl IntoView {
    let (state, editor) = (State::get(), Editor::get());
    let resumed = editor.typed_text.get_value();
    let is_resumed = resumed.is_some();
    let opening = resumed.unwrap_or(opening);
    let (typist, text) = (StoredValue::new(Arc::new(typist)), RwSignal::new(opening.clone()));
    Effect::new(move || editor.typed_text.set_value(Some(text.get())));
    let (offered, active) = (RwSignal::new(Completions::default()), RwSignal::new(0));
    let count = move || offered.read().mnemonics.len();
    // It is `None` while the worker assembles a long program, and Enter then waits for it.
    let (result, is_applying) =
        (RwSignal::new(None::<Result<Preview, Remark>>), StoredValue::new(false));
    let withdraw = move || _ = offered.try_set(Completions::default());

    let cancel = move || {
        editor.is_typing.set(false);
        after_render(|| _ = focus(BUTTON));
    };
    let apply = move || {
        withdraw();
        is_applying.set_value(result.read_untracked().is_none());
        if let Some(Ok(new)) = result.get_untracked() {
            let typed = text.get_untracked();
            editor.is_typing.set(false);
            state.commit_text(typed.trim().into(), new.instruction.bytes().into());
            after_render(|| _ = focus(BUTTON));
        }
    };
    Effect::new(move |earlier: Option<Running>| {
        drop(earlier);
        let (typist, typed) = (typist.get_value(), text.get());
        result.set(None);
        is_applying.set_value(false);
        Running::start(async move {
            result.try_set(Some(typist.assemble(typed.trim()).await));
            is_applying.try_get_value().filter(|&is_applying| is_applying).inspect(|_| apply());
        })
    });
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
    let is_offering = move || count() > 0;
    let verdict = move || {
        let text = text.read().trim().to_owned();
        let marked = |class, remark: &Remark| {
            view! { <MarkedRemark class=class text=text.clone() remark=remark.clone() /> }
        };
        match result.read().as_ref()? {
            // A mnemonic that is still being typed is no mistake.
            Err(_) if is_offering() || text.is_empty() => None,
            Err(mistake) => Some(Either::Left(marked("mistake", mistake))),
            Ok(new) => Some(Either::Right(view! {
                {new.warnings.iter().map(|warning| marked("doubt", warning)).collect_view()}
                <p><code>{hex::dwords(new.instruction.bytes())}</code> " " {new.notes.join(" ")}</p>
            })),
        }
    };
    let active_id = move || is_offering().then(|| format!("mnemonic-{}", active.get()));
    // On the way back from another tab, the focus stays with the tabs.
    after_render(move || match input().filter(|_| is_resumed) {
        Some(input) => input.set_value(&opening),
        None => write(&opening, opening.len()),
    });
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
                    aria-expanded=move || is_offering().to_string()
                    aria-activedescendant=active_id
                    aria-invalid=move || (matches!(*result.read(), Some(Err(_))) && !is_offering()).to_string()
                    {..takes_code()}
                    on:keydown=on_key
                    on:input=on_input
                    on:blur=move |_| withdraw()
                />
                <button class="small-button" title="Enter" on:click=move |_| apply()>
                    "Apply"
                </button>
                <button class="small-button" title="Esc" on:click=move |_| cancel()>
                    "Cancel"
                </button>
                <ul
                    id="mnemonics"
                    role="listbox"
                    aria-label="Mnemonics"
                    hidden=move || !is_offering()
                    on:mousedown=|event| event.prevent_default()
                    on:click=on_click
                >
                    {options}
                </ul>
            </div>
            <div id="verdict" data-testid="verdict" aria-live="polite">{verdict}</div>
        </div>
    }
}

/// `text` with the remark's span marked, over what is wrong there.
#[component]
fn MarkedRemark(class: &'static str, text: String, remark: Remark) -> impl IntoView {
    let (span, message) = remark;
    let part = |range: Range<usize>| text.get(range).unwrap_or_default().to_owned();
    view! {
        <p class=class>
            <code>
                {part(0..span.start)}
                <mark>{part(span.clone())}</mark>
                {part(span.end..text.len())}
            </code>
            {message}
        </p>
    }
}
