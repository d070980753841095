//! Finding the target: by the user's choice, by name, and from the bytes of real kernels.

use gfxlens_decoder::{Attribute, Cpu, Target};
use gfxlens_input::{Input, Options, Origin, Region};

fn target(mcpu: &str, mattr: &str) -> Target {
    Target::parse(mcpu, mattr).unwrap().0
}

fn kernels() -> impl Iterator<Item = (Target, Vec<u8>)> {
    include_str!("walk.tsv").lines().filter(|line| !line.starts_with('#')).map(|line| {
        let [mcpu, mattr, hex] = line.split('\t').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let byte = |at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap();
        (target(mcpu, mattr), (0..hex.len()).step_by(2).map(byte).collect())
    })
}

fn kernel(mcpu: &str, mattr: &str) -> Vec<u8> {
    kernels().find(|(each, _)| *each == target(mcpu, mattr)).unwrap().1
}

fn input(bytes: &[u8]) -> Input {
    Input::from_regions([Region::new(0, bytes.into())])
}

fn dwords(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn noise(seed: u64, length: usize) -> Vec<u8> {
    let next = |state: &u64| Some(state.wrapping_mul(0x2545_f491_4f6c_dd1d).wrapping_add(1));
    let states = std::iter::successors(Some(seed), next).skip(2);
    states.take(length).map(|state| (state >> 56) as u8).collect()
}

fn best(input: &Input) -> Vec<Cpu> {
    input.detect().iter().filter(|each| each.rank == 1).map(|each| each.cpu).collect()
}

#[test]
fn the_true_cpu_has_rank_one_wherever_the_code_is_cut() {
    for (truth, bytes) in kernels() {
        for start in (0..64).step_by(4) {
            let cut = input(&bytes[start..bytes.len() - start]);
            assert!(best(&cut).contains(&truth.cpu()), "{truth:?} from {start}");
            assert_eq!(cut.better_target(truth), None, "from {start}");
        }
    }
}

#[test]
fn a_whole_kernel_rules_out_the_generations_that_could_not_have_made_it() {
    for (mcpu, families) in [
        ("gfx700", &["GCN 2"][..]),
        ("gfx803", &["GCN 3 and 4"]),
        ("gfx90a", &["CDNA 2", "CDNA 3 and 4"]),
        ("gfx942", &["CDNA 3 and 4"]),
        ("gfx1030", &["RDNA 1", "RDNA 2"]),
        ("gfx1100", &["RDNA 3", "RDNA 3.5", "gfx11.7"]),
        ("gfx1200", &["RDNA 4"]),
        ("gfx1250", &["CDNA 5 (gfx12.5)"]),
        ("gfx1310", &["gfx13"]),
    ] {
        let tied = best(&input(&kernel(mcpu, "")));
        assert_eq!(tied[0].name(), mcpu);
        assert!(tied.iter().all(|cpu| families.contains(&cpu.family())), "{mcpu}: {tied:?}");
    }
}

#[test]
fn the_wave_size_is_guessed_with_the_cpu_and_never_for_a_chosen_one() {
    for (truth, bytes) in kernels() {
        let guess = input(&bytes).target(&Options::default()).unwrap().target;
        assert_eq!(guess.has(Attribute::WAVE64), truth.has(Attribute::WAVE64), "{truth:?}");
    }
    let wave64 = input(&kernel("gfx1100", "+wavefrontsize64"));
    let mut options = Options::default();
    options.mcpu = Some("gfx1100".into());
    let choice = wave64.target(&options).unwrap();
    assert_eq!((choice.target, choice.origin), (target("gfx1100", ""), Origin::Chosen));
    let suggestion = wave64.better_target(choice.target).unwrap();
    assert_eq!(suggestion.target, target("gfx1100", "+wavefrontsize64"));

    (options.mcpu, options.mattr) = (None, Some(String::new()));
    assert_eq!(wave64.target(&options).unwrap().target, target("gfx1100", ""));
    options.mcpu = Some("gfx1".into());
    assert!(wave64.target(&options).is_err());
}

#[test]
fn every_cpu_is_listed_once_and_ranks_have_no_gaps() {
    for bytes in [Vec::new(), vec![1], kernel("gfx900", ""), noise(1, 10_001)] {
        let candidates = input(&bytes).detect();
        assert_eq!(candidates.len(), Cpu::all().count());
        assert!(Cpu::all().all(|cpu| candidates.iter().any(|each| each.cpu == cpu)));
        assert_eq!(candidates[0].rank, 1);
        assert!(candidates.windows(2).all(|pair| pair[1].rank - pair[0].rank <= 1));
    }
}

#[test]
fn a_guess_is_called_one_and_names_its_ties() {
    let sentence = |bytes: &[u8]| input(bytes).target(&Options::default()).unwrap().to_string();
    assert_eq!(
        sentence(&kernel("gfx1100", "")),
        "The target, gfx1100, is a guess from the bytes. These fit equally well: RDNA 3, RDNA 3.5, gfx11.7."
    );
    assert_eq!(
        sentence(&dwords(&[0x7e00_0301])),
        "The target, gfx1100, is a guess from the bytes. Every CPU fits equally well."
    );
    for bytes in [Vec::new(), noise(2, 2048)] {
        assert!(sentence(&bytes).contains("is a blind guess"));
        assert_eq!(best(&input(&bytes)).len(), Cpu::all().count());
    }
}

#[test]
fn the_end_of_a_gfx10_program_is_not_taken_for_the_kill_of_gfx11() {
    let tied = best(&input(&dwords(&[0xbf81_0000])));
    assert!(tied.contains(&target("gfx1030", "").cpu()));
    assert!(!tied.contains(&target("gfx1100", "").cpu()));
}

#[test]
fn padding_speaks_for_no_cpu() {
    let (zeros, nops) = (vec![0; 1024], dwords(&[0xbf80_0000; 256]));
    for padding in [zeros, nops] {
        let code = kernel("gfx90a", "");
        assert_eq!(best(&input(&[&code[..], &padding].concat())).len(), best(&input(&code)).len());
    }
}

#[test]
fn a_few_telling_instructions_are_found_in_long_code() {
    let mut code = kernel("gfx90a", "").repeat(200);
    let middle = code.len() / 200 * 113;
    code.splice(middle..middle, kernel("gfx942", ""));
    let long = input(&code);
    assert!(best(&long).iter().all(|cpu| cpu.family() == "CDNA 3 and 4"));
    assert_eq!(long.better_target(target("gfx90a", "")).unwrap().target, target("gfx942", ""));
}

#[test]
fn another_target_is_offered_for_code_but_not_for_one_odd_instruction_or_noise() {
    let chosen = target("gfx1100", "");
    let suggestion = input(&kernel("gfx1030", "")).better_target(chosen).unwrap();
    assert_eq!(
        suggestion.to_string(),
        "At a guess, this is code for gfx1030, which it fits far better than gfx1100. \
         These fit equally well: RDNA 1, RDNA 2."
    );
    // A scalar load of gfx9, alone and among instructions that every CPU has.
    let (load, moves) = (dwords(&[0xc006_0002, 0x10]), dwords(&[0x7e00_0301, 0x7e02_0280]));
    assert_eq!(input(&load).better_target(chosen), None);
    assert_eq!(input(&[&moves[..], &load, &moves].concat()).better_target(chosen), None);
    for seed in 0..32 {
        assert_eq!(input(&noise(seed, 4 << (seed % 8))).better_target(chosen), None);
    }
}

#[test]
fn neither_filler_of_an_unused_source_counts_against_a_cpu() {
    let ranks = |second: u32| {
        let code = input(&dwords(&[0xd503_0005, second, 0xd508_0006, second].repeat(8)));
        code.detect().iter().map(|each| (each.cpu, each.rank)).take(10).collect::<Vec<_>>()
    };
    assert_eq!(ranks(0x0202_0501), ranks(0x0002_0501));
}
