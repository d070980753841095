//! The input box, how its text was read, and what was wrong with it.

use super::{count, with_commas};
use crate::link::{MAX_LENGTH, Omission};
use crate::state::State;
use gfxlens_input::{ByteOrder, Notice, Reading, Severity};
use leptos::{html::Textarea, prelude::*};
use std::ops::Range;

const PLACEHOLDER: &str = "Paste hex in any of these forms:

0x01,0x05,0x0a,0x06   # a list of bytes
060a0501 bfb00000     // dwords
01050a060000b0bf      ; unbroken hex";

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
    let clear = move |_| {
        state.edit_text(String::new());
        text_box.get().map(|text_box| text_box.focus());
    };
    view! {
        <section class="input-pane">
            <div class="pane-head">
                <label class="pane-title" for="code">"Machine code"</label>
                <button class="quiet-button" hidden=move || state.source().is_blank() on:click=clear>
                    "Clear"
                </button>
            </div>
            <textarea
                id="code"
                node_ref=text_box
                placeholder=PLACEHOLDER
                autofocus=untrack(|| state.source().is_blank())
                spellcheck="false"
                autocapitalize="off"
                autocomplete="off"
                on:input=move |event| state.edit_text(event_target_value(&event))
            ></textarea>
            <ReadingTaken />
            <Diagnostics text_box />
        </section>
    }
}

#[component]
fn ReadingTaken() -> impl IntoView {
    let state = State::get();
    let byte_count = move || state.source().code.byte_count();
    let readings = Memo::new(move |_| {
        let source = state.source();
        let mut readings = source.other_readings.clone();
        // In the same order whichever is taken, so that the buttons stay where they are.
        let is_first = source.reading.byte_order() == ByteOrder::Dwords;
        readings.insert(if is_first { 0 } else { readings.len() }, source.reading);
        if byte_count() == 0 { Vec::new() } else { readings }
    });
    let choice = move |reading: Reading| {
        view! {
            <label>
                <input
                    type="radio"
                    name="reading"
                    prop:checked=move || state.source().reading == reading
                    on:change=move |_| state.choose_byte_order(reading.byte_order())
                />
                {reading.to_string()}
            </label>
        }
    };
    let contents = move || match readings.get().as_slice() {
        [] => "Decodes as you type.".into_any(),
        [only] => format!("Read as {only}").into_any(),
        several => view! {
            <span id="reading-title">"Read as"</span>
            <div class="segments" role="radiogroup" aria-labelledby="reading-title">
                {several.iter().copied().map(choice).collect_view()}
            </div>
        }
        .into_any(),
    };
    view! {
        <div class="reading" data-testid="reading">
            {contents}
            <span class="byte-count">
                {move || (byte_count() > 0).then(|| count(byte_count(), "byte"))}
            </span>
        </div>
    }
}

#[component]
fn Diagnostics(text_box: NodeRef<Textarea>) -> impl IntoView {
    let state = State::get();
    let notice = move |notice: &Notice| {
        let span = notice.span();
        let show = move |_| {
            if let Some(text_box) = text_box.get() {
                select_in(&text_box, &state.source().text, span.clone());
            }
        };
        view! {
            <li>
                <button title="Select it in the text" on:click=show>
                    <span class="place" class:warning=notice.severity() == Severity::Warning>
                        {format!("Line {}, column {}:", notice.line(), notice.column())}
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
            {move || state.source().notices.iter().map(notice).collect_view()}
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
