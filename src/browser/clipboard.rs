//! Copying text.

use leptos::prelude::window;

/// Whether the browser took the text.
pub async fn copy(text: &str) -> bool {
    let clipboard = window().navigator().clipboard();
    // A page served over plain HTTP from another machine has no clipboard.
    !clipboard.is_undefined() && clipboard.write_text(text).await.is_ok()
}
