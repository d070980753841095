//! Pasted text, in any encoding that a file may have.

#![no_main]

#[path = "../../crates/input/tests/mutated/checks.rs"]
mod checks;

use gfxlens_fuzz::{Settings, seeds};

libfuzzer_sys::fuzz_target!(init: seeds::paste(), |input: &[u8]| {
    let Some((settings, bytes)) = Settings::split(input) else { return };
    let text = gfxlens_input::text_of(bytes).ok().flatten();
    let text = text.unwrap_or_else(|| String::from_utf8_lossy(bytes));
    if settings.is_second_way() {
        checks::pasted_lines(&text, &settings.options());
    } else {
        checks::paste(&text, &settings.options());
    }
});
