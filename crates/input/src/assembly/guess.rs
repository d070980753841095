//! The target for assembly that names none: the one on which most of it assembles.

use super::outline::{Statement, walk};
use crate::Options;
use crate::named_target::NamedTarget;
use crate::target::{guessed_target, has_both_wave_sizes};
use crate::text::CleanLines;
use gfxlens_decoder::assemble::Assembler;
use gfxlens_decoder::{Attribute, Cpu, Target};

/// A CPU or two of each generation. The first that does best is taken.
const CPUS: &str =
    "gfx1200 gfx1250 gfx1151 gfx1030 gfx1012 gfx950 gfx90a gfx908 gfx900 gfx803 gfx700 gfx600";
/// Past this many instructions, only those with a new mnemonic are tried, up to the second number.
const SAMPLE: (usize, usize) = (64, 256);

/// The assembler, and the guess as it is before the user's and the text's attributes apply.
pub(super) fn best_target(
    lines: CleanLines<'_>,
    named: &NamedTarget,
    options: &Options,
) -> (Assembler, Target) {
    let sample = sample(lines);
    let defaults = CPUS.split(' ').filter_map(Cpu::from_name).map(Target::new);
    let has_wave64 = |target: &Target| has_both_wave_sizes(target.cpu());
    let wave64 = defaults.clone().filter(has_wave64).map(|each| each.with(Attribute::WAVE64, true));
    let (mut best, mut fewest) = (None, usize::MAX);
    for guess in defaults.chain(wave64) {
        let assembler = Assembler::new(guessed_target(guess, named, options));
        let fails = |text: &&String| assembler.instruction(text, 0, &|_| None).is_err();
        let failures = sample.iter().filter(fails).take(fewest).count();
        if failures < fewest {
            (best, fewest) = (Some((assembler, guess)), failures);
        }
        if fewest == 0 {
            break;
        }
    }
    best.expect("there are targets")
}

fn sample(lines: CleanLines<'_>) -> Vec<String> {
    let mut sample: Vec<String> = Vec::new();
    walk(lines, &mut |_, statement| {
        if let Statement::Instruction(text) = statement {
            let mnemonic = text.text.split(' ').next();
            if sample.len() < SAMPLE.0 || sample.iter().all(|old| old.split(' ').next() != mnemonic)
            {
                sample.push(text.text.into());
            }
        }
        sample.len() < SAMPLE.1
    });
    sample
}
