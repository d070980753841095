//! Makes the cases for one target: every form, and many relatives of each.

use crate::case::{Case, GROUP_BITS, Probe};
use crate::form::{self, Form};
use crate::oracle::Oracle;
use crate::search::{Experience, Finds, Forms};
use crate::vectors::Vectors;
use crate::{decoder, mutate};
use anyhow::Result;
use fastrand::Rng;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::iter;

/// One probe in this many is noise, with no parent.
const NOISE_PERIOD: usize = 25;

/// A symbol such as `BUF_FMT_32_FLOAT` has many siblings, all in a few instructions.
const MUTANTS_PER_SYMBOL: usize = 4;

/// The mutants of a form in which to look for one that assembles.
const ATTEMPTS_TO_ASSEMBLE: usize = 300;

/// Searches LLVM's disassembler.
pub fn search_llvm(oracle: &Oracle, experience: &mut Experience, rng: &mut Rng) -> Result<Finds> {
    experience.search(oracle.target, &|probes| oracle.glance(probes), hints(oracle)?, rng)
}

/// Searches the decoder, which shows what it accepts and LLVM does not.
pub fn search_ours(oracle: &Oracle, experience: &mut Experience, rng: &mut Rng) -> Result<Finds> {
    let read = |probes: &[Probe]| decoder::read_all(oracle.target, probes);
    experience.search(oracle.target, &read, hints(oracle)?, rng)
}

/// Where LLVM has no disassembler to search, the texts of all generations show what the decoder
/// lacks. These are the cases that they give.
pub fn borrowed_cases(oracle: &Oracle, vectors: &Vectors) -> Result<Vec<Case>> {
    // The assembler lets `lit(…)` into formats that have no literal, and then drops its value.
    let texts: BTreeSet<&str> = vectors
        .legal_texts()
        .filter(|text| !text.contains("lit(") && !text.contains("lit64("))
        .collect();
    let borrowed = oracle.assembled_cases(texts.into_iter())?;
    // The assembler takes a few words that set no bit, so our text stands if it gives the bytes too.
    let own = oracle.cases(&Vec::from_iter(borrowed.iter().map(|case| case.probe)))?;
    let own: BTreeMap<Probe, Case> = own.into_iter().map(|case| (case.probe, case)).collect();
    Ok(borrowed.into_iter().map(|case| own.get(&case.probe).cloned().unwrap_or(case)).collect())
}

/// Further tries at each mnemonic that was found, but that none of `cases` has.
pub fn missing_cases(
    oracle: &Oracle,
    finds: &Finds,
    cases: &[Case],
    rng: &mut Rng,
) -> Result<Vec<Case>> {
    let shown = mnemonics(cases);
    let missing = finds.forms.iter().filter(|(form, _)| !shown.contains(form.mnemonic.as_str()));
    let parents = missing.flat_map(|parent| iter::repeat_n(parent, ATTEMPTS_TO_ASSEMBLE));
    let mutants = parents.map(|(form, &find)| mutate::mutant(find, form.length, rng));
    oracle.cases(&Vec::from_iter(mutants))
}

pub fn mnemonics(cases: &[Case]) -> HashSet<&str> {
    cases.iter().filter_map(|case| Some(form::mnemonic(&case.reading.as_ref()?.text))).collect()
}

/// Starting points that a search would not reach by itself.
fn hints(oracle: &Oracle) -> Result<Vec<Probe>> {
    let rare = include_str!("rare.s").lines().filter(|line| !line.starts_with(';'));
    Ok(oracle.assemble(rare)?.iter().flatten().map(|bytes| Probe::from_bytes(bytes)).collect())
}

pub struct Sample {
    pub cases: Vec<Case>,
    /// The probes that LLVM gave no answer to, because it crashed or has no disassembler.
    pub unanswered: usize,
}

/// Asks about every find, and then about `count` mutants.
///
/// A legal mutant replaces the parent of its form, so operands wander further with each round and
/// still stay near legal ones. A mutant that prints a new name becomes a parent too, which steers
/// toward the many names of packed operands.
pub fn draw(oracle: &Oracle, finds: &[&Finds], count: usize, rng: &mut Rng) -> Result<Sample> {
    let mut parents = Parents::default();
    let mut probes = Vec::new();
    for finds in finds {
        parents.by_form.extend(finds.forms.clone());
        probes.extend(finds.forms.values().chain(finds.words.values()));
    }
    probes.sort_unstable();
    probes.dedup();
    let mut sample = Sample { cases: Vec::new(), unanswered: 0 };
    let mut remaining = count;
    while !probes.is_empty() {
        let cases = oracle.cases(&probes)?;
        sample.unanswered += probes.len() - cases.len();
        cases.iter().for_each(|case| parents.consider(case));
        sample.cases.extend(cases);

        probes = parents.offspring(rng);
        probes.truncate(remaining);
        remaining -= probes.len();
    }
    Ok(sample)
}

#[derive(Default)]
struct Parents {
    by_form: Forms,
    legal_forms: HashSet<Form>,
    /// A probe and its length for each word that a group prints.
    by_word: BTreeMap<(u32, String), (Probe, usize)>,
}

impl Parents {
    fn consider(&mut self, case: &Case) {
        let Some(reading) = &case.reading else { return };
        let form = Form::of(reading);
        // What an odd case assembles to is likely to be legal, and of the same form.
        if let Some(legal) = case.assembled {
            self.legal_forms.insert(form.clone());
            self.by_form.insert(form, legal);
        } else if !self.legal_forms.contains(&form) {
            // Until a form has a legal parent, its odd ones wander in search of one.
            let parent = self.by_form.entry(form).or_insert(case.probe);
            if form::complaints(&reading.text) == 0 {
                *parent = case.probe;
            }
        }
        for word in form::vocabulary(&reading.text) {
            let key = (case.probe.top_bits(GROUP_BITS), word);
            self.by_word.entry(key).or_insert((case.probe, reading.length));
        }
    }

    /// A mutant of each parent, and some noise, in random order.
    fn offspring(&self, rng: &mut Rng) -> Vec<Probe> {
        let by_form = self.by_form.iter().map(|(form, &probe)| (probe, form.length));
        let by_word = self.by_word.iter().flat_map(|((_, word), &parent)| {
            let is_symbol = word.starts_with(|c: char| c.is_ascii_uppercase());
            iter::repeat_n(parent, if is_symbol { MUTANTS_PER_SYMBOL } else { 1 })
        });
        let parents = by_form.chain(by_word);
        let mut probes: Vec<Probe> =
            parents.map(|(probe, length)| mutate::mutant(probe, length, rng)).collect();
        probes.extend((0..=probes.len() / NOISE_PERIOD).map(|_| mutate::noise(rng)));
        rng.shuffle(&mut probes);
        probes
    }
}
