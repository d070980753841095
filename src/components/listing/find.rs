//! The search box, and the bar that names the traced registers.

use super::navigation::{Navigation, SearchProgress};
use crate::components::{code_input::takes_code, numbers::with_commas};
use crate::model::listing::{Direction, Sought};
use crate::state::State;
use leptos::{ev::KeyboardEvent, prelude::*};

#[component]
pub fn SearchBox() -> impl IntoView {
    let (state, navigation) = (State::get(), Navigation::get());
    let Navigation { query, progress, .. } = navigation;
    let place = Memo::new(move |_| {
        let address = address_in(&query.read())?;
        Some((address, state.listing().code().offset_of(address)?))
    });
    let is_fresh = StoredValue::new(true);
    let set_query = move |text| {
        query.set(text);
        progress.set(None);
        is_fresh.set_value(true);
    };
    let go_to_address = move || {
        if let Some(((_, offset), from)) = place.get().zip(state.selected()) {
            navigation.follow(from.offset, offset);
            navigation.focus_listing();
        }
    };
    let search = move |direction| {
        let is_first = is_fresh.get_value() && direction == Direction::Next;
        is_fresh.set_value(false);
        let direction = if is_first { Direction::HereOrNext } else { direction };
        Sought::text(&query.get()).and_then(|sought| navigation.search(sought, direction));
    };
    // `f64` and `add` are hex numbers too, so Enter takes only what starts with a digit for an address.
    let means_address = move || {
        place.get().is_some()
            && is_fresh.get_value()
            && query.read().trim().starts_with(|c: char| c.is_ascii_digit())
    };
    let on_key = move |event: KeyboardEvent| match event.key().as_str() {
        "Enter" if event.shift_key() => search(Direction::Previous),
        "Enter" if means_address() => go_to_address(),
        "Enter" => search(Direction::Next),
        "Escape" => {
            set_query(String::new());
            navigation.focus_listing();
        }
        _ => {}
    };
    let status = move || match &*progress.read() {
        Some((Sought::Text(text), SearchProgress::Nothing))
            if text.starts_with("0x") && place.get().is_none() =>
        {
            "No match, and no such address".into()
        }
        Some((Sought::Text(_), progress)) => status(*progress),
        _ => String::new(),
    };
    view! {
        <input
            id="find"
            type="text"
            aria-label="Find in the listing"
            placeholder="Find text or address"
            {..takes_code()}
            prop:value=move || query.get()
            on:input=move |event| set_query(event_target_value(&event))
            on:keydown=on_key
        />
        <div class="find-results" hidden=move || query.read().is_empty()>
            <span role="status" data-testid="find-status">{status}</span>
            <button
                class="small-button"
                hidden=move || place.get().is_none()
                on:click=move |_| go_to_address()
            >
                {move || format!("Go to address {:#x}", place.get().unwrap_or_default().0)}
            </button>
            <SignButton
                sign="↑"
                name="Previous match"
                on:click=move |_| search(Direction::Previous)
            />
            <SignButton sign="↓" name="Next match" on:click=move |_| search(Direction::Next) />
        </div>
    }
}

#[component]
pub fn TraceBar() -> impl IntoView {
    let navigation = Navigation::get();
    let Navigation { traced, progress, .. } = navigation;
    let status = move || match &*progress.read() {
        Some((Sought::Uses(_), progress)) => status(*progress),
        _ => String::new(),
    };
    let clear = move |_| {
        navigation.trace(None);
        navigation.focus_listing();
    };
    let go = move |direction| _ = navigation.go_to_use(direction);
    view! {
        <div class="trace-bar" data-testid="trace" hidden=move || traced.get().is_none()>
            <span role="status">
                <code>{move || traced.get().map(|trace| trace.registers.to_string())}</code>
                {status}
            </span>
            <span data-access="reads">"read"</span>
            <span data-access="writes">"written"</span>
            <SignButton
                sign="↑"
                name="Previous use (N)"
                on:click=move |_| go(Direction::Previous)
            />
            <SignButton sign="↓" name="Next use (n)" on:click=move |_| go(Direction::Next) />
            <SignButton sign="×" name="Stop showing uses (Escape)" on:click=clear />
        </div>
    }
}

#[component]
fn SignButton(sign: &'static str, name: &'static str) -> impl IntoView {
    view! { <button class="small-button" aria-label=name title=name>{sign}</button> }
}

fn status(progress: SearchProgress) -> String {
    match progress {
        SearchProgress::Running => "Searching…".into(),
        SearchProgress::Nothing => "No match".into(),
        SearchProgress::Found(None) => "Found".into(),
        SearchProgress::Found(Some((nth, total))) => {
            format!("{} of {}", with_commas(nth), with_commas(total))
        }
    }
}

/// A hex number, perhaps with the prefix or the colon that listings give it.
fn address_in(query: &str) -> Option<u64> {
    let query = query.trim().trim_end_matches(':').to_ascii_lowercase();
    u64::from_str_radix(query.strip_prefix("0x").unwrap_or(&query), 16).ok()
}
