//! The search box, and the bar that names the traced registers.

use super::navigation::{Navigation, Progress};
use crate::components::with_commas;
use crate::markup::*;
use crate::model::listing::{Direction, Sought};
use crate::state::State;
use leptos::{ev::KeyboardEvent, prelude::*};

/// `focus_listing` takes the keyboard back to the rows.
pub fn search_box(focus_listing: impl Fn() + Copy + Send + Sync + 'static) -> AnyView {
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
            focus_listing();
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
            focus_listing();
        }
        _ => {}
    };
    let status = move || match &*progress.read() {
        Some((Sought::Text(text), Progress::Nothing))
            if text.starts_with("0x") && place.get().is_none() =>
        {
            "No match, and no such address".into()
        }
        Some((Sought::Text(_), progress)) => status(*progress),
        _ => String::new(),
    };
    fragment()
        .child(
            tag("input")
                .attr("id", "find")
                .attr("type", "text")
                .attr("aria-label", "Find in the listing")
                .attr("placeholder", "Find text or address")
                .takes_code()
                .prop("value", move || query.get())
                .on(ev::input, move |event| set_query(event_target_value(&event)))
                .on(ev::keydown, on_key),
        )
        .child(
            tag("div.find-results")
                .attr("hidden", move || query.read().is_empty())
                .child(tag("span").attr("role", "status").test_id("find-status").child(status))
                .child(
                    tag("button.small-button")
                        .attr("hidden", move || place.get().is_none())
                        .on(ev::click, move |_| go_to_address())
                        .child(move || {
                            format!("Go to address {:#x}", place.get().unwrap_or_default().0)
                        }),
                )
                .child(button("↑", "Previous match", Box::new(move || search(Direction::Previous))))
                .child(button("↓", "Next match", Box::new(move || search(Direction::Next)))),
        )
        .view()
}

pub fn trace_bar(focus_listing: impl Fn() + Copy + 'static) -> AnyView {
    let navigation = Navigation::get();
    let Navigation { traced, progress, .. } = navigation;
    let status = move || match &*progress.read() {
        Some((Sought::Uses(_), progress)) => status(*progress),
        _ => String::new(),
    };
    let clear = move || {
        navigation.trace(None);
        focus_listing();
    };
    tag("div.trace-bar")
        .test_id("trace")
        .attr("hidden", move || traced.get().is_none())
        .child(
            tag("span")
                .attr("role", "status")
                .child(tag("code").child(move || {
                    traced.get().map(|trace| trace.registers.to_string()).unwrap_or_default()
                }))
                .child(status),
        )
        .child(tag("span").attr("data-access", "reads").child("read"))
        .child(tag("span").attr("data-access", "writes").child("written"))
        .child(button(
            "↑",
            "Previous use (N)",
            Box::new(move || _ = navigation.go_to_use(Direction::Previous)),
        ))
        .child(button(
            "↓",
            "Next use (n)",
            Box::new(move || _ = navigation.go_to_use(Direction::Next)),
        ))
        .child(button("×", "Stop showing uses (Escape)", Box::new(clear)))
        .view()
}

fn button(sign: &'static str, name: &'static str, act: Box<dyn Fn()>) -> AnyView {
    tag("button.small-button")
        .attr("aria-label", name)
        .attr("title", name)
        .on(ev::click, move |_| act())
        .child(sign)
        .view()
}

fn status(progress: Progress) -> String {
    match progress {
        Progress::Running => "Searching…".into(),
        Progress::Nothing => "No match".into(),
        Progress::Found(None) => "Found".into(),
        Progress::Found(Some((nth, total))) => {
            format!("{} of {}", with_commas(nth), with_commas(total))
        }
    }
}

/// A hex number, perhaps with the prefix or the colon that listings give it.
fn address_in(query: &str) -> Option<u64> {
    let query = query.trim().trim_end_matches(':').to_ascii_lowercase();
    u64::from_str_radix(query.strip_prefix("0x").unwrap_or(&query), 16).ok()
}
