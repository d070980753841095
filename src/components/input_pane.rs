//! The input box or the open file, how it was read, and what was wrong with it.

use super::marked_text::{backdrop, legend};
use super::object_select::array_select;
use super::{file_panel::file_panel, open_file::file_picker, reading::reading_taken};
use super::{progress::progress_bar, text_box::TextBox, with_commas};
use crate::link::{MAX_LENGTH, Omission};
use crate::markup::*;
use crate::state::State;
use gfxlens_input::{Notice, Severity};
use leptos::prelude::*;
use std::sync::Arc;

pub fn input_pane() -> AnyView {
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
    tag("section.input-pane")
        .child(
            tag("div.pane-head")
                .child(tag("label.pane-title").attr("for", "code").child("Machine code"))
                .child(legend())
                .child(
                    tag("button.quiet-button")
                        .attr("hidden", move || state.source().is_blank())
                        .on(ev::click, clear)
                        .child("Clear"),
                )
                .child(file_picker()),
        )
        .child(move || file.get().map(|file| file_panel(&file)))
        .child(tag("div.text-box").child(backdrop(scrolled)).child(text_box.view(scrolled)))
        .child(text_box.pager())
        .child(super::editing::edit_notice())
        .child(array_select())
        .child(reading_taken())
        .child(diagnostics(text_box))
        .child(progress_bar())
        .view()
}

fn diagnostics(text_box: TextBox) -> AnyView {
    let state = State::get();
    let notice = move |notice: &Notice| {
        let span = notice.span();
        let place = match state.source().file {
            Some(_) => "In the file:".into(),
            None => format!("Line {}, column {}:", notice.line(), notice.column()),
        };
        let show = move |_| text_box.select(span.clone());
        tag("li")
            .child(
                tag("button")
                    .attr("title", "Select it in the text")
                    .on(ev::click, show)
                    .child(
                        tag("span.place")
                            .class("warning", notice.severity() == Severity::Warning)
                            .child(place),
                    )
                    .child(format!(" {}", notice.message())),
            )
            .view()
    };
    let general = move || {
        let refusal =
            state.source().refusal.as_ref().map(|why| format!("Nothing was read: {why}."));
        let text = refusal.or_else(|| state.link_omission().map(omission_text))?;
        Some(
            tag("li.general").child(text).child(
                tag("button.small-button")
                    .attr("hidden", !state.is_cancelled())
                    .on(ev::click, move |_| state.adjust(|_| ()))
                    .child("Read it"),
            ),
        )
    };
    tag("ul.diagnostics")
        .test_id("diagnostics")
        .attr("aria-live", "polite")
        .child(general)
        .child(move || state.source().read.input.notices().iter().map(notice).listed())
        .view()
}

fn omission_text(omission: Omission) -> String {
    let lost = match omission {
        Omission::Text => "has all the code, but not its comments and layout",
        Omission::Code => "has only the target, and no code",
    };
    format!("A link holds up to {} characters, so this one {lost}.", with_commas(MAX_LENGTH))
}
