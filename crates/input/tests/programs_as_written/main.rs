//! Programs as people and compilers write them. The expected bytes are llvm-mc 23's.

mod expansion;
mod symbols;
mod targets;

use gfxlens_input::{Input, Options, Severity, assemble};

fn on(cpu: &str, text: &str) -> Input {
    let mut options = Options::default();
    options.mcpu = Some(cpu.into());
    assemble(text, &options).unwrap()
}

fn hex(input: &Input) -> String {
    let bytes = input.regions().iter().flat_map(|region| region.bytes());
    bytes.map(|byte| format!("{byte:02x}")).collect()
}

/// Each text gives these bytes on gfx1100, and no notice.
#[track_caller]
fn assert_assembles(cases: &[(&str, &str)]) {
    for (text, bytes) in cases {
        let input = on("gfx1100", text);
        assert_eq!((&hex(&input)[..], input.notices()), (*bytes, &[][..]), "{text}");
    }
}

/// Each text has one error, at this part of it and with these words, and what follows assembles.
#[track_caller]
fn assert_errors(cases: &[(&str, &str, &str)]) {
    for (text, part, words) in cases {
        let text = format!("{text}\ns_endpgm");
        let input = on("gfx1100", &text);
        let [notice] = input.notices() else { panic!("{text}: {:?}", input.notices()) };
        assert_eq!((&text[notice.span()], notice.severity()), (*part, Severity::Error), "{text}");
        assert!(notice.message().contains(words), "{text}: {notice}");
        assert!(hex(&input).ends_with("0000b0bf"), "{text}");
    }
}
