//! Finds a probe of every form that a decoder accepts, treating the decoder as a black box.
//!
//! It relies on one habit of all generations: the top bits of the first dword choose the format,
//! and the opcode follows somewhere above bit 7.

use crate::case::{FILLER, GROUP_BITS, Probe, Reading};
use crate::form::{self, Form};
use crate::mutate;
use anyhow::Result;
use fastrand::Rng;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

/// One probe of each form.
pub type Forms = BTreeMap<Form, Probe>;

/// What a search has found.
#[derive(Default)]
pub struct Finds {
    pub forms: Forms,
    /// One probe for each word that a group prints.
    pub words: BTreeMap<(u32, String), Probe>,
    swept: HashSet<Sweep>,
}

/// A decoder: the instruction, if any, at the start of each probe.
pub type Reader<'a> = &'a dyn Fn(&[Probe]) -> Result<Vec<Option<Reading>>>;

/// The survey and the sweeps try every value of this many top bits.
pub const PREFIX_BITS: u32 = 9;
const SURVEY_PROBES_PER_PREFIX: usize = 48;

/// A group with fewer mnemonics than this has its whole opcode among the prefix bits.
const MNEMONICS_WORTH_SWEEPING: usize = 5;

/// The lowest bit of each run of nine that may hold an opcode.
const WINDOWS: [usize; 2] = [14, 8];
const WINDOW_BITS: usize = 9;

/// How many bodies each window of each prefix is swept over, at a time.
const BODIES: usize = 6;

/// Zeros, but for the bits that make three sources vector registers, which nearly all may be.
const PLAIN: Probe = Probe([0, 0x0402_0100, 0, 0, 0]);

struct Search<'a> {
    read: Reader<'a>,
    finds: Finds,
    /// How many bad operands the probe of each form has.
    complaints: HashMap<Form, usize>,
    /// Finds whose neighbours have not been tried.
    unexplored: Forms,
}

/// All values of one window, with the other bits as in `body`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Sweep {
    window: usize,
    body: Probe,
}

impl Sweep {
    fn new(window: usize, probe: Probe) -> Sweep {
        Sweep { window, body: probe.with_bits(window, WINDOW_BITS, 0) }
    }

    fn probes(self) -> impl Iterator<Item = Probe> {
        (0..1 << WINDOW_BITS).map(move |value| self.body.with_bits(self.window, WINDOW_BITS, value))
    }
}

/// Searches everywhere, and around `hints`. `related` is what was found on another variant of the
/// same CPU, if anything; the work that it stands for is not repeated.
pub fn search(read: Reader, related: Finds, hints: Vec<Probe>, rng: &mut Rng) -> Result<Finds> {
    let finds = Finds { swept: related.swept, ..Finds::default() };
    let mut search = Search { read, finds, complaints: HashMap::new(), unexplored: Forms::new() };
    search.try_probes(related.forms.values().chain(related.words.values()).copied().collect())?;
    search.unexplored.retain(|form, _| !related.forms.contains_key(form));

    search.try_probes(hints)?;
    search.try_probes(survey(rng))?;
    loop {
        search.explore_neighbours()?;
        let mut sweeps = search.promising_sweeps();
        sweeps.retain(|&sweep| search.finds.swept.insert(sweep));
        if sweeps.is_empty() {
            return Ok(search.finds);
        }
        search.try_probes(sweeps.into_iter().flat_map(Sweep::probes).collect())?;
    }
}

impl Search<'_> {
    /// Keeps each probe that has a new word, a new form, or fewer bad operands than its form has had.
    fn try_probes(&mut self, probes: Vec<Probe>) -> Result<()> {
        for (&probe, reading) in probes.iter().zip((self.read)(&probes)?) {
            let Some(reading) = reading else { continue };
            for word in form::vocabulary(&reading.text) {
                self.finds.words.entry((probe.top_bits(GROUP_BITS), word)).or_insert(probe);
            }
            let (form, complaints) = (Form::of(&reading), form::complaints(&reading.text));
            if self.complaints.get(&form).is_some_and(|&fewest| fewest <= complaints) {
                continue;
            }
            // The canonical bytes have no stray bits, and surely have the length of the reading.
            let is_usable = reading.encoding.len() == reading.length;
            let find = if is_usable { Probe::from_bytes(&reading.encoding) } else { probe };
            if !form.has_lane_control() {
                self.unexplored.insert(form.clone(), find);
            }
            self.complaints.insert(form.clone(), complaints);
            self.finds.forms.insert(form, find);
        }
        Ok(())
    }

    /// Many opcodes need particular bits elsewhere, and share that need with others of their
    /// prefix. So a window is swept over zeros, and over the bodies that most finds share.
    fn promising_sweeps(&self) -> BTreeSet<Sweep> {
        let mut plainest: BTreeMap<&str, Probe> = BTreeMap::new();
        for (form, &find) in self.finds.forms.iter().filter(|(form, _)| !form.has_lane_control()) {
            plainest.entry(&form.mnemonic).or_insert(find);
        }
        let mut mnemonics_in_group = [0; 1 << GROUP_BITS];
        let mut by_prefix: BTreeMap<(u32, usize), BTreeMap<Sweep, usize>> = BTreeMap::new();
        for find in plainest.into_values() {
            mnemonics_in_group[find.top_bits(GROUP_BITS) as usize] += 1;
            for window in WINDOWS {
                let sweeps = by_prefix.entry((find.top_bits(PREFIX_BITS), window)).or_default();
                *sweeps.entry(Sweep::new(window, find)).or_default() += 1;
            }
        }
        let zeros = (0..1 << PREFIX_BITS).map(|prefix| with_prefix([0; 3], prefix));
        let over_zeros = zeros.flat_map(|body| WINDOWS.map(|window| Sweep { window, body }));
        let commonest = |sharers: BTreeMap<Sweep, usize>| {
            let mut shared = Vec::from_iter(sharers.into_iter().filter(|&(_, count)| count > 1));
            shared.sort_by_key(|&(_, count)| Reverse(count));
            shared.into_iter().take(BODIES).map(|(sweep, _)| sweep)
        };
        // An opcode can run on into the lowest bit of the prefix.
        let over_finds = by_prefix.into_values().flat_map(commonest).flat_map(|sweep| {
            [sweep, Sweep { body: sweep.body.flipped(32 - PREFIX_BITS as usize), ..sweep }]
        });
        let is_worth_it = |sweep: &Sweep| {
            mnemonics_in_group[sweep.body.top_bits(GROUP_BITS) as usize] >= MNEMONICS_WORTH_SWEEPING
        };
        over_zeros.chain(over_finds).filter(is_worth_it).collect()
    }

    /// Goes from neighbour to neighbour until no new form turns up. This also reaches opcode bits
    /// that lie outside the windows.
    fn explore_neighbours(&mut self) -> Result<()> {
        while !self.unexplored.is_empty() {
            let finds = std::mem::take(&mut self.unexplored);
            let mut probes = BTreeSet::new();
            for (form, find) in self.simplified(finds)? {
                probes.extend(mutate::neighbours(find, form.length));
                self.finds.forms.insert(form, find);
            }
            self.try_probes(Vec::from_iter(probes))?;
        }
        Ok(())
    }

    /// Brings each find as near to [`PLAIN`] as its form allows. A modifier that it happens to have
    /// would hide every neighbour that lacks that modifier.
    fn simplified(&self, finds: Forms) -> Result<Forms> {
        let oddities = |form: &Form, find: Probe| {
            (0..8 * form.length).filter(move |&bit| find.bit(bit) != PLAIN.bit(bit))
        };
        let is_as_good = |form: &Form, probe: Probe, reading: Option<Reading>| {
            reading.is_some_and(|reading| {
                Form::of(&reading) == *form
                    && form::complaints(&reading.text) <= self.complaints[form]
                    && probe.bytes().starts_with(&reading.encoding)
            })
        };
        let trials: Vec<Probe> = (finds.iter())
            .flat_map(|(form, &find)| oddities(form, find).map(move |bit| find.flipped(bit)))
            .collect();
        let mut readings = (self.read)(&trials)?.into_iter();
        let without_spare_bits = |(form, &find): (&Form, &Probe)| {
            let is_spare =
                |&bit: &usize| is_as_good(form, find.flipped(bit), readings.next().flatten());
            oddities(form, find).filter(is_spare).fold(find, Probe::flipped)
        };
        let simplest: Vec<Probe> = finds.iter().map(without_spare_bits).collect();
        // Bits that are spare one by one may not be so together.
        let verdicts = simplest.iter().zip((self.read)(&simplest)?);
        let choose = |((form, find), (&simple, reading))| {
            let probe = if is_as_good(&form, simple, reading) { simple } else { find };
            (form, probe)
        };
        Ok(finds.into_iter().zip(verdicts).map(choose).collect())
    }
}

/// A few random probes of every prefix.
fn survey(rng: &mut Rng) -> Vec<Probe> {
    let prefixes = (0..1 << PREFIX_BITS).flat_map(|prefix| [prefix; SURVEY_PROBES_PER_PREFIX]);
    prefixes
        .map(|prefix| with_prefix(std::array::from_fn(|_| mutate::dword(rng)), prefix))
        .collect()
}

fn with_prefix([first, second, third]: [u32; 3], prefix: u32) -> Probe {
    let first = first & u32::MAX >> PREFIX_BITS | prefix << (32 - PREFIX_BITS);
    Probe([first, second, third, FILLER, FILLER])
}
