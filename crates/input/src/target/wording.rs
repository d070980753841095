//! The sentences that tell the user about a target.

use super::{Origin, Suggestion, TargetChoice};
use gfxlens_decoder::{Cpu, Target};
use std::fmt;

impl fmt::Display for TargetChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = name_of(self.target);
        match &self.origin {
            Origin::Chosen => write!(f, "The target is {name}.")?,
            Origin::Named { place } => write!(f, "The target is {name}, from {place}.")?,
            Origin::Guess { .. } if self.is_for_assembly => write!(
                f,
                "The target, {name}, is a guess from the instructions. Others may give other bytes."
            )?,
            Origin::Guess { tied } => {
                write!(f, "The target, {name}, is a guess from the bytes.")?;
                write_ties(tied, f)?;
            }
            Origin::NoEvidence => write!(
                f,
                "The target, {name}, is a blind guess: nothing here looks like code for any CPU."
            )?,
        }
        match (&self.attributes_from, &self.origin) {
            (Some(from), Origin::Named { place }) if from == place => Ok(()),
            (Some(from), _) => write!(f, " The attributes are from {from}."),
            (None, _) => Ok(()),
        }
    }
}

impl fmt::Display for Suggestion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (better, chosen) = (name_of(self.target), name_of(self.chosen));
        write!(
            f,
            "At a guess, this is code for {better}, which it fits far better than {chosen}."
        )?;
        write_ties(&self.tied, f)
    }
}

fn name_of(target: Target) -> String {
    match target.mattr() {
        mattr if mattr.is_empty() => target.cpu().name().into(),
        mattr => format!("{} with {mattr}", target.cpu().name()),
    }
}

/// Names each whole family by its name, and the CPUs of the others in ranges.
fn write_ties(tied: &[Cpu], f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let all: Vec<Cpu> = Cpu::all().collect();
    if tied.len() == all.len() {
        return f.write_str(" Every CPU fits equally well.");
    }
    if tied.len() < 2 {
        return Ok(());
    }
    let mut names = Vec::new();
    for family in all.chunk_by(|a, b| a.family() == b.family()) {
        for run in family.split(|cpu| !tied.contains(cpu)) {
            match run {
                [first, _, ..] if run.len() == family.len() => names.push(first.family().into()),
                [first, _, .., last] => names.push(format!("{} to {}", first.name(), last.name())),
                _ => names.extend(run.iter().map(|cpu| String::from(cpu.name()))),
            }
        }
    }
    match &names[..] {
        [only] => write!(f, " All of {only} fit equally well."),
        _ => write!(f, " These fit equally well: {}.", names.join(", ")),
    }
}
