//! Where waves stopped, and how to decode so that an instruction starts there.

use super::judge::Judge;
use super::line::Line;
use super::vocabulary::AddressPart;
use crate::Region;
use crate::sort::insertion_sort;
use gfxlens_decoder::Target;

/// A GPU has a few thousand waves, and most of them stop at the same few places.
const MAX_PCS: usize = 1000;
/// The longest instruction has five dwords.
const LONGEST_LEAD: u8 = 4;
/// The odds, in bits, against code starting inside an instruction.
const LEAD_COST: i64 = 2;
/// This much of a region's start decides its lead.
const TRIAL_BYTES: usize = 128;

#[derive(Default)]
pub(super) struct Pcs {
    certain: Vec<u64>,
    /// The lines of code that have more than the fewest pointers so far, by address.
    pointed: Vec<(u64, usize)>,
    /// The fewest pointers on a line of code, and how many lines have so few.
    fewest: Option<(usize, usize)>,
    low: Option<u64>,
    high: Option<u64>,
    /// One that a line without code gave, and that no code has taken as its address.
    pub announced: Option<u64>,
}

impl Pcs {
    pub fn add(&mut self, pc: u64) {
        if self.certain.len() < MAX_PCS && !self.certain.contains(&pc) {
            self.certain.push(pc);
        }
    }

    /// Notes a line of code. `>` and `*` point at it, unless they are on every line.
    pub fn add_code_line(&mut self, line: &Line<'_>, address: u64) {
        if line.has_arrow {
            self.add(address);
        }
        let (fewest, count) = self.fewest.get_or_insert((line.pointers, 0));
        if line.pointers < *fewest {
            (*fewest, *count) = (line.pointers, 0);
        }
        *count += usize::from(line.pointers == *fewest);
        if (line.pointers > *fewest || *count == 1) && self.pointed.len() < MAX_PCS {
            self.pointed.push((address, line.pointers));
        }
    }

    /// Takes a PC from a line's named numbers. A register dump gives it in halves.
    pub fn read_names(&mut self, line: &Line<'_>, is_own_address: bool) {
        for (part, numeral) in &line.addresses {
            let value = line.value_of(numeral, 16);
            match part {
                AddressPart::Pc if !is_own_address => self.announced = value,
                AddressPart::PcLow => self.low = value,
                AddressPart::PcHigh => self.high = value,
                _ => continue,
            }
            if let (Some(low), Some(high)) = (self.low, self.high) {
                (self.announced, self.low, self.high) = (Some(high << 32 | low), None, None);
            }
            if let Some(pc) = self.announced {
                self.add(pc);
            }
        }
    }

    /// Those that are in the code, in order.
    pub fn finish(mut self, regions: &[Region]) -> Vec<u64> {
        let (fewest, count) = self.fewest.unwrap_or_default();
        self.pointed.retain(|&(_, pointers)| pointers > fewest);
        if self.pointed.len() <= count {
            std::mem::take(&mut self.pointed).into_iter().for_each(|(pc, _)| self.add(pc));
        }
        self.certain.retain(|&pc| regions.iter().any(|region| region.offset_of(pc).is_some()));
        insertion_sort(&mut self.certain, |&pc| pc);
        self.certain
    }
}

/// Makes each PC start an instruction. `may_lead` allows that a region starts inside one.
pub(super) fn align(
    regions: Vec<Region>,
    pcs: &[u64],
    judge: Judge,
    may_lead: bool,
) -> Vec<Region> {
    if pcs.is_empty() {
        return regions;
    }
    let mut aligned = Vec::with_capacity(regions.len());
    for mut region in regions {
        let inside = &pcs[pcs.partition_point(|&pc| pc <= region.address)..];
        let inside = &inside[..inside.partition_point(|&pc| region.offset_of(pc).is_some())];
        if let Some(first) = inside.first().and_then(|&pc| region.offset_of(pc)) {
            let trial = &region.bytes[..region.bytes.len().min(TRIAL_BYTES)];
            let target = judge.target.unwrap_or_else(|| judge.verdict(trial).target);
            if may_lead && region.labels.first().is_none_or(|label| label.offset > 0) {
                region.lead_dwords = lead(&region.bytes[..first], target);
            }
            let mut context = region.start();
            for &pc in inside {
                let mut rest = region.instructions_from(context, target).map(|pair| pair.0);
                context = match rest.find(|context| context.address() >= pc) {
                    Some(context) if context.address() == pc => context,
                    _ => {
                        let offset = (pc - region.address) as usize;
                        aligned.push(region.slice(0..offset));
                        region = region.slice(offset..region.bytes.len());
                        region.start()
                    }
                };
            }
        }
        aligned.push(region);
    }
    aligned
}

/// How many dwords of `bytes`, which end where an instruction does, are best not decoded.
fn lead(bytes: &[u8], target: Target) -> u8 {
    /// What it costs to run past the end.
    const OVERRUN: i64 = 64;
    let score = |&lead: &u8| {
        let rest = &bytes[4 * usize::from(lead)..];
        let trial = &bytes[4 * usize::from(lead)..bytes.len().min(TRIAL_BYTES)];
        let last = target.instructions(trial, Default::default()).last();
        let overruns = trial.len() == rest.len()
            && last
                .and_then(|(_, last)| last.problem())
                .is_some_and(|problem| problem.kind == gfxlens_decoder::ProblemKind::Truncated);
        target.fit(trial).score - LEAD_COST * i64::from(lead.min(1)) - OVERRUN * i64::from(overruns)
    };
    let leads = (0..=LONGEST_LEAD).filter(|&lead| 4 * usize::from(lead) <= bytes.len());
    leads.rev().max_by_key(score).unwrap_or(0)
}
