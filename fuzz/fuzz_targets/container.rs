//! ELF files and offload bundles.

#![no_main]

#[path = "../../crates/input/tests/mutated/checks.rs"]
mod checks;

use gfxlens_fuzz::{Settings, seeds};

libfuzzer_sys::fuzz_target!(init: seeds::container(), |input: &[u8]| {
    let Some((settings, file)) = Settings::split(input) else { return };
    // Text has a target of its own.
    if !matches!(gfxlens_input::text_of(file), Ok(Some(_))) {
        checks::file(file, &settings.options());
    }
});
