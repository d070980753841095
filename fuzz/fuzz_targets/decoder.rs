//! Machine code, on any CPU with any of its attributes.

#![no_main]

#[path = "../../crates/decoder/tests/checks/mod.rs"]
mod checks;

use gfxlens_fuzz::{Settings, seeds};

libfuzzer_sys::fuzz_target!(init: seeds::decoder(), |input: &[u8]| {
    let Some((settings, code)) = Settings::split(input) else { return };
    checks::code(settings.target(), code, settings.address());
});
