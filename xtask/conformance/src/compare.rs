//! `cargo xtask conformance`: scores the decoder against LLVM, target by target.

use crate::case::{Case, GROUP_BITS, Probe, Reading, Tier, hex};
use crate::form::Form;
use crate::llvm_mc::LlvmMc;
use crate::oracle::Oracle;
use crate::search::{Finds, search};
use crate::{configuration, sample};
use anyhow::{Result, ensure};
use fastrand::Rng;
use gfxlens_decoder::Target;
use rayon::prelude::*;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::panic;

#[derive(clap::Args)]
pub struct Options {
    /// The CPUs to check, each in all its wave sizes and true16 modes [default: all]
    #[arg(value_name = "CPU")]
    cpus: Vec<String>,
    /// Repeat the run that printed this seed [default: a new one]
    #[arg(long)]
    seed: Option<u64>,
    /// Random cases for each configuration, on top of one for each instruction form
    #[arg(long, default_value_t = 60_000)]
    count: usize,
    /// How many kinds of miss to show for each figure
    #[arg(long, default_value_t = 5)]
    show: usize,
}

pub fn run(llvm_mc: &LlvmMc, options: &Options) -> Result<()> {
    let cpus = configuration::cpus(&options.cpus)?;
    let seed = options.seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
    println!("Comparing the decoder with llvm-mc 22, with --seed {seed}");
    let mut failures = Vec::new();
    for cpu in cpus {
        // Seeded by name, so that a CPU gets the same cases alone as among the others.
        let rng = &mut Rng::with_seed(
            cpu.name()
                .bytes()
                .fold(seed, |seed, byte| seed.wrapping_mul(31).wrapping_add(byte.into())),
        );
        let (mut ours, mut theirs) = (Finds::default(), Finds::default());
        for target in configuration::variants(cpu) {
            let name = configuration::name(target);
            let oracle = Oracle::new(llvm_mc, target)?;
            theirs = sample::search_llvm(&oracle, theirs, rng)?;
            // Searching the decoder too shows what it accepts and LLVM does not.
            let read = |probes: &[Probe]| -> Result<Vec<Option<Reading>>> {
                probes.par_iter().map(|&probe| decode(target, probe)).collect()
            };
            ours = search(&read, ours, sample::hints(&oracle)?, rng)?;
            let sample = sample::draw(&oracle, &[&ours, &theirs], options.count, rng)?;

            println!("\n{name}: {}", describe(&sample));
            for figure in score(&sample.cases, |probe| decode(target, probe))? {
                figure.print(options.show);
                if !figure.passes() {
                    failures.push(format!("{name} {}", figure.name));
                }
            }
        }
    }
    ensure!(failures.is_empty(), "under the floor with --seed {seed}: {}", failures.join("; "));
    println!("\nEvery figure is at or above its floor.");
    Ok(())
}

fn describe(sample: &sample::Sample) -> String {
    let readings = sample.cases.iter().filter_map(|case| case.reading.as_ref());
    let forms: BTreeSet<Form> = readings.flat_map(Form::of_halves).collect();
    let mnemonics: BTreeSet<&str> = forms.iter().map(|form| form.mnemonic.as_str()).collect();
    let (mnemonics, forms, unanswered) = (mnemonics.len(), forms.len(), sample.unanswered);
    format!(
        "{mnemonics} mnemonics in {forms} forms; llvm-mc crashed or gave no length on {unanswered} probes"
    )
}

/// The decoder's reading. A panic is an error that names the bytes.
fn decode(target: Target, probe: Probe) -> Result<Option<Reading>> {
    let reading = panic::catch_unwind(|| {
        let instruction = target.decode(&probe.bytes());
        instruction.is_valid().then(|| Reading {
            text: instruction.text(),
            length: instruction.bytes().len(),
            encoding: instruction.encoding().map(|bytes| bytes.to_vec()).unwrap_or_default(),
        })
    });
    reading.map_err(|_| {
        let (bytes, name) = (hex(&probe.bytes()), configuration::name(target));
        anyhow::anyhow!("the decoder panicked on {bytes} for {name}")
    })
}

/// The floors under 100% leave room for LLVM's own bugs, which the decoder need not copy.
fn score(cases: &[Case], decode: impl Fn(Probe) -> Result<Option<Reading>>) -> Result<[Figure; 4]> {
    let [mut legal, mut odd, mut invalid, mut encoding] =
        [("legal", 100.0), ("odd", 98.0), ("invalid", 98.0), ("encoding", 99.5)]
            .map(|(name, floor)| Figure { name, floor, total: 0, misses: BTreeMap::new() });
    for case in cases {
        let ours = decode(case.probe)?;
        let figure = match case.tier {
            Tier::Legal => &mut legal,
            Tier::Odd => &mut odd,
            Tier::Invalid => &mut invalid,
        };
        let text = |reading: &Reading| format!("{}  ({} bytes)", reading.text, reading.length);
        figure.count(case, ours.as_ref(), text);
        if case.reading.as_ref().is_some_and(|theirs| theirs.encoding.len() == theirs.length) {
            encoding.count(case, ours.as_ref(), |reading| hex(&reading.encoding));
        }
    }
    Ok([legal, odd, invalid, encoding])
}

/// The share of some cases on which the decoder agrees with LLVM.
struct Figure {
    name: &'static str,
    /// In percent.
    floor: f64,
    total: usize,
    /// By the top bits, which stand for the format: one fault seldom shows in one mnemonic only.
    misses: BTreeMap<u32, Misses>,
}

struct Misses {
    count: usize,
    example: String,
}

impl Figure {
    fn count(&mut self, case: &Case, ours: Option<&Reading>, aspect: impl Fn(&Reading) -> String) {
        self.total += 1;
        let [expected, got] = [case.reading.as_ref(), ours]
            .map(|reading| reading.map_or_else(|| "invalid".to_owned(), &aspect));
        if expected == got {
            return;
        }
        let misses = self.misses.entry(case.probe.top_bits(GROUP_BITS)).or_insert_with(|| {
            let lengths = [case.reading.as_ref(), ours].map(|r| r.map_or(0, |r| r.length));
            let bytes = hex(&case.probe.bytes()[..lengths[0].max(lengths[1])]);
            let example = format!("{bytes}\n{:10}llvm  {expected}\n{:10}ours  {got}", "", "");
            Misses { count: 0, example }
        });
        misses.count += 1;
    }

    fn missed(&self) -> usize {
        self.misses.values().map(|misses| misses.count).sum()
    }

    fn percent(&self) -> f64 {
        100.0 * (self.total - self.missed()) as f64 / self.total.max(1) as f64
    }

    /// A figure with no cases fails, since it shows nothing.
    fn passes(&self) -> bool {
        self.percent() >= self.floor
    }

    fn print(&self, kinds: usize) {
        // Rounded down, so that 100% means no miss.
        let percent = (self.percent() * 1000.0).floor() / 1000.0;
        let Figure { name, floor, total, .. } = self;
        let verdict = if self.passes() { "" } else { "  FAILED" };
        let missed = self.missed();
        println!(
            "  {name:9}{percent:8.3}%  {missed:6} of {total:6} differ  floor {floor}%{verdict}"
        );
        let mut commonest: Vec<&Misses> = self.misses.values().collect();
        commonest.sort_by_key(|misses| Reverse(misses.count));
        for Misses { count, example } in commonest.into_iter().take(kinds) {
            println!("      {count} like {example}");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn nop() -> Reading {
        Reading { text: "s_nop 0".into(), length: 4, encoding: vec![0, 0, 0x80, 0xbf] }
    }

    /// The figures that fail when the decoder reads the nop and the invalid word like this.
    fn failures(for_nop: Option<Reading>, for_invalid: Option<Reading>) -> Vec<&'static str> {
        let (good, bad) = (Probe::from_bytes(&nop().encoding), Probe::from_bytes(&[]));
        let cases = [
            Case { probe: good, tier: Tier::Legal, reading: Some(nop()), assembled: None },
            Case { probe: good, tier: Tier::Odd, reading: Some(nop()), assembled: None },
            Case { probe: bad, tier: Tier::Invalid, reading: None, assembled: None },
        ];
        let decode = |probe| Ok(if probe == good { for_nop.clone() } else { for_invalid.clone() });
        score(&cases, decode).unwrap().iter().filter(|f| !f.passes()).map(|f| f.name).collect()
    }

    #[test]
    fn each_kind_of_difference_fails_its_figure() {
        assert_eq!(failures(Some(nop()), None), [""; 0]);
        let respaced = Reading { text: "s_nop  0".into(), ..nop() };
        assert_eq!(failures(Some(respaced), None), ["legal", "odd"]);
        assert_eq!(failures(Some(Reading { length: 8, ..nop() }), None), ["legal", "odd"]);
        assert_eq!(failures(Some(Reading { encoding: vec![0; 4], ..nop() }), None), ["encoding"]);
        assert_eq!(failures(Some(nop()), Some(nop())), ["invalid"]);
        assert_eq!(failures(None, None), ["legal", "odd", "encoding"]);
    }
}
