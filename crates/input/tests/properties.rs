//! Seeded properties of the reader.

use gfxlens_input::{ByteOrder, Input, Options, read_each_line, read_file, read_text};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

fn config() -> ProptestConfig {
    let (rng_seed, failure_persistence) = (RngSeed::Fixed(1), None);
    ProptestConfig { cases: 2000, rng_seed, failure_persistence, ..ProptestConfig::default() }
}

/// Writes `code` as values of `size` bytes.
fn values(code: &[u8], size: usize, prefix: &str) -> Vec<String> {
    let digits = |value: &[u8]| value.iter().rev().map(|b| format!("{b:02x}")).collect::<String>();
    code.chunks(size).map(|value| format!("{prefix}{}", digits(value))).collect()
}

/// The address, value and line of every byte.
fn bytes_of(input: &Input) -> Vec<(usize, u8, usize)> {
    let bytes = input.regions().iter().flat_map(|region| {
        let bytes = region.bytes().iter().enumerate();
        bytes.map(|(at, &byte)| (region.address() as usize + at, byte, region.line_of(at).unwrap()))
    });
    bytes.collect()
}

/// Noise may decode better in the other order, so the order is given.
fn as_dwords() -> Options {
    Options::default().with_byte_order(Some(ByteOrder::Dwords))
}

fn code() -> impl Strategy<Value = Vec<u8>> {
    vec(any::<[u8; 4]>(), 2..20).prop_map(|dwords| dwords.concat())
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn written_code_reads_back_with_its_lines(
        code in code(),
        size in select(&[1, 4][..]),
        prefix in select(&["", "0x"][..]),
        separators in vec(select(&[" ", ",", "\n", "\n", "\r\n", " # 12\n\n", "] ["][..]), 80),
    ) {
        let (mut text, mut lines) = (String::new(), Vec::new());
        for (value, separator) in values(&code, size, prefix).iter().zip(separators) {
            lines.extend([text.matches('\n').count() + 1].repeat(size));
            text = text + value + separator;
        }
        let input = read_text(&text, &as_dwords()).unwrap();
        let expected: Vec<_> = (0..code.len()).map(|at| (at, code[at], lines[at])).collect();
        prop_assert_eq!(bytes_of(&input), expected);
        prop_assert_eq!(input.notices(), []);
    }

    #[test]
    fn a_typo_loses_its_own_value_and_shifts_nothing(
        code in code(),
        size in select(&[1, 4][..]),
        prefix in select(&["", "0x"][..]),
        per_line in select(&[4, 8, 1000][..]),
        (victim, digit) in any::<(Index, Index)>(),
    ) {
        let mut values = values(&code, size, prefix);
        let (victim, digit) = (victim.index(values.len()), prefix.len() + digit.index(2 * size));
        values[victim].replace_range(digit..=digit, "g");
        let text = values.chunks(per_line).map(|line| line.join(" ")).collect::<Vec<_>>().join("\n");

        let input = read_text(&text, &as_dwords()).unwrap();
        let kept = (0..code.len()).filter(|at| at / size != victim);
        let expected: Vec<_> = kept.map(|at| (at, code[at], at / size / per_line + 1)).collect();
        prop_assert_eq!(bytes_of(&input), expected);
        prop_assert_eq!(&text[input.notices()[0].span()], &values[victim]);
        for region in input.regions() {
            let lead = region.address() as usize % 4;
            prop_assert!(lead == 0 || lead + region.bytes().len() <= 4);
        }
    }

    #[test]
    fn any_text_gives_sound_regions_and_notices(
        text in "([0-9a-f]{1,12}|0x|[ ,\n\r]|[;#/*:g\\[\\]é\u{a0}\u{feff}\u{1b}]){0,40}",
        order in select(&[None, Some(ByteOrder::Memory), Some(ByteOrder::Dwords)][..]),
    ) {
        let options = Options::default().with_byte_order(order);
        let whole = read_text(&text, &options).unwrap();
        for input in read_each_line(&text, &options).unwrap().chain([whole]) {
            prop_assert!(input.regions().iter().all(|region| !region.bytes().is_empty()));
            prop_assert!(bytes_of(&input).is_sorted_by(|a, b| a.0 < b.0 && a.2 <= b.2));
            prop_assert!(input.notices().is_sorted_by_key(|notice| notice.span().start));
            for notice in input.notices() {
                prop_assert!(!text[notice.span()].is_empty());
                prop_assert!(!notice.message().contains(char::is_control));
            }
        }
    }

    #[test]
    fn random_bytes_are_raw_code(file in vec(any::<u8>(), 32..200)) {
        let input = read_file(&file, &Options::default()).unwrap();
        prop_assert_eq!(input.regions()[0].bytes(), &file);
    }
}
