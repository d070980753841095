//! A kernel's metadata: YAML in its assembly, or MessagePack in its code object.

#![no_main]

#[path = "../../crates/input/tests/mutated/checks.rs"]
mod checks;

use gfxlens_fuzz::{Settings, seeds};

libfuzzer_sys::fuzz_target!(init: seeds::metadata(), |input: &[u8]| {
    let Some((settings, metadata)) = Settings::split(input) else { return };
    if let Ok(yaml) = str::from_utf8(metadata) {
        checks::program(&seeds::assembly_with_metadata(yaml), &settings.options());
    } else {
        checks::file(&seeds::object_with_metadata(metadata), &settings.options());
    }
});
