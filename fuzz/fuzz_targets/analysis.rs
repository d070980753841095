//! Any machine code, checked, measured and compared.

#![no_main]

#[path = "../../crates/api/tests/mutated/checks.rs"]
mod checks;

use gfxlens_fuzz::{Settings, seeds};

libfuzzer_sys::fuzz_target!(init: seeds::code("analysis", 256), |input: &[u8]| {
    let Some((settings, code @ [_, ..])) = Settings::split(input) else { return };
    checks::analysis(settings.target(), settings.address(), code);
});
