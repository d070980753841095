//! The button that shares the page.

use super::{copier::Copier, with_commas};
use crate::link::{CHAT_LENGTH, Omission};
use crate::state::State;
use leptos::prelude::*;

#[component]
pub fn CopyLink() -> impl IntoView {
    let (state, copier) = (State::get(), Copier::get());
    let copy = move |_| {
        let url = state.url();
        if state.link_omission() == Some(Omission::Code) {
            let message = "This code is too long for a link. Cut it down to the part to share.";
            return state.messages.set(vec![message.into()]);
        }
        if url.len() > CHAT_LENGTH {
            state.messages.set(vec![format!(
                "This link has {} characters, and chat tools may cut or refuse one of more than {}. \
                 Share it in a bug report or a file, or cut the code down.",
                with_commas(url.len()),
                with_commas(CHAT_LENGTH),
            )]);
        }
        copier.copy(url, "Link", " The link is in the address bar.");
    };
    view! { <button class="primary-button" on:click=copy>"Copy link"</button> }
}
