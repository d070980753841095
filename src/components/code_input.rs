//! What all the boxes in which code is typed have in common.

use leptos::{attr::Attribute, prelude::*};

/// Attributes that keep the browser from correcting or completing what is typed.
pub fn takes_code() -> impl Attribute {
    view! { <{..} spellcheck="false" autocomplete="off" autocapitalize="off" /> }
}
