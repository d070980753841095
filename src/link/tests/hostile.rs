//! Links with seeded damage, and links that are made to cost far more than their length.

use super::checks;
use super::checks::read;
use gfxlens_api::link::{MAX_UNPACKED, pack};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

const MIB: u64 = 1 << 20;

const SPLINTERS: &[&str] = &[
    "",
    "&",
    "=",
    ",",
    ":",
    ".2",
    "%",
    "%00",
    "%0D",
    "%ff",
    "é",
    "0",
    "f",
    "ffffffffffffffff",
    "&hex=00",
    "&text=",
    "&asm=s_nop%200",
    "&skip=1",
    "&start=ffffffffffffffff",
    "&lead=ff",
];

proptest! {
    #![proptest_config(Config { cases: 500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_damaged_link_opens_and_can_be_shared_again(
        link in select(include_str!("links.txt").lines().collect::<Vec<_>>()),
        edits in vec((any::<Index>(), 0..4_usize, select(SPLINTERS)), 0..4),
    ) {
        let mut link = link.to_owned();
        for (place, length, splinter) in edits {
            let start = link.floor_char_boundary(place.index(link.len() + 1));
            link.replace_range(start..link.floor_char_boundary(start + length), splinter);
        }
        checks::fragment(&link);
    }
}

/// What is said of a link with these compressed pairs, which must open within `most` bytes.
#[track_caller]
fn complaints(most: u64, pairs: &str) -> Vec<String> {
    let fragment = format!("cpu=gfx1200&z={}", pack(pairs));
    let mut opened = None;
    let peak = allocation_counter::measure(|| opened = Some(read(&fragment, None))).bytes_max;
    assert!(peak <= most, "it held {peak} bytes, which is over {most}");
    let opened = opened.unwrap();
    assert_eq!(opened.snapshot.source.code.byte_count(), 0);
    let refusal = opened.snapshot.source.refusal.as_ref().map(ToString::to_string);
    opened.problems.into_iter().chain(refusal).collect()
}

#[test]
fn a_link_that_unpacks_past_the_limit_is_refused() {
    for length in [MAX_UNPACKED, 3 * MAX_UNPACKED] {
        let pairs = format!("hex={}", "0".repeat(length));
        assert!(complaints(9 * MIB, &pairs)[0].contains("more than the limit of 8000000"));
    }
}

#[test]
fn a_link_s_repeat_past_the_limit_is_refused_unexpanded() {
    let complaints = complaints(2 * MIB, "asm=s_nop%200%0A.fill%201<<40");
    assert!(complaints[0].contains("more than the limit of 64 MiB"), "{complaints:?}");
}

#[test]
fn a_flood_of_faults_gives_a_few_messages() {
    let attributes = format!("attr={}", "a,".repeat(100_000));
    let regions: String = (2..10_000).map(|number| format!("hex.{number}=z&")).collect();
    for pairs in [attributes, regions] {
        assert_eq!(complaints(2 * MIB, &pairs).len(), 5);
    }
}

#[test]
fn a_region_s_attributes_past_the_limit_are_left_out() {
    let opened = read(&format!("cpu=gfx1200&hex=01050a06&attr.1={}", "+a,".repeat(334)), None);
    assert_eq!(opened.snapshot.source.code.regions()[0].attributes(), "");
    assert_eq!(opened.problems, ["This link is damaged: its attr.1 has over 1000 characters."]);
}
