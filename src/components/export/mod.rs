//! The menu that copies and saves the selection.

use leptos::prelude::*;

#[component]
pub fn ExportMenu() -> impl IntoView {}
