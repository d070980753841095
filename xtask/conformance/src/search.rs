//! Finds a probe of every form that a decoder accepts, treating the decoder as a black box.
//!
//! It relies on one habit of all generations: the top bits of the first dword choose the format,
//! and the opcode follows somewhere above bit 7.

use crate::case::{FILLER, GROUP_BITS, Probe, Reading};
use crate::form::{self, Form};
use crate::mutate;
use anyhow::Result;
use fastrand::Rng;
use gfxlens_decoder::Target;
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
    /// Whether no earlier target had one of these forms, or these attributes.
    pub is_novel: bool,
}

/// What the searches of related targets share. The first is searched in full. The others start
/// from its finds, and repeat only the few sweeps that between them showed all of its opcodes.
#[derive(Default)]
pub struct Experience {
    targets: Vec<Target>,
    finds: BTreeSet<Probe>,
    forms: HashSet<Form>,
    swept: HashSet<Sweep>,
    fruitful: Vec<Sweep>,
    /// What the fruitful sweeps showed.
    mnemonics: HashSet<String>,
    /// What the latest search found.
    latest: Forms,
}

/// A decoder: the instruction, if any, at the start of each probe.
pub type Reader<'a> = &'a dyn Fn(&[Probe]) -> Result<Vec<Option<Reading>>>;

/// The survey and the sweeps try every value of this many top bits.
pub const PREFIX_BITS: u32 = 9;
const SURVEY_PROBES_PER_PREFIX: usize = 48;
/// Where the formats are known, it only has to find the opcodes that lie within the prefix.
const RESURVEY_PROBES_PER_PREFIX: usize = 6;

/// A group with fewer mnemonics than this has its whole opcode among the prefix bits.
const MNEMONICS_WORTH_SWEEPING: usize = 5;

/// The lowest bit of each run of nine that may hold an opcode.
const WINDOWS: [usize; 2] = [14, 8];
const WINDOW_BITS: usize = 9;

/// How many bodies each window of each prefix is swept over, at a time.
const BODIES: usize = 6;

/// Families are related if this many percent of one's forms read the same on the other.
const KINSHIP_PERCENT: usize = 85;

/// Zeros, but for the bits that make three sources vector registers, which nearly all may be.
const PLAIN: Probe = Probe([0, 0x0402_0100, 0, 0, 0]);

struct Search<'a> {
    read: Reader<'a>,
    experience: &'a mut Experience,
    finds: Finds,
    /// How many bad operands the probe of each form has.
    complaints: HashMap<Form, usize>,
    /// Finds whose neighbours have not been tried.
    unexplored: Forms,
    /// The group and [`form::outline`] of each text whose words have been noted.
    outlines: HashSet<(u32, Vec<u8>)>,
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

impl Experience {
    /// Starts afresh, unless this decoder of another family is a close relative of the latest.
    pub fn keep_if_related(&mut self, read: Reader) -> Result<()> {
        let readings = read(&Vec::from_iter(self.latest.values().copied()))?;
        let forms = readings.iter().map(|reading| reading.as_ref().map(Form::of));
        let same = self.latest.keys().zip(forms).filter(|(old, new)| new.as_ref() == Some(old));
        if 100 * same.count() < KINSHIP_PERCENT * self.latest.len() {
            *self = Experience::default();
        }
        Ok(())
    }

    /// Searches a target's decoder everywhere, and around `hints`.
    pub fn search(
        &mut self,
        target: Target,
        read: Reader,
        hints: Vec<Probe>,
        rng: &mut Rng,
    ) -> Result<Finds> {
        let is_new_cpu = self.targets.iter().all(|old| old.cpu() != target.cpu());
        let is_new_mode = self.targets.iter().all(|old| old.mattr() != target.mattr());
        let mut probes = Vec::from_iter(self.finds.iter().copied().chain(hints));
        if is_new_cpu || is_new_mode {
            let is_first = self.targets.is_empty();
            let count =
                if is_first { SURVEY_PROBES_PER_PREFIX } else { RESURVEY_PROBES_PER_PREFIX };
            probes.extend(survey(count, rng));
            probes.extend(self.fruitful.iter().copied().flat_map(Sweep::probes));
        }
        let mut search = Search {
            read,
            experience: self,
            finds: Finds::default(),
            complaints: HashMap::new(),
            unexplored: Forms::new(),
            outlines: HashSet::new(),
        };
        search.try_probes(&probes)?;
        while !search.unexplored.is_empty() {
            search.explore_neighbours()?;
            search.sweep()?;
        }

        let finds = search.finds;
        let forms_before = self.forms.len();
        self.forms.extend(finds.forms.keys().cloned());
        self.finds.extend(finds.forms.values().chain(finds.words.values()));
        self.targets.push(target);
        self.latest = finds.forms.clone();
        Ok(Finds { is_novel: is_new_mode || self.forms.len() > forms_before, ..finds })
    }
}

impl Search<'_> {
    /// Tries the promising sweeps that are new, and notes which of them run through opcodes.
    fn sweep(&mut self) -> Result<()> {
        let mut sweeps = self.promising_sweeps();
        sweeps.retain(|&sweep| self.experience.swept.insert(sweep));
        let probes = Vec::from_iter(sweeps.iter().copied().flat_map(Sweep::probes));
        let readings = self.try_probes(&probes)?;
        let shown = readings.chunks(1 << WINDOW_BITS).map(|readings| -> HashSet<&str> {
            readings.iter().flatten().map(|reading| form::mnemonic(&reading.text)).collect()
        });
        let mut richest_first: Vec<_> = sweeps.into_iter().zip(shown).collect();
        richest_first.sort_by_key(|(_, mnemonics)| Reverse(mnemonics.len()));
        let Experience { fruitful, mnemonics: known, .. } = self.experience;
        for (sweep, mnemonics) in richest_first {
            if mnemonics.len() > 1 && mnemonics.iter().any(|&mnemonic| !known.contains(mnemonic)) {
                known.extend(mnemonics.into_iter().map(str::to_owned));
                fruitful.push(sweep);
            }
        }
        Ok(())
    }

    /// Keeps each probe that has a new word, a new form, or fewer bad operands than its form has had.
    fn try_probes(&mut self, probes: &[Probe]) -> Result<Vec<Option<Reading>>> {
        let readings = (self.read)(probes)?;
        for (&probe, reading) in probes.iter().zip(&readings) {
            let Some(reading) = reading else { continue };
            let group = probe.top_bits(GROUP_BITS);
            if self.outlines.insert((group, form::outline(&reading.text))) {
                for word in form::vocabulary(&reading.text) {
                    self.finds.words.entry((group, word)).or_insert(probe);
                }
            }
            let (form, complaints) = (Form::of(reading), form::complaints(&reading.text));
            if self.complaints.get(&form).is_some_and(|&fewest| fewest <= complaints) {
                continue;
            }
            // The canonical bytes have no stray bits, and surely have the length of the reading.
            let is_usable = reading.encoding.len() == reading.length;
            let find = if is_usable { Probe::from_bytes(&reading.encoding) } else { probe };
            if !form.has_lane_control() && !self.experience.forms.contains(&form) {
                self.unexplored.insert(form.clone(), find);
            }
            self.complaints.insert(form.clone(), complaints);
            self.finds.forms.insert(form, find);
        }
        Ok(readings)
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
            self.try_probes(&Vec::from_iter(probes))?;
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
fn survey(count: usize, rng: &mut Rng) -> Vec<Probe> {
    let prefixes = (0..1 << PREFIX_BITS).flat_map(|prefix| std::iter::repeat_n(prefix, count));
    prefixes
        .map(|prefix| with_prefix(std::array::from_fn(|_| mutate::dword(rng)), prefix))
        .collect()
}

fn with_prefix([first, second, third]: [u32; 3], prefix: u32) -> Probe {
    let first = first & u32::MAX >> PREFIX_BITS | prefix << (32 - PREFIX_BITS);
    Probe([first, second, third, FILLER, FILLER])
}
