//! How far long work has come, and the way to stop it.

use crate::markup::*;
use crate::state::{Progress, State};
use leptos::prelude::*;

pub fn progress_bar() -> AnyView {
    let state = State::get();
    let doing = Memo::new(move |_| {
        state.progress().map(|progress| match progress {
            Progress::Opening(name) => format!("Opening “{name}”…"),
            Progress::Loading => "Loading…".into(),
            Progress::Reading => "Reading…".into(),
            Progress::Decoding(_) => "Decoding…".into(),
        })
    });
    let done = move || match state.progress() {
        Some(Progress::Decoding(done)) => Some(((100.0 * done) as usize).to_string()),
        _ => None,
    };
    tag("div.progress")
        .test_id("progress")
        .attr("hidden", move || doing.read().is_none())
        .child(
            tag("span").attr("id", "doing").attr("aria-live", "polite").child(move || doing.get()),
        )
        .child(
            tag("progress").attr("aria-labelledby", "doing").attr("max", "100").attr("value", done),
        )
        .child(tag("button.small-button").on(ev::click, move |_| state.cancel()).child("Cancel"))
        .view()
}
