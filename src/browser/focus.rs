//! Finding elements by selector, and moving the focus to them.

use leptos::prelude::{document, queue_microtask, request_animation_frame};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};

pub fn find(selector: &str) -> Option<HtmlElement> {
    Some(document().query_selector(selector).ok()??.unchecked_into())
}

/// Gives the element, if there is one.
pub fn focus(selector: &str) -> Option<HtmlElement> {
    find(selector).inspect(|element| focus_element(element))
}

pub fn focus_element(element: &Element) {
    _ = element.unchecked_ref::<HtmlElement>().focus();
}

/// Takes the focus from whatever has it, so that keys go to the page as a whole.
pub fn release_focus() {
    if let Some(element) = document().active_element() {
        _ = element.unchecked_ref::<HtmlElement>().blur();
    }
}

/// Moves the focus once the page has been redrawn, which may replace the element that had it.
pub fn focus_soon(selector: String) {
    request_animation_frame(move || _ = focus(&selector));
}

/// Runs once the views have caught up with the signals, and before the browser paints.
pub fn after_render(action: impl FnOnce() + 'static) {
    leptos::task::spawn_local(async { queue_microtask(action) });
}
