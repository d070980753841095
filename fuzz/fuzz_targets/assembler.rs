//! One line goes to the decoder's assembler, and more than one to that of whole programs.

#![no_main]

#[path = "../../crates/decoder/tests/checks/mod.rs"]
mod decoder_checks;
#[path = "../../crates/input/tests/mutated/checks.rs"]
mod input_checks;

use gfxlens_fuzz::{Settings, seeds};

libfuzzer_sys::fuzz_target!(init: seeds::assembler(), |input: &[u8]| {
    let Some((settings, text)) = Settings::split(input) else { return };
    let text = String::from_utf8_lossy(text);
    if !text.contains('\n') {
        decoder_checks::line(settings.target(), &text, settings.address());
    } else if settings.is_second_way() {
        input_checks::program_lines(&text, &settings.options());
    } else {
        input_checks::program(&text, &settings.options());
    }
});
