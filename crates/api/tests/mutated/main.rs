//! Real code and dumps with seeded damage: a short, repeatable run of what the fuzz targets do.

mod checks;

use gfxlens_decoder::Target;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

const PROGRAMS: [(&str, &[u8]); 4] = [
    ("gfx900", include_bytes!("../../../input/tests/programs/gfx900.bin")),
    ("gfx942", include_bytes!("../../../input/tests/programs/gfx942.bin")),
    ("gfx1100", include_bytes!("../../../input/tests/programs/gfx1100.bin")),
    ("gfx1200", include_bytes!("../../../input/tests/programs/gfx1200.bin")),
];
const DUMPS: [(&str, &str); 4] = [
    ("gfx90a", include_str!("../../../dump/tests/fixtures/agent.txt")),
    ("gfx1030", include_str!("../../../dump/tests/fixtures/radv.txt")),
    ("gfx90a", include_str!("../../../dump/tests/fixtures/rocgdb.txt")),
    ("gfx1030", include_str!("../../../dump/tests/fixtures/umr.txt")),
];

fn config(cases: u32) -> ProptestConfig {
    let (rng_seed, failure_persistence) = (RngSeed::Fixed(1), None);
    ProptestConfig { cases, rng_seed, failure_persistence, ..ProptestConfig::default() }
}

fn target(cpu: &str) -> Target {
    Target::parse(cpu, "").unwrap().0
}

/// A stretch of a program, with a few bits flipped.
fn code() -> impl Strategy<Value = (Target, Vec<u8>)> {
    let flips = vec((any::<Index>(), 0..8), 0..6);
    (select(&PROGRAMS[..]), any::<Index>(), flips).prop_map(|((cpu, code), start, flips)| {
        let start = start.index(code.len() / 4) * 4;
        let mut code = code[start..code.len().min(start + 128)].to_vec();
        flips.iter().for_each(|(place, bit)| *place.get_mut(&mut code) ^= 1_u8 << bit);
        (target(cpu), code)
    })
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn any_code_is_analysed((target, code) in code()) {
        checks::analysis(target, 0x1000, &code);
    }

    #[test]
    fn any_code_runs((target, code) in code()) {
        checks::execution(target, 0x1000, &code);
        checks::explanation(target, &code);
    }

    #[test]
    fn a_dump_with_pieces_cut_out_is_read(
        (cpu, text) in select(&DUMPS[..]),
        cuts in vec((any::<Index>(), 1..200_usize), 1..6),
    ) {
        let mut text = text.as_bytes().to_vec();
        for (place, length) in cuts {
            let start = place.index(text.len());
            text.drain(start..text.len().min(start + length));
        }
        checks::dump(target(cpu), &String::from_utf8_lossy(&text), None);
    }
}
