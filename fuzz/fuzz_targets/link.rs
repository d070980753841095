//! The fragment of a shared link.
//!
//! The page's library is compiled here again, since its package would bring Leptos along.

#![no_main]

#[path = "../../src/link/tests/checks.rs"]
mod checks;
#[path = "../../src/link/mod.rs"]
#[allow(unused, reason = "the rest is for the page")]
mod link;
#[path = "../../src/model/mod.rs"]
#[allow(unused, reason = "the rest is for the page")]
mod model;

libfuzzer_sys::fuzz_target!(init: gfxlens_fuzz::seeds::link(), |input: &[u8]| {
    checks::fragment(&String::from_utf8_lossy(input));
});
