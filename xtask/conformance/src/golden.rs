//! `cargo xtask golden`: writes LLVM's answers to a small set of probes for each family.
//!
//! Probes that a family already has are kept and asked again, and new ones are added only for what
//! those leave uncovered. So a diff shows what changed in LLVM or in the set of targets. A search
//! of the decoder suggests the probes, which is quick. What it lacks is for `compare` to find.

use crate::case::{Case, GROUP_BITS, Probe, Tier, hex};
use crate::form::{self, Form};
use crate::llvm_mc::LlvmMc;
use crate::oracle::Oracle;
use crate::search::{Experience, Finds, PREFIX_BITS};
use crate::vectors::Vectors;
use crate::{configuration, sample};
use anyhow::{Result, bail};
use fastrand::Rng;
use gfxlens_decoder::{Cpu, Target};
use std::collections::HashSet;

/// The mutants to choose among for a family's first target, and for each later one that is novel.
const FIRST_MUTANTS: usize = 25_000;
const LATER_MUTANTS: usize = 5_000;

#[derive(clap::Args)]
pub struct Options {
    /// Update only the families of these CPUs [default: all]
    #[arg(value_name = "CPU")]
    cpus: Vec<String>,
}

pub fn run(llvm_mc: &LlvmMc, options: &Options) -> Result<()> {
    let mut vectors = Vectors::read()?;
    // Newest first, because the oldest borrow the others' texts.
    for chosen in configuration::families(&configuration::cpus(&options.cpus)?).iter().rev() {
        let cpus = Cpu::all().filter(|cpu| cpu.family() == chosen[0].family());
        update(llvm_mc, &Vec::from_iter(cpus.flat_map(configuration::variants)), &mut vectors)?;
        vectors.write()?;
    }
    Ok(())
}

fn update(llvm_mc: &LlvmMc, targets: &[Target], vectors: &mut Vectors) -> Result<()> {
    let mut probes = vectors.probes(|target| targets.contains(&target));
    let oracles = targets.iter().map(|&target| Oracle::new(llvm_mc, target));
    let oracles: Vec<Oracle> = oracles.collect::<Result<_>>()?;
    let (experience, rng) = (&mut Experience::default(), &mut Rng::with_seed(0));
    for (index, oracle) in oracles.iter().enumerate() {
        let finds = sample::search_ours(oracle, experience, rng)?;
        if finds.is_novel {
            let candidates = candidates(oracle, &finds, index == 0, vectors, rng)?;
            let additions = choose(&oracle.cases(&probes)?, &candidates);
            println!("{}: {} new cases", configuration::name(oracle.target), additions.len());
            probes.extend(additions);
        }
    }

    for oracle in &oracles {
        let cases = oracle.cases(&probes)?;
        // A fault in the decoder must not cost the vector that would show it.
        let answered: HashSet<Probe> = cases.iter().map(|case| case.probe).collect();
        let lost = probes.iter().find(|probe| !answered.contains(probe));
        if let Some(lost) = lost.filter(|_| !oracle.has_disassembler) {
            let (bytes, name) = (hex(&lost.bytes()), configuration::name(oracle.target));
            bail!("on {name}, the decoder's text for {bytes} does not assemble back to them");
        }
        vectors.replace(oracle.target, &cases);
    }
    Ok(())
}

/// The most wanted come last: lines that another family has, which take no more room.
fn candidates(
    oracle: &Oracle,
    finds: &Finds,
    is_first: bool,
    vectors: &Vectors,
    rng: &mut Rng,
) -> Result<Vec<Case>> {
    let mutants = if is_first { FIRST_MUTANTS } else { LATER_MUTANTS };
    let mut cases = sample::draw(oracle, &[finds], mutants, rng)?.cases;
    if !oracle.has_disassembler {
        cases.extend(sample::missing_cases(oracle, finds, &cases, rng)?);
    }
    if is_first {
        let others = vectors.probes(|other| other.cpu().family() != oracle.target.cpu().family());
        cases.extend(oracle.cases(&others)?.into_iter().filter(|case| vectors.has(case)));
    }
    Ok(cases)
}

/// Something that at least one case should show.
#[derive(PartialEq, Eq, Hash)]
enum Trait {
    /// A mnemonic, in the first or the second half of an instruction.
    Mnemonic(usize, String),
    LegalForm(Form),
    /// A word of the text, in a group of formats.
    Word(u32, String),
    /// An odd case by its prefix, its length, and whether it is encoded back to other bytes.
    Odd(u32, usize, bool),
    /// A refusal, by its prefix.
    Invalid(u32),
}

fn traits(case: &Case) -> Vec<Trait> {
    let Some(reading) = &case.reading else {
        return vec![Trait::Invalid(case.probe.top_bits(PREFIX_BITS))];
    };
    // With its top bit clear, an instruction's group is only its opcode.
    let group = if case.probe.top_bits(1) == 0 { 0 } else { case.probe.top_bits(GROUP_BITS) };
    let mut traits: Vec<Trait> =
        form::vocabulary(&reading.text).map(|word| Trait::Word(group, word)).collect();
    for (half, form) in Form::of_halves(reading).enumerate() {
        traits.push(Trait::Mnemonic(half, form.mnemonic.clone()));
        traits.push(match case.tier {
            Tier::Legal => Trait::LegalForm(form),
            _ => {
                let prefix = case.probe.top_bits(if group == 0 { GROUP_BITS } else { PREFIX_BITS });
                Trait::Odd(prefix, reading.length, reading.encoding != case.code())
            }
        });
    }
    traits
}

/// The candidates that each show something new. Legal ones go first, and of those the latest,
/// whose operands have wandered furthest.
fn choose(existing: &[Case], candidates: &[Case]) -> Vec<Probe> {
    let mut shown: HashSet<Trait> = existing.iter().flat_map(traits).collect();
    let (legal, others): (Vec<&Case>, Vec<&Case>) =
        candidates.iter().rev().partition(|case| case.tier == Tier::Legal);
    let shows_more = |case: &&Case| {
        let before = shown.len();
        shown.extend(traits(case));
        shown.len() > before
    };
    let chosen = legal.into_iter().chain(others).filter(shows_more);
    chosen.map(|case| Probe::from_bytes(&case.code())).collect()
}
