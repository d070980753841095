//! Matches the patterns in `isa/priors.txt` to mnemonics.

use std::collections::{BTreeSet, HashMap};

use crate::compile::Isa;
use crate::condition;
use crate::generation::Generation;
use crate::source::{Block, Line, alternatives};

/// How rare each mnemonic is in each generation, in bits.
pub struct Priors(HashMap<String, [u8; Generation::ALL.len()]>);

impl Priors {
    pub fn of(isa: &Isa, blocks: &[Block]) -> Priors {
        let maps = isa.maps.iter().flat_map(|maps| maps.values());
        let entries = maps.flat_map(|map| map.entries.values().flatten());
        let mnemonics: BTreeSet<&str> = entries.map(|entry| entry.mnemonic.as_str()).collect();
        let mut priors = Priors(HashMap::new());
        for Block { head: line, body } in blocks {
            if let Some(indented) = body.first() {
                indented.fail("every line starts with its number");
            }
            let rarity = u8::try_from(line.number(&line.words[0]))
                .unwrap_or_else(|_| line.fail("the number is too large"));
            let generations: Vec<Generation> = Generation::ALL
                .into_iter()
                .filter(|&generation| condition::select(line, generation).is_some())
                .collect();
            for pattern in line.words[1..].iter().filter(|word| !word.starts_with('@')) {
                for mnemonic in matching(line, pattern, &mnemonics) {
                    let rarities = priors.0.entry(mnemonic.into()).or_default();
                    generations.iter().for_each(|&each| rarities[each as usize] = rarity);
                }
            }
        }
        priors
    }

    pub fn rarities_in(&self, generation: Generation) -> HashMap<String, u8> {
        self.0.iter().map(|(mnemonic, all)| (mnemonic.clone(), all[generation as usize])).collect()
    }
}

fn matching<'a>(line: &Line, pattern: &str, mnemonics: &BTreeSet<&'a str>) -> Vec<&'a str> {
    let mut found = Vec::new();
    for glob in alternatives(line, pattern) {
        let prefix = glob.split('*').next().unwrap_or_default();
        let near = mnemonics.iter().skip_while(|&&name| name < prefix);
        let near = near.take_while(|name| name.starts_with(prefix));
        found.extend(near.filter(|name| matches(&glob, name)));
    }
    if found.is_empty() {
        line.fail(format!("{pattern} matches no mnemonic"));
    }
    found
}

fn matches(glob: &str, name: &str) -> bool {
    let Some((prefix, rest)) = glob.split_once('*') else { return glob == name };
    name.strip_prefix(prefix).is_some_and(|tail| {
        rest.is_empty() || (0..=tail.len()).any(|skipped| matches(rest, &tail[skipped..]))
    })
}
