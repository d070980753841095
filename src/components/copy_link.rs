//! The button that shares the page.

use crate::browser::clipboard;
use crate::link::Omission;
use crate::state::State;
use leptos::{prelude::*, task::spawn_local};
use std::time::Duration;

const CONFIRMATION_TIME: Duration = Duration::from_secs(2);

#[component]
pub fn CopyLink() -> impl IntoView {
    let state = State::get();
    // Counted, so that an earlier click's timer does not end a later click's confirmation.
    let recent_copies = RwSignal::new(0_u32);
    let refuse = move |message: &str| state.messages.set(vec![message.into()]);
    let copy = move |_| {
        let url = state.url();
        if state.link_omission() == Some(Omission::Code) {
            return refuse("This code is too long for a link. Cut it down to the part to share.");
        }
        spawn_local(async move {
            if clipboard::copy(&url).await {
                *recent_copies.write() += 1;
                set_timeout(move || *recent_copies.write() -= 1, CONFIRMATION_TIME);
            } else {
                refuse("The browser did not allow copying. The link is in the address bar.");
            }
        });
    };
    let is_confirming = move || recent_copies.get() > 0;
    view! {
        <div class="copy-link">
            <span class="copied" role="status">{move || is_confirming().then_some("Link copied")}</span>
            <button class="primary-button" on:click=copy>"Copy link"</button>
        </div>
    }
}
