//! The listing, and the controls around it.

mod arrows;
mod find;
mod keys;
mod line;
mod marks;
mod navigation;
mod scrolling;

use super::numbers::{count, with_commas};
use super::target_advice::TargetAdvice;
use crate::state::State;
use find::{SearchBox, TraceBar};
use leptos::prelude::*;
use navigation::Navigation;
use scrolling::ScrollingList;

#[component]
pub fn ListingPane() -> impl IntoView {
    Navigation::provide();
    let (state, navigation) = (State::get(), Navigation::get());
    let go_back = move |_| {
        navigation.go_back();
        navigation.focus_listing();
    };
    view! {
        <section class="listing-pane">
            <div class="pane-head">
                <h2 class="pane-title" id="listing-title">"Listing"</h2>
                <Totals />
                <button
                    class="small-button"
                    hidden=move || !navigation.can_go_back()
                    on:click=go_back
                >
                    "Jump back"
                </button>
                <GoToPc />
                <div class="find" hidden=move || state.selected().is_none()>
                    <SearchBox />
                </div>
            </div>
            <TargetAdvice />
            <ScrollingList />
            <TraceBar />
        </section>
    }
}

#[component]
fn Totals() -> impl IntoView {
    let state = State::get();
    move || {
        let totals = state.listing().totals;
        let invalid = (totals.invalid > 0).then(|| {
            let text = format!("{} invalid", with_commas(totals.invalid));
            view! { ", " <span class="invalid-count">{text}</span> }
        });
        (totals.lines > 0).then(|| {
            view! {
                <span data-testid="totals">{count(totals.valid, "instruction")} {invalid}</span>
            }
        })
    }
}

/// Each click goes to the next wave's PC.
#[component]
fn GoToPc() -> impl IntoView {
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
    let label = move || if offsets.read().len() > 1 { "Go to next PC" } else { "Go to PC" };
    view! {
        <button class="small-button" hidden=move || offsets.read().is_empty() on:click=go>
            {label}
        </button>
    }
}
