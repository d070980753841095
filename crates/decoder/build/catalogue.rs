//! What is known of each instruction across generations: its summary, and the CPUs that have it.

use std::collections::HashMap;
use std::ops::Range;

use crate::compile::{Entry, Isa};
use crate::condition::Needs;
use crate::cpu_table::{CPUS, Row};
use crate::generation::Generation;
use crate::summary::Summaries;

pub struct Instruction {
    /// In [`Catalogue::summaries`].
    pub summary: Range<usize>,
    /// One bit for each row of the CPU table.
    pub cpus: u64,
}

#[derive(Default)]
pub struct Catalogue {
    pub instructions: Vec<Instruction>,
    pub summaries: String,
    ids: HashMap<(Generation, String), usize>,
}

impl Catalogue {
    /// A mnemonic that means different things in different generations counts as several instructions.
    pub fn of(isa: &Isa, summaries: &Summaries) -> Catalogue {
        let mut catalogue = Catalogue::default();
        let mut by_meaning: HashMap<(&str, String), usize> = HashMap::new();
        let mut starts: HashMap<String, usize> = HashMap::new();
        for (generation, maps) in Generation::ALL.into_iter().zip(&isa.maps) {
            for entry in maps.values().flat_map(|map| map.entries.values().flatten()) {
                let summary = summaries.of(&entry.mnemonic, generation);
                let summary = summary.unwrap_or_else(|| {
                    panic!("{} has no summary on {}", entry.mnemonic, generation.name())
                });
                let id = *by_meaning.entry((&entry.mnemonic, summary)).or_insert_with_key(
                    |(_, summary)| {
                        let start = *starts.entry(summary.clone()).or_insert_with(|| {
                            catalogue.summaries += summary;
                            catalogue.summaries.len() - summary.len()
                        });
                        catalogue
                            .instructions
                            .push(Instruction { summary: start..start + summary.len(), cpus: 0 });
                        catalogue.instructions.len() - 1
                    },
                );
                let cpus = CPUS
                    .iter()
                    .enumerate()
                    .filter(|(_, cpu)| cpu.family.generation == generation && has(cpu, entry));
                catalogue.instructions[id].cpus |= cpus.fold(0, |set, (index, _)| set | 1 << index);
                catalogue.ids.insert((generation, entry.mnemonic.clone()), id);
            }
        }
        catalogue
    }

    pub fn ids_in(&self, generation: Generation) -> HashMap<String, usize> {
        let own = self.ids.iter().filter(|((of, _), _)| *of == generation);
        own.map(|((_, mnemonic), &id)| (mnemonic.clone(), id)).collect()
    }
}

/// Wave size and true16 are modes that a program chooses, so they rule out no CPU.
fn has(cpu: &Row, entry: &Entry) -> bool {
    let features = cpu.family.features.with(cpu.features).bits();
    let Needs { on, off } = entry.needs;
    let modes = crate::feature::Features::MODES.bits();
    on & !(features | modes) == 0 && off & features & !modes == 0
}
