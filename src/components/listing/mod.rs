//! The listing, of which only the lines in view exist as elements.

mod arrows;
mod find;
mod keys;
mod line;
mod marks;
mod navigation;

use super::{count, target_advice::target_advice, with_commas};
use crate::browser::size::measured;
use crate::markup::*;
use crate::model::listing::Listing;
use crate::model::viewport::Viewport;
use crate::state::State;
use leptos::ev::{KeyboardEvent, MouseEvent};
use leptos::{html::Div, prelude::*};
use line::{Selection, listing_line, row_id};
use navigation::Navigation;
use std::{ops::Range, sync::Arc};

pub fn listing_pane() -> AnyView {
    Navigation::provide();
    let (state, navigation, scroller) = (State::get(), Navigation::get(), NodeRef::<Div>::new());
    let focus_listing = move || _ = scroller.get_untracked().map(|element| element.focus());
    let go_back = move |_| {
        navigation.go_back();
        focus_listing();
    };
    tag("section.listing-pane")
        .child(
            tag("div.pane-head")
                .child(tag("h2.pane-title").attr("id", "listing-title").child("Listing"))
                .child(totals())
                .child(
                    tag("button.small-button")
                        .attr("hidden", move || !navigation.can_go_back())
                        .on(ev::click, go_back)
                        .child("Jump back"),
                )
                .child(go_to_pc())
                .child(
                    tag("div.find")
                        .attr("hidden", move || state.selected().is_none())
                        .child(find::search_box(focus_listing)),
                ),
        )
        .child(target_advice())
        .child(scrolling_list(scroller))
        .child(find::trace_bar(focus_listing))
        .view()
}

fn totals() -> AnyView {
    let state = State::get();
    live(move || {
        let totals = state.listing().totals;
        let invalid = format!("{} invalid", with_commas(totals.invalid));
        (totals.lines > 0).then(|| {
            tag("span").test_id("totals").child(count(totals.valid, "instruction")).child(
                (totals.invalid > 0).then(|| {
                    fragment().child(", ").child(tag("span.invalid-count").child(invalid))
                }),
            )
        })
    })
}

/// Each click goes to the next wave's PC.
fn go_to_pc() -> AnyView {
    let state = State::get();
    let offsets = Memo::new(move |_| {
        let code = &state.source().code;
        code.pcs.iter().filter_map(|&pc| code.offset_of(pc)).collect::<Vec<_>>()
    });
    let go = move |_| {
        let (offsets, here) = (offsets.get(), state.selected().map_or(0, |row| row.end()));
        if let Some(&next) = offsets.iter().min_by_key(|&&offset| (offset < here, offset)) {
            state.select(next);
        }
    };
    tag("button.small-button")
        .attr("hidden", move || offsets.read().is_empty())
        .on(ev::click, go)
        .child(move || if offsets.read().len() > 1 { "Go to next PC" } else { "Go to PC" })
        .view()
}

fn scrolling_list(scroller: NodeRef<Div>) -> AnyView {
    let (state, navigation, ruler) = (State::get(), Navigation::get(), NodeRef::<Div>::new());
    let selection = Selection::of(state);
    let height = measured(scroller, 600.0, |element| element.client_height().into());
    let line_height = measured(ruler, 22.0, |ruler| ruler.get_bounding_client_rect().height());
    let viewport = Memo::new(move |_| Viewport {
        line_count: state.listing().totals.lines,
        // A hidden listing measures nothing.
        line_height: line_height.get().max(1.0),
        height: height.get(),
    });
    let top = RwSignal::new(0.0);
    keep_selection_in_view(scroller, viewport, top);
    let drawn = Memo::new(move |_| viewport.get().lines_to_draw(top.get()));

    let on_scroll = move |event| {
        let position = f64::from(event_target::<web_sys::Element>(&event).scroll_top());
        let scale = viewport.get().scale();
        // On a scaled scroll bar, `top` is finer than the position that was set from it.
        if (position - top.get() / scale).abs() >= 1.0 {
            top.set(position * scale);
        }
    };
    let on_key = move |event: KeyboardEvent| {
        if keys::press(&event, state, navigation, viewport.get().lines_per_page()).is_some() {
            event.prevent_default();
        }
    };
    // Shift and a click select rows, where the browser would select text.
    let on_press = move |event: MouseEvent| {
        if let Some(element) = scroller.get().filter(|_| event.shift_key()) {
            event.prevent_default();
            _ = element.focus();
        }
    };
    let pixels = |length: f64| format!("{}px", length.round() as i64);
    tag("div.listing")
        .node_ref(scroller)
        .attr("role", "listbox")
        .attr("aria-multiselectable", "true")
        .attr("tabindex", "0")
        .attr("aria-labelledby", "listing-title")
        .attr("aria-activedescendant", move || {
            state.selected().filter(|row| drawn.read().contains(&row.line)).map(|row| row_id(&row))
        })
        .test_id("listing")
        .style("--dwords", move || state.listing().totals.most_dwords.to_string())
        .style("--lanes", move || state.listing().lane_count().to_string())
        .on(ev::mousedown, on_press)
        .on(ev::keydown, on_key)
        .on(ev::scroll, on_scroll)
        .child(tag("div.listing-ruler").node_ref(ruler))
        .child(
            tag("div.listing-extent")
                .style("height", move || pixels(viewport.get().extent()))
                .child(
                    tag("div.listing-window")
                        .style("top", move || pixels(viewport.get().drawing_offset(top.get())))
                        .child(move || lines(state.listing(), drawn, selection))
                        .child(arrows::gutter(drawn)),
                ),
        )
        .view()
}

fn lines(listing: Arc<Listing>, drawn: Memo<Range<usize>>, selection: Selection) -> AnyView {
    let address_digits = listing.totals.address_digits;
    let numbered =
        move || drawn.get().zip(listing.lines_from(drawn.read().start)).collect::<Vec<_>>();
    let line = move |(_, line)| listing_line(line, address_digits, selection);
    For(ForProps::builder().each(numbered).key(|(number, _)| *number).children(line).build())
        .into_any()
}

fn keep_selection_in_view(scroller: NodeRef<Div>, viewport: Memo<Viewport>, top: RwSignal<f64>) {
    let state = State::get();
    let selected_lines = Memo::new(move |_| {
        let Some(row) = state.selected() else { return (0, 0) };
        let before = row.offset.checked_sub(1).and_then(|end| state.listing().row_at_offset(end));
        (before.map_or(0, |before| before.line + 1), row.line)
    });
    // A resize keeps the selection in view, unless the user had scrolled away from it.
    let resized = Trigger::new();
    Effect::new(move |old: Option<Viewport>| {
        let new = viewport.get();
        let (top, (_, line)) = (top.get_untracked(), selected_lines.get_untracked());
        if old.is_some_and(|old| old.line_height != new.line_height || old.shows(top, line)) {
            resized.notify();
        }
        new
    });

    Effect::new(move || {
        state.track_selecting();
        resized.track();
        let ((first_line, line), Some(element)) = (selected_lines.get(), scroller.get()) else {
            return;
        };
        let starts_function =
            untrack(|| state.selected().is_some_and(|row| state.listing().starts_function(&row)));
        // Wait for the extent to have its new height, or the browser would clamp the position.
        request_animation_frame(move || {
            let viewport = viewport.get_untracked();
            let viewport = Viewport { height: element.client_height().into(), ..viewport };
            // A row's labels and descriptor come into view with it.
            let reveal = if starts_function { Viewport::reveal_start } else { Viewport::reveal };
            let revealing = reveal(viewport, top.get_untracked(), first_line);
            let revealing = viewport.reveal(revealing, line);
            top.set(revealing);
            element.set_scroll_top((revealing / viewport.scale()).round() as i32);
        });
    });
}
