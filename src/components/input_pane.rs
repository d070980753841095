//! The input box or the open file, how it was read, and what was wrong with it.

use super::editing::EditNotice;
use super::file_panel::FilePanel;
use super::marked_text::{Backdrop, MarkLegend};
use super::numbers::with_commas;
use super::object_select::ArraySelect;
use super::open_file::FilePicker;
use super::progress::ProgressBar;
use super::reading::ReadingTaken;
use super::text_box::{InputBox, Pager, TextBox};
use crate::link::{MAX_LENGTH, Omission};
use crate::state::State;
use gfxlens_input::{Notice, Severity};
use leptos::prelude::*;
use std::sync::Arc;

#[component]
pub fn InputPane() -> impl IntoView {
    let state = State::get();
    let text_box = TextBox::new(state);
    let file = Memo::new_with_compare(
        move |_| state.source().file.clone(),
        |old, new| {
            old.map(|f| f.as_ref().map(Arc::as_ptr)) != new.map(|f| f.as_ref().map(Arc::as_ptr))
        },
    );
    let scrolled = RwSignal::new(0);
    let clear = move |_| {
        state.replace_text(String::new());
        text_box.focus();
    };
    view! {
        <section class="input-pane">
            <div class="pane-head">
                <label class="pane-title" for="code">"Machine code"</label>
                <MarkLegend />
                <button
                    class="quiet-button"
                    hidden=move || state.source().is_blank()
                    on:click=clear
                >
                    "Clear"
                </button>
                <FilePicker />
            </div>
            {move || file.get().map(|file| view! { <FilePanel file /> })}
            <div class="text-box">
                <Backdrop scrolled />
                <InputBox text_box scrolled />
            </div>
            <Pager text_box />
            <EditNotice />
            <ArraySelect />
            <ReadingTaken />
            <Diagnostics text_box />
            <ProgressBar />
        </section>
    }
}

#[component]
fn Diagnostics(text_box: TextBox) -> impl IntoView {
    let state = State::get();
    let general = move || {
        let refusal =
            state.source().refusal.as_ref().map(|why| format!("Nothing was read: {why}."));
        let text = refusal.or_else(|| state.link_omission().map(omission_text))?;
        Some(view! {
            <li class="general">
                {text}
                <button
                    class="small-button"
                    hidden=!state.is_cancelled()
                    on:click=move |_| state.adjust(|_| ())
                >
                    "Read it"
                </button>
            </li>
        })
    };
    let notices = move || {
        let source = state.source();
        let is_in_file = source.file.is_some();
        let notices = source.read.input.notices().iter().cloned();
        notices.map(|notice| view! { <NoticeItem notice is_in_file text_box /> }).collect_view()
    };
    view! {
        <ul class="diagnostics" data-testid="diagnostics" aria-live="polite">
            {general}
            {notices}
        </ul>
    }
}

#[component]
fn NoticeItem(notice: Notice, is_in_file: bool, text_box: TextBox) -> impl IntoView {
    let (span, is_warning) = (notice.span(), notice.severity() == Severity::Warning);
    let place = match is_in_file {
        true => "In the file:".into(),
        false => format!("Line {}, column {}:", notice.line(), notice.column()),
    };
    view! {
        <li>
            <button title="Select it in the text" on:click=move |_| text_box.select(span.clone())>
                <span class="place" class:warning=is_warning>{place}</span>
                {format!(" {}", notice.message())}
            </button>
        </li>
    }
}

fn omission_text(omission: Omission) -> String {
    let lost = match omission {
        Omission::Text => "has all the code, but not its comments and layout",
        Omission::Code => "has only the target, and no code",
    };
    format!("A link holds up to {} characters, so this one {lost}.", with_commas(MAX_LENGTH))
}
