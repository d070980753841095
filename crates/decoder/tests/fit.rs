//! Plausibility puts likely readings above unlikely ones. `crates/input` tests it on whole kernels.

use gfxlens_decoder::{Cpu, Target};

mod vectors;

fn target(mcpu: &str) -> Target {
    Target::parse(mcpu, "").unwrap().0
}

fn bytes(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn score(mcpu: &str, words: &[u32]) -> i64 {
    target(mcpu).fit(&bytes(words)).score
}

#[test]
fn code_fits_better_than_its_bytes_in_another_order() {
    // A load, a wait, an addition and the end of the program.
    for words in [&[0xf400_0080, 0xf800_0010][..], &[0xbf89_fc07], &[0x060a_0501], &[0xbfb0_0000]] {
        assert!(score("gfx1100", words) > 0, "{words:x?}");
        for reorder in [u32::swap_bytes, |word: u32| word.rotate_left(16)] {
            let other: Vec<u32> = words.iter().copied().map(reorder).collect();
            assert!(score("gfx1100", &other) < score("gfx1100", words), "{other:x?}");
        }
    }
}

#[test]
fn plain_numbers_look_like_code_on_no_cpu() {
    for word in [0, 1, 4, 0x80, 0x1000, 0x40_1000, 1_f32.to_bits(), 0.5_f32.to_bits(), u32::MAX] {
        assert!(Cpu::all().all(|cpu| score(cpu.name(), &[word]) < 0), "{word:#x}");
    }
}

#[test]
fn each_kind_of_oddness_lowers_the_score() {
    for (what, mcpu, usual, odd) in [
        ("a trap temporary", "gfx900", &[0xbe80_0001][..], &[0xbe80_006d][..]),
        ("a high VGPR", "gfx900", &[0x7e00_0301], &[0x7e00_03f1]),
        ("a misaligned pair of SGPRs", "gfx900", &[0xbe80_0102], &[0xbe80_0103]),
        ("an overfull constant bus", "gfx900", &[0x0040_4322], &[0x0040_4222]),
        ("a modifier", "gfx900", &[0xd1cb_0000, 0x040e_0501], &[0xd1cb_8000, 0x040e_0501]),
        ("a stray bit", "gfx1100", &[0xf400_0080, 0xf800_0010], &[0xf400_8080, 0xf800_0010]),
    ] {
        assert_eq!(target(mcpu).fit(&bytes(odd)).valid, 1, "{what}");
        assert!(score(mcpu, odd) + 3 <= score(mcpu, usual), "{what}");
    }
}

#[test]
fn an_instruction_that_is_cut_off_is_neither_valid_nor_invalid() {
    let fit = target("gfx1100").fit(&bytes(&[0xbfb0_0000, u32::MAX, 0xf400_0080]));
    assert_eq!((fit.valid, fit.invalid), (1, 1));
    assert_eq!(fit.score, score("gfx1100", &[0xbfb0_0000, u32::MAX]) - 4);
}

#[test]
fn targets_that_are_said_to_decode_alike_do() {
    let targets: Vec<Target> = Cpu::all().map(Target::new).collect();
    for line in vectors::LINES.iter().step_by(7) {
        let own = line.targets[0];
        for other in targets.iter().filter(|other| other.decodes_like(own)) {
            assert_eq!(other.fit(&line.bytes), own.fit(&line.bytes), "{}: {other:?}", line.place);
        }
    }
}
