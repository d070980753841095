//! The search for branches, which decodes only a little of the code, against decoding all of it.

use gfxlens_decoder::{Context, Cpu, Target};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

/// Mostly scalar instructions, which have the branches, and instructions that take literals or
/// more dwords, so that many a branch is only part of another instruction.
fn dword() -> impl Strategy<Value = u32> {
    prop_oneof![
        any::<u32>(),
        0xb000_0000..0xbf00_0000_u32,
        0xbf80_0000..0xbfc0_0000_u32,
        0xf000_0000..0xf100_0000_u32,
        select(&[0x8000_00ff, 0x7e00_02ff, 0x7e00_02fe, 0x7e00_02fa][..]),
    ]
}

proptest! {
    #![proptest_config(Config { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn it_finds_the_branches_that_decoding_finds(
        cpu in select(Cpu::all().collect::<Vec<_>>()),
        dwords in prop::collection::vec(dword(), 0..200),
        (cut, lead, address) in (0..4_usize, 0..3_u8, any::<u64>()),
    ) {
        let bytes: Vec<u8> = dwords.iter().flat_map(|dword| dword.to_le_bytes()).collect();
        let bytes = &bytes[..bytes.len().saturating_sub(cut)];
        let (target, start) = (Target::new(cpu), Context::at(address).with_leftover(lead));
        let expected: Vec<(u64, u64)> = (target.instructions(bytes, start))
            .filter_map(|(at, instruction)| Some((at.address(), instruction.branch_target(at)?)))
            .collect();
        prop_assert_eq!(&target.branches(bytes, start).collect::<Vec<_>>(), &expected);
        for (from, to) in expected {
            let distance = to.wrapping_sub(from).cast_signed().unsigned_abs();
            prop_assert!(distance <= Target::BRANCH_REACH as u64);
        }
    }
}
