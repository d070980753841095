//! The views. Each reads `State` for itself, and the sheets in `style/` give it its look.

mod assembly;
mod bit_diagram;
mod copier;
mod copy_link;
mod descriptor;
mod detail_pane;
mod editing;
mod effects;
mod explore;
mod export;
mod field_table;
mod file_panel;
mod input_pane;
mod inspector;
mod keyboard;
mod listing;
mod marked_text;
mod messages;
mod object_select;
mod open_file;
mod pointing;
mod progress;
mod reading;
mod refusal;
mod target_advice;
mod target_controls;
mod target_finder;
mod text_box;
mod welcome;

use crate::markup::*;
use crate::state::State;
use leptos::prelude::*;

pub fn app() -> AnyView {
    let state = State::provide();
    let copier = copier::Copier::provide();
    editing::Editor::provide();
    let has_code = Memo::new(move |_| state.selected().is_some());
    fragment()
        .child(
            tag("header.toolbar")
                .child(
                    tag("h1.wordmark")
                        .child(
                            tag("img")
                                .attr("src", "./icon.svg")
                                .attr("alt", "")
                                .attr("width", "20")
                                .attr("height", "20"),
                        )
                        .child("gfxlens"),
                )
                .child(target_controls::target_controls())
                .child(
                    tag("div.actions")
                        .child(keyboard::keyboard_sheet())
                        .child(export::export_menu(has_code))
                        .child(copy_link::copy_link())
                        .child(copier.confirmation()),
                ),
        )
        .child(messages::messages())
        .child(
            tag("main")
                .class("empty", move || !has_code.get())
                .class("busy", move || state.progress().is_some())
                .child(input_pane::input_pane())
                .child(listing::listing_pane())
                .child(detail_pane::detail_pane(has_code)),
        )
        .child(open_file::drop_hint())
        .view()
}

/// `1 byte`, `12,288 bytes`
fn count(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", with_commas(number), if number == 1 { "" } else { "s" })
}

fn with_commas(number: usize) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", with_commas(thousands), number % 1000),
    }
}
