//! The files of golden vectors. A line stands once in all of them, under the targets that give it.

use crate::case::{Case, Probe, Tier, hex};
use crate::configuration;
use anyhow::{Context, Result};
use gfxlens_decoder::{Cpu, Target};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::{fs, iter};

const HEADER: &str = "\
# What llvm-mc 23 says of these bytes. `cargo xtask golden` writes this file.
# `@` names the targets to which the lines below it apply, along with their twins in twins.txt.
# A line has bytes in memory order, and their text or `invalid`. Then may come `odd`, if the text does
# not assemble back to the bytes, and the canonical encoding, if it differs from them.
# Every case was read with 0xff after it, up to 20 bytes.
";

const TWINS_HEADER: &str = "\
# The targets on a line, each CPU or CPU:ATTRIBUTES, have the same golden vectors, which name only
# the first. `cargo xtask golden` writes this file.
";

/// Lines sort by their text.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Line {
    /// All columns after the bytes. Empty on a line that someone has just added.
    answer: String,
    bytes: String,
    probe: Probe,
}

impl Line {
    fn of(case: &Case) -> Line {
        let (bytes, reading) = (case.code(), case.reading.as_ref());
        let text = reading.map_or("invalid", |reading| &reading.text).to_owned();
        let odd = (case.tier == Tier::Odd).then(|| "odd".to_owned());
        let encoding = reading.filter(|r| r.encoding != bytes).map(|r| hex(&r.encoding));
        let answer = Vec::from_iter(iter::once(text).chain(odd).chain(encoding)).join("\t");
        Line { answer, bytes: hex(&bytes), probe: Probe::from_bytes(&bytes) }
    }

    fn parse(line: &str) -> Result<Line> {
        let (bytes, answer) = line.split_once('\t').unwrap_or((line.trim(), ""));
        Ok(Line { answer: answer.into(), bytes: bytes.into(), probe: Probe::from_hex(bytes)? })
    }
}

/// Indices into [`Vectors::targets`].
type Targets = BTreeSet<usize>;

pub struct Vectors {
    targets: Vec<Target>,
    lines: BTreeMap<Line, Targets>,
}

impl Vectors {
    pub fn read() -> Result<Vectors> {
        let targets: Vec<Target> = Cpu::all().flat_map(configuration::variants).collect();
        let names: Vec<String> = targets.iter().copied().map(configuration::name).collect();
        let twins = read_if_there(&folder().join("twins.txt"))?;
        let with_twins = |name: &str| -> Vec<usize> {
            let row = twins.lines().find(|row| row.split(' ').next() == Some(name));
            let index = |name| names.iter().position(|known| known == name);
            row.unwrap_or(name).split(' ').filter_map(index).collect()
        };
        let mut lines: BTreeMap<Line, Targets> = BTreeMap::new();
        for family in configuration::families(&Vec::from_iter(Cpu::all())) {
            let path = path_of(family[0]);
            let mut section = Vec::new();
            for (number, line) in iter::zip(1.., read_if_there(&path)?.lines()) {
                if let Some(names) = line.strip_prefix("@ ") {
                    section = names.split(' ').flat_map(with_twins).collect();
                } else if !line.trim().is_empty() && !line.starts_with('#') {
                    let place = || format!("{}:{number}", path.display());
                    let line = Line::parse(line).with_context(place)?;
                    lines.entry(line).or_default().extend(&section);
                }
            }
        }
        Ok(Vectors { targets, lines })
    }

    /// The bytes of the lines that apply to any target that is `wanted`.
    pub fn probes(&self, wanted: impl Fn(Target) -> bool) -> Vec<Probe> {
        let is_wanted = |targets: &Targets| targets.iter().any(|&at| wanted(self.targets[at]));
        let lines = self.lines.iter().filter(|(_, targets)| is_wanted(targets));
        Vec::from_iter(lines.map(|(line, _)| line.probe).collect::<BTreeSet<_>>())
    }

    /// The text of every legal line.
    pub fn legal_texts(&self) -> impl Iterator<Item = &str> {
        let answers = self.lines.keys().map(|line| line.answer.as_str());
        answers.filter(|&answer| !answer.contains('\t') && answer != "invalid")
    }

    /// Whether some target has this line already, so that another would get it for free.
    pub fn has(&self, case: &Case) -> bool {
        self.lines.contains_key(&Line::of(case))
    }

    pub fn replace(&mut self, target: Target, cases: &[Case]) {
        let index = self.targets.iter().position(|&known| known == target).expect("a variant");
        self.lines.retain(|_, targets| {
            targets.remove(&index);
            !targets.is_empty()
        });
        for case in cases {
            self.lines.entry(Line::of(case)).or_default().insert(index);
        }
    }

    /// A line goes into the file of the oldest family that has it, where the widest set of targets
    /// comes first.
    pub fn write(&self) -> Result<()> {
        let mut sections: BTreeMap<(Reverse<usize>, &Targets), String> = BTreeMap::new();
        for (line, targets) in self.lines.iter().filter(|(_, targets)| !targets.is_empty()) {
            let section = sections.entry((Reverse(targets.len()), targets)).or_default();
            *section += &format!("{}\t{}\n", line.bytes, line.answer);
        }
        let twins = twins(&Vec::from_iter(sections.keys().map(|&(_, targets)| targets)));
        let names = |targets: &Targets| {
            let names = targets.iter().map(|&at| configuration::name(self.targets[at]));
            Vec::from_iter(names).join(" ")
        };
        let firsts: Targets = twins.iter().filter_map(|row| row.first().copied()).collect();
        let families = configuration::families(&Vec::from_iter(Cpu::all()));
        let mut files: BTreeMap<PathBuf, String> =
            families.iter().map(|family| (path_of(family[0]), HEADER.to_owned())).collect();
        for ((_, targets), lines) in sections {
            let oldest = self.targets[*targets.first().expect("not empty")].cpu();
            let file = files.entry(path_of(oldest)).or_default();
            *file += &format!("\n@ {}\n{lines}", names(&(targets & &firsts)));
        }
        let rows: String = twins.iter().map(|row| names(row) + "\n").collect();
        files.insert(folder().join("twins.txt"), format!("{TWINS_HEADER}{rows}"));
        for (path, text) in files {
            fs::write(&path, text).with_context(|| path.display().to_string())?;
        }
        Ok(())
    }
}

/// Groups the targets that are in exactly the same sections.
fn twins(sections: &[&Targets]) -> BTreeSet<Targets> {
    let mut by_membership: BTreeMap<Vec<bool>, Targets> = BTreeMap::new();
    for &target in sections.iter().copied().flatten().collect::<BTreeSet<_>>() {
        let membership = sections.iter().map(|section| section.contains(&target)).collect();
        by_membership.entry(membership).or_default().insert(target);
    }
    by_membership.into_values().collect()
}

fn folder() -> PathBuf {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("in a checkout");
    root.join("crates/decoder/tests/golden")
}

/// `gcn5.tsv` for the family `GCN 5 (Vega)`.
fn path_of(cpu: Cpu) -> PathBuf {
    let family = cpu.family().split('(').next().unwrap_or_default();
    folder().join(family.to_lowercase().replace(" and ", "-").replace(' ', "") + ".tsv")
}

fn read_if_there(path: &Path) -> Result<String> {
    match fs::read_to_string(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(String::new()),
        text => text.with_context(|| path.display().to_string()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn twins_are_never_apart() {
        let sections = [&Targets::from([0, 1, 2, 3]), &Targets::from([0, 2]), &Targets::from([3])];
        let expected = [Targets::from([0, 2]), Targets::from([1]), Targets::from([3])];
        assert_eq!(twins(&sections), BTreeSet::from(expected));
    }
}
