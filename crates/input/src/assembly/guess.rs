//! The target for assembly that names none: the one on which most of it assembles.

use super::assembler_for;
use super::outline::{Statement, walk};
use crate::Options;
use crate::named_target::NamedTarget;
use crate::target::{guessed_target, has_both_wave_sizes, is_true16_mode_chosen};
use crate::text::CleanLines;
use gfxlens_decoder::assemble::Assembler;
use gfxlens_decoder::{Attribute, Cpu, Target};
use std::cmp::Reverse;

/// The guess for text that assembles on it, whatever other CPUs take that text too.
const FIRST_CHOICE: &str = "gfx1200";
/// Past this many instructions, only those with a new mnemonic are tried, up to the second number.
const SAMPLE: (usize, usize) = (64, 256);

/// The assembler, and the guess as it is before the user's and the text's attributes apply.
pub(super) fn best_target(
    lines: CleanLines<'_>,
    named: &NamedTarget,
    options: &Options,
) -> (Assembler, Target) {
    let sample = sample(lines);
    let (mut best, mut fewest) = (None, usize::MAX);
    let is_mode_chosen = is_true16_mode_chosen(named, options);
    for guess in candidates(options.guess.as_deref().and_then(Cpu::from_name)) {
        let assembler = assembler_for(guessed_target(guess, named, options), is_mode_chosen);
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

/// The common CPUs from newer to older, then those that have more instructions than they do, and
/// last the rare ones. The first that does best is taken. An `earlier` guess leaves only its wave size open.
fn candidates(earlier: Option<Cpu>) -> Vec<Target> {
    let common = Cpu::all().filter(|cpu| cpu.commonness().is_some());
    let others = Cpu::representatives().filter(|cpu| cpu.commonness().is_none());
    let mut targets: Vec<Target> = Vec::new();
    for cpu in common.chain(others).filter(|_| earlier.is_none()).chain(earlier) {
        targets.push(Target::new(cpu));
        targets.extend(
            has_both_wave_sizes(cpu).then(|| Target::new(cpu).with(Attribute::WAVE64, true)),
        );
    }
    tiny_sort::stable::sort_by_key(&mut targets, |&target| {
        let cpu = target.cpu();
        let is_default = target == Target::new(cpu);
        (
            cpu.is_rare(),
            !is_default,
            cpu.commonness().is_none(),
            cpu.name() != FIRST_CHOICE,
            Reverse(cpu),
        )
    });
    targets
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
