//! The playground. It holds no knowledge of the instruction set, and is built in layers:
//!
//! - `model`: plain data and geometry, with no browser in it
//! - `link`: a model's `Snapshot` to a URL fragment and back
//! - `browser`: history, clipboard, files, element sizes, the worker and `window.gfxlens`
//! - `state`: the few signals, what is derived from them, and the actions that change them
//! - `markup`: elements, as one type of Leptos view
//! - `components`: the views

mod browser;
mod components;
mod link;
mod markup;
mod model;
mod state;

/// Runs in the page and in its worker. `browser::runtime` has the way in for each.
fn main() {
    std::panic::set_hook(Box::new(browser::runtime::report_panic));
}
