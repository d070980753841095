//! `cargo xtask golden`: writes LLVM's answers to a small set of probes, a file for each family.
//!
//! Probes that a file already has are kept and asked again, and new ones are added only for what
//! those leave uncovered. So a diff shows what changed in LLVM or in the set of targets. The
//! decoder gives the list of targets and nothing else.

use crate::case::{Case, GROUP_BITS, Probe, Tier, hex};
use crate::form::{self, Form};
use crate::llvm_mc::LlvmMc;
use crate::oracle::Oracle;
use crate::search::{Finds, PREFIX_BITS};
use crate::{configuration, sample};
use anyhow::{Context, Result};
use fastrand::Rng;
use gfxlens_decoder::{Cpu, Target};
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::{fs, iter};

const HEADER: &str = "\
# What llvm-mc 22 says of these bytes. `cargo xtask golden` writes this file.
# `@` names the targets, as CPU or CPU:ATTRIBUTES, to which the lines below it apply.
# A line has bytes in memory order, and their text or `invalid`. Then may come `odd`, if the text does
# not assemble back to the bytes, and the canonical encoding, if it differs from them.
# Every case was read with 0xff after it, up to 20 bytes.
";

/// The mutants to choose among, for each target.
const CANDIDATES: usize = 150_000;

#[derive(clap::Args)]
pub struct Options {
    /// Update only the families of these CPUs [default: all]
    #[arg(value_name = "CPU")]
    cpus: Vec<String>,
}

pub fn run(llvm_mc: &LlvmMc, options: &Options) -> Result<()> {
    let mut families: Vec<&str> =
        configuration::cpus(&options.cpus)?.into_iter().map(Cpu::family).collect();
    families.dedup();
    for family in families {
        let cpus = Cpu::all().filter(|cpu| cpu.family() == family);
        let targets: Vec<Target> = cpus.flat_map(configuration::variants).collect();
        update(llvm_mc, &targets, &path_of(family))?;
    }
    Ok(())
}

fn path_of(family: &str) -> PathBuf {
    let name = family.to_lowercase().replace(|c: char| !c.is_alphanumeric() && c != '.', "");
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("in a checkout");
    root.join(format!("crates/decoder/tests/golden/{name}.tsv"))
}

fn update(llvm_mc: &LlvmMc, targets: &[Target], path: &Path) -> Result<()> {
    let mut probes = read_probes(path).with_context(|| path.display().to_string())?;
    let oracles = targets.iter().map(|&target| Oracle::new(llvm_mc, target));
    let oracles: Vec<Oracle> = oracles.collect::<Result<_>>()?;
    let mut finds = Finds::default();
    for (&target, oracle) in iter::zip(targets, &oracles) {
        // Another CPU can have opcodes of its own, so its search starts afresh.
        if target == Target::new(target.cpu()) {
            finds = Finds::default();
        }
        let rng = &mut Rng::with_seed(0);
        finds = sample::search_llvm(oracle, finds, rng)?;
        let existing = oracle.cases(&probes)?;
        let mut additions_among = |count| -> Result<Vec<Probe>> {
            Ok(choose(&existing, &sample::draw(oracle, &[&finds], count, rng)?.cases))
        };
        // Mutants take long, and are only worth it where the plain finds show a gap.
        let has_gaps = !additions_among(0)?.is_empty();
        let additions = if has_gaps { additions_among(CANDIDATES)? } else { Vec::new() };
        println!("{}: {} new cases", configuration::name(target), additions.len());
        probes.extend(additions);
    }

    let mut targets_by_line: BTreeMap<Line, BTreeSet<usize>> = BTreeMap::new();
    for (index, oracle) in oracles.iter().enumerate() {
        for case in oracle.cases(&probes)? {
            targets_by_line.entry(Line::of(&case)).or_default().insert(index);
        }
    }
    let count = targets_by_line.len();
    let names: Vec<String> = targets.iter().copied().map(configuration::name).collect();
    fs::create_dir_all(path.parent().expect("in a folder"))?;
    fs::write(path, render(targets_by_line, &names))?;
    println!("Wrote {count} cases to {}", path.display());
    Ok(())
}

/// The first column of each line, which is all that a line added by hand needs.
fn read_probes(path: &Path) -> Result<Vec<Probe>> {
    let text = match fs::read_to_string(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => String::new(),
        text => text?,
    };
    let mut probes = BTreeSet::new();
    for (number, line) in iter::zip(1.., text.lines()) {
        let first = line.split_whitespace().next();
        if let Some(bytes) = first.filter(|word| !word.starts_with(['#', '@'])) {
            probes.insert(Probe::from_hex(bytes).with_context(|| format!("line {number}"))?);
        }
    }
    Ok(probes.into_iter().collect())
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

/// A line of the file. Lines sort by their text.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Line {
    text: String,
    bytes: Vec<u8>,
    is_odd: bool,
    other_encoding: Option<Vec<u8>>,
}

impl Line {
    fn of(case: &Case) -> Line {
        let (bytes, reading) = (case.code(), case.reading.as_ref());
        Line {
            text: reading.map_or("invalid", |reading| &reading.text).to_owned(),
            other_encoding: reading.map(|r| r.encoding.clone()).filter(|other| *other != bytes),
            is_odd: case.tier == Tier::Odd,
            bytes,
        }
    }

    fn columns(self) -> Vec<String> {
        let odd = self.is_odd.then(|| "odd".to_owned());
        let encoding = self.other_encoding.as_deref().map(hex);
        [hex(&self.bytes), self.text].into_iter().chain(odd).chain(encoding).collect()
    }
}

/// Each line stands once, under the set of targets that give it. The widest set comes first.
fn render(targets_by_line: BTreeMap<Line, BTreeSet<usize>>, names: &[String]) -> String {
    let mut sections: BTreeMap<(usize, BTreeSet<usize>), String> = BTreeMap::new();
    for (line, targets) in targets_by_line {
        let section = sections.entry((names.len() - targets.len(), targets)).or_default();
        section.push_str(&(line.columns().join("\t") + "\n"));
    }
    let sections = sections.into_iter().map(|((_, targets), lines)| {
        let targets: Vec<&str> = targets.into_iter().map(|index| names[index].as_str()).collect();
        format!("\n@ {}\n{lines}", targets.join(" "))
    });
    iter::once(HEADER.to_owned()).chain(sections).collect()
}
