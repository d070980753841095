//! The menu that copies and saves the selection.

use super::{copier::Copier, count, with_commas};
use crate::browser::download;
use crate::markup::*;
use crate::model::export::{Format, diagram_svg};
use crate::state::State;
use leptos::prelude::*;

pub fn export_menu(has_code: Memo<bool>) -> AnyView {
    let (state, copier) = (State::get(), Copier::get());
    let copy = move |format: Format| {
        let Some(range) = state.selected_range() else { return };
        match format.write(&state.listing(), state.target(), range) {
            Some(text) => copier.copy(text, format.name(), ""),
            None => state.messages.set(vec![format!(
                "The selection is too long. {} holds up to {} instructions.",
                format.name(),
                with_commas(format.limit()),
            )]),
        }
    };
    let save = move || {
        if let (Some(row), Some(explanation)) = (state.selected(), state.explanation()) {
            let name = explanation.text.split(' ').next().filter(|name| !name.is_empty());
            let svg = diagram_svg(&row.instruction, &explanation, state.target().cpu());
            download::save(&format!("{}.svg", name.unwrap_or("invalid")), "image/svg+xml", &svg);
        }
    };
    let heading = move || match state.selected_range() {
        Some(range) if range.start() != range.end() => {
            let size = state.listing().row_at_offset(*range.end()).map_or(0, |last| last.end());
            format!("Copy the {} selected as", count(size - range.start(), "byte"))
        }
        _ => "Copy the selected instruction as".into(),
    };
    let item = move |format: Format| {
        tag("button")
            .attr("popovertarget", "export")
            .on(ev::click, move |_| state.with_extension(move || copy(format)))
            .child(format.name())
            .child(tag("code").attr("aria-hidden", "true").child(format.sample()))
    };
    fragment()
        .child(
            tag("button.menu-button")
                .attr("id", "export-button")
                .attr("popovertarget", "export")
                .attr("hidden", move || !has_code.get())
                .child("Export"),
        )
        .child(
            tag("div.export-menu")
                .attr("id", "export")
                .attr("popover", "auto")
                .test_id("export")
                .child(tag("p").child(heading))
                .child(Format::ALL.map(item))
                .child(tag("hr"))
                .child(
                    tag("button")
                        .attr("popovertarget", "export")
                        .on(ev::click, move |_| state.with_extension(save))
                        .child("Save the bit diagram as SVG"),
                ),
        )
        .view()
}
