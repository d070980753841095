//! A hang dump, with its own code or with a code object.

#![no_main]

#[path = "../../crates/api/tests/mutated/checks.rs"]
mod checks;

use gfxlens_fuzz::{Settings, seeds};
use gfxlens_input::{Input, Options, read_file};
use std::sync::LazyLock;

static CODE: LazyLock<Input> = LazyLock::new(|| {
    let file = include_bytes!("../../crates/dump/tests/fixtures/gfx90a.hsaco");
    read_file(&file[..], &Options::default()).unwrap()
});

libfuzzer_sys::fuzz_target!(init: seeds::dump(), |input: &[u8]| {
    let Some((settings, text)) = Settings::split(input) else { return };
    let code = settings.is_second_way().then(|| &*CODE);
    checks::dump(settings.target(), &String::from_utf8_lossy(text), code);
});
