//! The fixtures with seeded damage: a short, repeatable run of what the fuzz targets do.

mod checks;

use gfxlens_input::{ByteOrder, Options};
use proptest::collection::vec;
use proptest::option::weighted;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

/// What readers give a meaning to, the ends of ranges, and what must not reach a terminal.
const SPLINTERS: &[&str] = &[
    "",
    " ",
    "\n",
    "\r",
    ",",
    ":",
    ";",
    "*",
    "-",
    "(",
    ")",
    "[",
    "]",
    "\"",
    "'",
    "\\",
    "/*",
    "<<",
    ".",
    "0",
    "0x",
    "1f",
    "g",
    "é",
    "\0",
    "\u{1b}[2J",
    "\u{9b}",
    "\u{202e}",
    "\u{feff}",
    "ffffffffffffffff",
    "9223372036854775808",
    "4294967296",
];

fn config(cases: u32) -> ProptestConfig {
    let (rng_seed, failure_persistence) = (RngSeed::Fixed(1), None);
    ProptestConfig { cases, rng_seed, failure_persistence, ..ProptestConfig::default() }
}

fn options() -> impl Strategy<Value = Options> {
    let mcpu = weighted(0.9, select(&["gfx700", "gfx942", "gfx1100", "gfx1250"][..]));
    let order = weighted(0.2, select(&[ByteOrder::Memory, ByteOrder::Qwords][..]));
    let (address, skip) = (weighted(0.2, u64::MAX - 40..), weighted(0.2, 0..40_usize));
    (mcpu, order, address, skip).prop_map(|(mcpu, order, address, skip)| {
        let mut options = Options::default().with_byte_order(order);
        (options.mcpu, options.mark_text) = (mcpu.map(str::to_owned), true);
        (options.address, options.skip) = (address, skip);
        options
    })
}

/// One of `texts`, with a few short stretches replaced.
fn damaged_text(texts: Vec<String>) -> impl Strategy<Value = String> {
    let edits = vec((any::<Index>(), 0..4_usize, select(SPLINTERS)), 1..6);
    (select(texts), edits).prop_map(|(mut text, edits)| {
        for (place, length, splinter) in edits {
            let start = text.floor_char_boundary(place.index(text.len() + 1));
            text.replace_range(start..text.floor_char_boundary(start + length), splinter);
        }
        text
    })
}

fn pastes() -> Vec<String> {
    let cases = include_str!("../layouts.txt").split("\n=== ");
    cases.filter_map(|case| Some(case.split_once('\n')?.1.into())).collect()
}

fn programs() -> Vec<String> {
    let compiled: Vec<&str> = include_str!("../programs/gfx1100.s").lines().collect();
    let mut programs: Vec<String> = compiled.chunks(30).map(|lines| lines.join("\n")).collect();
    programs.extend(vec![include_str!("syntax.s").to_owned(); programs.len()]);
    programs
}

proptest! {
    #![proptest_config(config(2000))]

    #[test]
    fn a_damaged_paste_is_read_soundly(text in damaged_text(pastes()), options in options()) {
        checks::paste(&text, &options);
    }
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn damaged_lines_are_read_soundly(text in damaged_text(pastes()), options in options()) {
        checks::pasted_lines(&text, &options);
    }

    #[test]
    fn a_damaged_program_is_assembled_soundly(text in damaged_text(programs()), options in options()) {
        checks::program(&text, &options);
        checks::program_lines(&text, &options);
    }
}

#[test]
fn an_address_at_the_very_top_is_followed_by_the_lowest() {
    checks::paste(
        "ne 0 U 8e0163c 0\nexec 0ffffffffffffffff 1844370955 00\nw,0 0x4,88,8c,90",
        &Options::default(),
    );
}

#[cfg(feature = "containers")]
mod files {
    use super::*;

    const NAMES: &str = "mixed-waves.hsaco no-sections.hsaco mesa.o pal.o sections.o plain.hipfb \
                         zlib.hipfb zstd.hipfb host.so bitcode.o gfx1100.offload windows.obj \
                         windows.dll waves-pal.o waves-pal-list.o waves-mesa.o waves-functions.o";

    proptest! {
        #![proptest_config(config(3000))]

        #[test]
        fn a_damaged_file_is_opened_soundly(
            name in select(NAMES.split(' ').collect::<Vec<_>>()),
            edits in vec((any::<Index>(), 0..3, any::<u8>(), select(&[1, 1, 4, 8][..])), 1..6),
            cut in weighted(0.1, any::<Index>()),
            options in options(),
        ) {
            let path = format!("{}/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"));
            let mut file = std::fs::read(path).unwrap();
            let size = file.len();
            for (place, zone, byte, count) in edits {
                // Most of what a reader trusts is in the headers, at either end.
                let at = match zone {
                    0 => place.index(256),
                    1 => size - 1 - place.index(size.min(900)),
                    _ => place.index(size),
                };
                file[at..size.min(at + count)].fill(if count > 1 { 0xff } else { byte });
            }
            file.truncate(cut.map_or(size, |place| place.index(size)));
            checks::file(&file, &options);
        }
    }
}
