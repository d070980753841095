//! Any machine code, run and pictured.

#![no_main]

#[path = "../../crates/api/tests/mutated/checks.rs"]
mod checks;

use gfxlens_fuzz::{Settings, seeds};

libfuzzer_sys::fuzz_target!(init: seeds::code("execution", 32), |input: &[u8]| {
    let Some((settings, code @ [_, ..])) = Settings::split(input) else { return };
    if settings.is_second_way() {
        checks::explanation(settings.target(), code);
    } else {
        checks::execution(settings.target(), settings.address(), code);
    }
});
