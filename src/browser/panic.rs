//! Reporting a panic, in the console and in the page's place.

use std::panic::PanicHookInfo;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(raw_module = "./failure.js")]
extern "C" {
    /// Tells the user that the page has stopped for good, and offers their input back.
    #[wasm_bindgen(js_name = showCrash)]
    fn show_crash(cause: &str);
}

pub fn report(panic: &PanicHookInfo) {
    console_error_panic_hook::hook(panic);
    show_crash(&panic.to_string());
}
