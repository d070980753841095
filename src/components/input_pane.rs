//! The input box or the open file, how it was read, and what was wrong with it.

use super::marked_text::{Backdrop, Legend};
use super::{file_panel::file_panel, open_file::FilePicker, reading::ReadingTaken, with_commas};
use crate::link::{MAX_LENGTH, Omission};
use crate::state::State;
use gfxlens_input::{Notice, Severity};
use leptos::{html::Textarea, prelude::*};
use std::{ops::Range, sync::Arc};

const PLACEHOLDER: &str = "Paste hex, assembly, a listing or a hang dump, or drop a file.

0x01,0x05,0x0a,0x06
060a0501 bfb00000
s_endpgm  // 000000001A04: BFB00000";
const PLACEHOLDER_BESIDE_FILE: &str = "Paste here to replace the file.";

#[component]
pub fn InputPane() -> impl IntoView {
    let state = State::get();
    let text_box = NodeRef::<Textarea>::new();
    // Setting the value would move the caret and empty the undo list, so typed text is left alone.
    Effect::new(move || {
        let source = state.source();
        if let Some(text_box) = text_box.get().filter(|text_box| text_box.value() != source.text) {
            text_box.set_value(&source.text);
        }
    });
    let file = Memo::new_with_compare(
        move |_| state.source().file.clone(),
        |old, new| {
            old.map(|f| f.as_ref().map(Arc::as_ptr)) != new.map(|f| f.as_ref().map(Arc::as_ptr))
        },
    );
    let scrolled = RwSignal::new(0);
    let clear = move |_| {
        state.edit_text(String::new());
        text_box.get().map(|text_box| text_box.focus());
    };
    view! {
        <section class="input-pane">
            <div class="pane-head">
                <label class="pane-title" for="code">"Machine code"</label>
                <Legend />
                <button class="quiet-button" hidden=move || state.source().is_blank() on:click=clear>
                    "Clear"
                </button>
                <FilePicker />
            </div>
            {move || file.get().map(|file| file_panel(&file))}
            <div class="text-box">
                <Backdrop scrolled />
                <textarea
                    id="code"
                    node_ref=text_box
                    placeholder=move || if file.read().is_some() { PLACEHOLDER_BESIDE_FILE } else { PLACEHOLDER }
                    autofocus=untrack(|| state.source().is_blank())
                    spellcheck="false"
                    autocapitalize="off"
                    autocomplete="off"
                    on:input=move |event| state.edit_text(event_target_value(&event))
                    on:scroll=move |event| scrolled.set(event_target::<web_sys::Element>(&event).scroll_top())
                ></textarea>
            </div>
            {super::editing::edit_notice()}
            <ReadingTaken />
            <Diagnostics text_box />
        </section>
    }
}

#[component]
fn Diagnostics(text_box: NodeRef<Textarea>) -> impl IntoView {
    let state = State::get();
    let notice = move |notice: &Notice| {
        let span = notice.span();
        let place = match state.source().file {
            Some(_) => "In the file:".into(),
            None => format!("Line {}, column {}:", notice.line(), notice.column()),
        };
        let show = move |_| {
            if let Some(text_box) = text_box.get() {
                select_in(&text_box, &state.source().text, span.clone());
            }
        };
        view! {
            <li>
                <button title="Select it in the text" on:click=show>
                    <span class="place" class:warning=notice.severity() == Severity::Warning>
                        {place}
                    </span>
                    {format!(" {}", notice.message())}
                </button>
            </li>
        }
        .into_any()
    };
    let general = move || {
        let refusal =
            state.source().refusal.as_ref().map(|why| format!("Nothing was read: {why}."));
        let text = refusal.or_else(|| state.link_omission().map(omission_text))?;
        Some(view! { <li class="general">{text}</li> })
    };
    view! {
        <ul class="diagnostics" data-testid="diagnostics" aria-live="polite">
            {general}
            {move || state.source().read.input.notices().iter().map(notice).collect_view()}
        </ul>
    }
}

fn omission_text(omission: Omission) -> String {
    let lost = match omission {
        Omission::Text => "has all the code, but not its comments and layout",
        Omission::Code => "has only the target, and no code",
    };
    format!("A link holds up to {} characters, so this one {lost}.", with_commas(MAX_LENGTH))
}

fn select_in(text_box: &web_sys::HtmlTextAreaElement, text: &str, span: Range<usize>) {
    let position = |end| text.get(..end).map_or(0, |before| before.encode_utf16().count() as u32);
    let (start, end) = (position(span.start), position(span.end));
    // Browsers scroll to a caret on focus, but not to a range.
    _ = text_box.set_selection_range(start, start);
    _ = text_box.focus();
    _ = text_box.set_selection_range(start, end);
}
