//! The list itself, of which only the lines in view exist as elements.

use super::arrows::Gutter;
use super::keys;
use super::line::{ListingLine, Selection, row_id};
use super::navigation::Navigation;
use crate::browser::size::measured;
use crate::model::listing::Listing;
use crate::model::viewport::Viewport;
use crate::state::State;
use leptos::ev::{KeyboardEvent, MouseEvent};
use leptos::{html::Div, prelude::*};
use std::{ops::Range, sync::Arc};

#[component]
pub fn ScrollingList() -> impl IntoView {
    let (state, navigation, ruler) = (State::get(), Navigation::get(), NodeRef::<Div>::new());
    let (scroller, selection) = (navigation.scroller, Selection::of(state));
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
    let active_id = move || {
        state.selected().filter(|row| drawn.read().contains(&row.line)).map(|row| row_id(&row))
    };
    let pixels = |length: f64| format!("{}px", length.round() as i64);
    view! {
        <div
            class="listing"
            style=("--dwords", move || state.listing().totals.most_dwords.to_string())
            style=("--lanes", move || state.listing().lane_count().to_string())
            node_ref=scroller
            role="listbox"
            aria-multiselectable="true"
            tabindex="0"
            aria-labelledby="listing-title"
            aria-activedescendant=active_id
            data-testid="listing"
            on:mousedown=on_press
            on:keydown=on_key
            on:scroll=on_scroll
        >
            <div class="listing-ruler" node_ref=ruler></div>
            <div class="listing-extent" style:height=move || pixels(viewport.get().extent())>
                <div
                    class="listing-window"
                    style:top=move || pixels(viewport.get().drawing_offset(top.get()))
                >
                    {move || view! { <Lines listing=state.listing() drawn selection /> }}
                    <Gutter drawn />
                </div>
            </div>
        </div>
    }
}

#[component]
fn Lines(listing: Arc<Listing>, drawn: Memo<Range<usize>>, selection: Selection) -> impl IntoView {
    let address_digits = listing.totals.address_digits;
    let numbered =
        move || drawn.get().zip(listing.lines_from(drawn.read().start)).collect::<Vec<_>>();
    view! {
        <For
            each=numbered
            key=|(number, _)| *number
            children=move |(_, line)| view! { <ListingLine line address_digits selection /> }
        />
    }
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
