//! The list itself, of which only the lines in view exist as elements.

use super::arrows::Gutter;
use super::keys;
use super::line::{ListingLine, Selection, row_id};
use super::navigation::Navigation;
use crate::browser::focus::{after_render, find};
use crate::browser::size::measured;
use crate::components::copier::Copier;
use crate::model::listing::Line;
use crate::model::viewport::Viewport;
use crate::state::State;
use leptos::ev::{KeyboardEvent, MouseEvent, WheelEvent};
use leptos::{html::Div, prelude::*};
use std::ops::Range;
use web_sys::HtmlElement;

#[component]
pub fn ScrollingList() -> impl IntoView {
    let (state, navigation, ruler) = (State::get(), Navigation::get(), NodeRef::<Div>::new());
    let (scroller, selection) = (navigation.scroller, Selection::of(state));
    let (folded, copier) = (navigation.folded, Copier::get());
    let height = measured(scroller, 600.0, |element| element.client_height().into());
    let line_height = measured(ruler, 22.0, |ruler| ruler.get_bounding_client_rect().height());
    let viewport = Memo::new(move |_| Viewport {
        line_count: folded.read().place_count(),
        // A hidden listing measures nothing.
        line_height: line_height.get().max(1.0),
        height: height.get(),
    });
    let top = RwSignal::new(0.0);
    keep_selection_in_view(navigation, viewport, top);
    let drawn = Memo::new(move |_| viewport.get().lines_to_draw(top.get()));
    let lines = Memo::new(move |_| folded.read().lines(drawn.get()));
    let selected_place = Memo::new(move |_| Some(folded.read().place_of(state.selected()?.line)));
    let region_in_view = Memo::new(move |_| {
        let (viewport, top) = (viewport.get(), top.get());
        let place = selected_place.get().filter(|&place| viewport.shows(top, place));
        folded.read().row_at(place.unwrap_or(viewport.middle_line(top))).map_or(0, |row| row.region)
    });
    Effect::new(move || navigation.region_in_view.set(region_in_view.get()));

    let on_scroll = move |event| {
        let position = f64::from(event_target::<web_sys::Element>(&event).scroll_top());
        let scale = viewport.get().scale();
        // On a scaled scroll bar, `top` is finer than the position that was set from it.
        if (position - top.get() / scale).abs() >= 1.0 {
            top.set(position * scale);
        }
    };
    // The browser would move a scaled scroll bar by the wheel's distance, and the list many times that.
    let on_wheel = move |event: WheelEvent| {
        let (viewport, old) = (viewport.get(), top.get());
        let unit = [1.0, viewport.line_height, viewport.height][event.delta_mode() as usize];
        let distance = event.delta_y() * unit;
        let new = viewport.wheeled(old, distance);
        let would_skip = viewport.scale() > 1.0 || distance.abs() > viewport.height;
        if let Some(element) = scroller
            .get()
            .filter(|_| would_skip && new != old && !event.ctrl_key() && !event.shift_key())
        {
            event.prevent_default();
            top.set(new);
            element.set_scroll_top((new / viewport.scale()).round() as i32);
            element.scroll_by_with_x_and_y(event.delta_x() * unit, 0.0);
        }
    };
    let on_key = move |event: KeyboardEvent| {
        if keys::press(&event, state, navigation, copier, viewport.get().lines_per_page()).is_some()
        {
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
        selected_place.get().filter(|place| drawn.read().contains(place))?;
        state.selected().map(|row| row_id(&row))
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
            on:wheel=on_wheel
        >
            <div class="listing-ruler" node_ref=ruler></div>
            <div class="listing-extent" style:height=move || pixels(viewport.get().extent())>
                <div
                    class="listing-window"
                    style:top=move || pixels(viewport.get().drawing_offset(top.get()))
                >
                    {move || {
                        let address_digits = folded.read().listing.totals.address_digits;
                        view! { <Lines lines drawn address_digits selection /> }
                    }}
                    <Gutter lines />
                </div>
            </div>
        </div>
    }
}

#[component]
fn Lines(
    lines: Memo<Vec<Line>>,
    drawn: Memo<Range<usize>>,
    address_digits: usize,
    selection: Selection,
) -> impl IntoView {
    let numbered = move || drawn.get().zip(lines.get()).collect::<Vec<_>>();
    view! {
        <For
            each=numbered
            key=|(number, _)| *number
            children=move |(_, line)| view! { <ListingLine line address_digits selection /> }
        />
    }
}

fn keep_selection_in_view(navigation: Navigation, viewport: Memo<Viewport>, top: RwSignal<f64>) {
    let (state, Navigation { scroller, folded, traced, .. }) = (State::get(), navigation);
    let selected_lines = Memo::new(move |_| {
        let Some(row) = state.selected() else { return (0, 0) };
        let before = row.offset.checked_sub(1).and_then(|end| state.listing().row_at_offset(end));
        let folded = folded.read();
        (before.map_or(0, |before| folded.place_of(before.line) + 1), folded.place_of(row.line))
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
            // By then a descriptor or a register may have taken the listing's place.
            let Some(viewport) = viewport.try_get_untracked() else { return };
            let viewport = Viewport { height: element.client_height().into(), ..viewport };
            // A row's labels and descriptor come into view with it.
            let reveal = if starts_function { Viewport::reveal_start } else { Viewport::reveal };
            let revealing = reveal(viewport, top.get_untracked(), first_line);
            let revealing = viewport.reveal(revealing, line);
            top.set(revealing);
            element.set_scroll_top((revealing / viewport.scale()).round() as i32);
            after_render(move || _ = reveal_sideways(&element));
        });
    });
    Effect::new(move || {
        if let Some(element) = scroller.get().filter(|_| traced.read().is_some()) {
            after_render(move || _ = reveal_sideways(&element));
        }
    });
}

/// Shows what was found or chosen in the selected row, or else the start of the row.
fn reveal_sideways(scroller: &HtmlElement) -> Option<()> {
    /// Long rows fade out over this many pixels.
    const MARGIN: f64 = 32.0;
    let marked = find(".listing .current .origin").or_else(|| find(".listing .current .match"));
    let view = scroller.get_bounding_client_rect();
    let (left, right) = (view.left(), view.left() + f64::from(scroller.client_width()));
    let Some(mark) = marked.map(|mark| mark.get_bounding_client_rect()) else {
        let is_hidden = find(".listing .current .text")?.get_bounding_client_rect().left() < left;
        return is_hidden.then(|| scroller.set_scroll_left(0));
    };
    let shift = (mark.right() + MARGIN - right).max(0.0).min(mark.left() - MARGIN - left);
    scroller.scroll_by_with_x_and_y(shift, 0.0);
    Some(())
}
