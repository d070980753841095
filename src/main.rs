//! The playground. It holds no knowledge of the instruction set, and is built in layers:
//!
//! - `model`: plain data and geometry, with no browser in it
//! - `link`: a model's `Snapshot` to a URL fragment and back
//! - `browser`: history, clipboard, files, element sizes and `window.gfxlens`
//! - `state`: the few signals, what is derived from them, and the actions that change them
//! - `components`: the views

mod browser;
mod components;
mod link;
mod model;
mod state;

fn main() {
    console_error_panic_hook::set_once();
    browser::api::install();
    leptos::mount::mount_to_body(components::App);
}
