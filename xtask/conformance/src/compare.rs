//! `cargo xtask conformance`: scores the decoder against LLVM, target by target.

use crate::case::{Case, Probe};
use crate::figure::{Figure, score};
use crate::form::Form;
use crate::llvm_mc::LlvmMc;
use crate::oracle::Oracle;
use crate::sample::{self, Sample};
use crate::search::{Experience, Finds};
use crate::vectors::Vectors;
use crate::{assembler, configuration, decoder};
use anyhow::{Result, ensure};
use fastrand::Rng;
use gfxlens_decoder::{Cpu, Target};
use std::collections::{BTreeMap, BTreeSet, HashMap};

const CASES_PER_ALIAS: usize = 3_000;

#[derive(clap::Args)]
pub struct Options {
    /// The CPUs to check, each in all its wave sizes and true16 modes [default: all]
    #[arg(value_name = "CPU")]
    cpus: Vec<String>,
    /// Repeat the run, of the same CPUs, that printed this seed [default: a new one]
    #[arg(long)]
    seed: Option<u64>,
    /// Random cases for each configuration, on top of one for each instruction form
    #[arg(long, default_value_t = 10_000)]
    count: usize,
    /// How many kinds of miss to show for each figure
    #[arg(long, default_value_t = 5)]
    show: usize,
}

pub fn run(llvm_mc: &LlvmMc, options: &Options) -> Result<()> {
    let cpus = configuration::cpus(&options.cpus)?;
    let mut unknown = llvm_mc.cpu_names()?;
    unknown.retain(|name| Cpu::from_name(name).is_none());
    ensure!(unknown.is_empty(), "the decoder lacks these CPUs of LLVM: {}", unknown.join(" "));

    let seed = options.seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
    println!("Comparing the decoder with llvm-mc 23, with --seed {seed}");
    let mut failures = Vec::new();
    let mut worst: BTreeMap<&str, (f64, String)> = BTreeMap::new();
    let mut searches = Searches { ours: Experience::default(), theirs: Experience::default() };
    let rng = &mut Rng::with_seed(seed);
    for cpus in configuration::families(&cpus) {
        searches.enter_family(&Oracle::new(llvm_mc, Target::new(cpus[0]))?)?;
        for target in cpus.into_iter().flat_map(configuration::variants) {
            let name = configuration::name(target);
            let (sample, figures) =
                searches.check(&Oracle::new(llvm_mc, target)?, options.count, rng)?;
            println!("\n{name}: {}", describe(&sample));
            for figure in figures {
                figure.print(options.show);
                if !figure.passes() {
                    failures.push(format!("{name} {}", figure.name));
                }
                if worst.get(figure.name).is_none_or(|&(lowest, _)| figure.percent() < lowest) {
                    worst.insert(figure.name, (figure.percent(), name.clone()));
                }
            }
        }
    }
    println!("\nThe worst of each figure:");
    for (figure, (percent, target)) in worst {
        println!("  {figure:10}{percent:8.3}%  {target}");
    }
    ensure!(failures.is_empty(), "under the floor with --seed {seed}: {}", failures.join("; "));
    println!("\nEvery figure is at or above its floor.");
    Ok(())
}

/// What one target's check passes on to the next.
struct Searches {
    ours: Experience,
    theirs: Experience,
}

impl Searches {
    /// The decoder is quick to search afresh, and LLVM is not.
    fn enter_family(&mut self, first: &Oracle) -> Result<()> {
        self.ours = Experience::default();
        self.theirs.keep_if_related(&|probes| first.glance(probes))
    }

    fn check(
        &mut self,
        oracle: &Oracle,
        count: usize,
        rng: &mut Rng,
    ) -> Result<(Sample, Vec<Figure>)> {
        let decode = |probe| decoder::read(oracle.target, probe);
        let ours = sample::search_ours(oracle, &mut self.ours, rng)?;
        let (sample, mut figures) = if oracle.has_disassembler {
            let theirs = sample::search_llvm(oracle, &mut self.theirs, rng)?;
            let sample = sample::draw(oracle, &[&ours, &theirs], count, rng)?;
            let figures = score(&sample.cases, decode)?.into();
            (sample, figures)
        } else {
            let mut sample = sample::draw(oracle, &[&ours], count, rng)?;
            sample.cases.extend(sample::borrowed_cases(oracle, &Vectors::read()?)?);
            sample.cases.extend(sample::missing_cases(oracle, &ours, &sample.cases, rng)?);
            let [legal, _, _, encoding] = score(&sample.cases, decode)?;
            let figures = vec![legal, encoding, score_mnemonics(&ours, &sample.cases)];
            (sample, figures)
        };
        figures.extend(assembler::score(oracle, &sample.cases, rng)?);
        if !oracle.target.cpu().aliases().is_empty() {
            figures.push(score_aliases(oracle, &sample.cases)?);
        }
        Ok((sample, figures))
    }
}

/// Text that does not assemble gives no case, which would hide a mnemonic that LLVM lacks.
fn score_mnemonics(ours: &Finds, cases: &[Case]) -> Figure {
    let assembled = sample::mnemonics(cases);
    let found: BTreeMap<&str, (Probe, usize)> =
        ours.forms.iter().map(|(form, &find)| (&*form.mnemonic, (find, form.length))).collect();
    let mut figure = Figure::new("mnemonics", 100.0);
    for (mnemonic, (find, length)) in found {
        let theirs = assembled.get(mnemonic).unwrap_or(&"never assembles");
        figure.compare(find, length, theirs, mnemonic);
    }
    figure
}

/// The decoder reads an alias as its CPU, so LLVM must too.
fn score_aliases(oracle: &Oracle, cases: &[Case]) -> Result<Figure> {
    let cases: Vec<&Case> = cases.iter().step_by(cases.len() / CASES_PER_ALIAS + 1).collect();
    let probes: Vec<Probe> = cases.iter().map(|case| case.probe).collect();
    let mut figure = Figure::new("aliases", 100.0);
    for alias in oracle.target.cpu().aliases() {
        let answers = oracle.renamed(alias)?.cases(&probes)?;
        let answers: HashMap<Probe, Case> = answers.into_iter().map(|c| (c.probe, c)).collect();
        for case in &cases {
            let theirs = answers.get(&case.probe).and_then(|case| case.reading.as_ref());
            let [mut expected, mut got] =
                [theirs, case.reading.as_ref()].map(|r| format!("{alias}: {r:?}"));
            // These two belong to no generation in LLVM. They have only a part of their CPU's
            // instructions, and print a suffix on the interpolations.
            if matches!(*alias, "generic" | "generic-hsa") {
                if theirs.is_none() {
                    continue;
                }
                [expected, got] = [expected, got].map(|text| text.replace("_e32", ""));
            }
            figure.compare(case.probe, case.code().len(), &expected, &got);
        }
    }
    Ok(figure)
}

fn describe(sample: &Sample) -> String {
    let readings = sample.cases.iter().filter_map(|case| case.reading.as_ref());
    let forms: BTreeSet<Form> = readings.flat_map(Form::of_halves).collect();
    let mnemonics: BTreeSet<&str> = forms.iter().map(|form| form.mnemonic.as_str()).collect();
    let (mnemonics, forms, unanswered) = (mnemonics.len(), forms.len(), sample.unanswered);
    format!("{mnemonics} mnemonics in {forms} forms; llvm-mc gave no answer to {unanswered} probes")
}
