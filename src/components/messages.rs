//! The banner for what is wrong with a link or a file.

use crate::markup::*;
use crate::state::State;
use leptos::prelude::*;

pub fn messages() -> AnyView {
    let messages = State::get().messages;
    live(move || {
        let items: Vec<_> = messages.get().into_iter().map(|m| tag("li").child(m)).collect();
        (!items.is_empty()).then(|| {
            tag("div.notice").attr("role", "alert").child(tag("ul").child(items)).child(
                tag("button.quiet-button")
                    .on(ev::click, move |_| messages.set(Vec::new()))
                    .child("Dismiss"),
            )
        })
    })
}
