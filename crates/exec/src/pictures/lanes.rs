//! Which lane each lane reads.

use super::Selectors;
use crate::binding::Operand;
use crate::language::{MASKED, SKIP, Taint, ZERO};
use crate::plan::{Plan, Reach};
use crate::refusal::Refusal;
use crate::step::Lanes;
use crate::wave::{Register, Wave};
use serde::{Deserialize, Serialize};

/// How one register's lanes feed another's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LaneMap {
    /// The operand that is read across lanes.
    pub source: String,
    /// Whether that has one value for all lanes.
    pub is_source_scalar: bool,
    /// The operand that is written.
    pub destination: String,
    /// Whether that has one value for all lanes. Then all origins are the same.
    pub is_destination_scalar: bool,
    /// One for each lane of the wave.
    pub origins: Vec<Origin>,
}

/// Where a lane's value comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Origin {
    /// This lane of the source.
    Lane(u8),
    /// It has no source lane, and reads 0.
    Zero,
    /// It has no source lane, and is not written.
    Kept,
    /// A row or bank mask keeps it from being written.
    Masked,
    /// EXEC does.
    Inactive,
    /// That depends on something that is not known.
    Unknown,
}

impl Origin {
    /// The source's lane, if there is one.
    pub fn lane(self) -> Option<u8> {
        if let Origin::Lane(lane) = self { Some(lane) } else { None }
    }

    /// `lane`, `zero`, `kept`, `masked`, `inactive` or `unknown`.
    pub fn name(self) -> &'static str {
        match self {
            Origin::Lane(_) => "lane",
            Origin::Zero => "zero",
            Origin::Kept => "kept",
            Origin::Masked => "masked",
            Origin::Inactive => "inactive",
            Origin::Unknown => "unknown",
        }
    }

    /// One or two characters that stand for it in a picture.
    pub fn mark(self) -> String {
        match self {
            Origin::Lane(lane) => return lane.to_string(),
            Origin::Zero => "=0",
            Origin::Kept => "·",
            Origin::Masked => "×",
            Origin::Inactive => "–",
            Origin::Unknown => "?",
        }
        .into()
    }

    /// What happens to such a lane, to follow its name.
    pub fn phrase(self) -> &'static str {
        match self {
            Origin::Lane(_) => "reads that lane",
            Origin::Zero => "reads zero",
            Origin::Kept => "keeps its value",
            Origin::Masked => "is masked, and keeps its value",
            Origin::Inactive => "is off in EXEC",
            Origin::Unknown => "is not known",
        }
    }
}

impl LaneMap {
    /// What happens in one lane of the destination, such as `Lane 1 of v0 reads lane 0 of v1.`
    pub fn sentence(&self, lane: usize) -> String {
        let LaneMap { source, destination, .. } = self;
        let subject = match self.is_destination_scalar {
            true => destination.clone(),
            false => format!("Lane {lane} of {destination}"),
        };
        match self.origins[lane] {
            Origin::Lane(_) if self.is_source_scalar => format!("{subject} gets {source}."),
            Origin::Lane(from) => format!("{subject} reads lane {from} of {source}."),
            other => format!("{subject} {}.", other.phrase()),
        }
    }

    /// Each kind of origin in it that is no lane, for a legend.
    pub fn exceptions(&self) -> impl Iterator<Item = Origin> {
        use Origin::*;
        [Zero, Kept, Masked, Inactive, Unknown]
            .into_iter()
            .filter(|each| self.origins.contains(each))
    }
}

pub(super) fn maps<'a>(
    plan: &'a Plan,
    wave: &Wave,
    selectors: &mut Selectors<'a>,
) -> Result<Vec<LaneMap>, Refusal> {
    let pass = &plan.passes[0];
    let Some(from) = &pass.from else { return Ok(Vec::new()) };
    let results = pass
        .operands
        .iter()
        .filter(|(operand, slots)| pass.stores.contains(&slots.start) && operand.name != "CARRY");
    // A compare may write both a mask and EXEC.
    let results: Vec<_> = results
        .enumerate()
        .filter(|(index, (operand, _))| *index == 0 || operand.name != "EXEC_BIT")
        .map(|each| each.1)
        .collect();
    let map = |result: &Operand| {
        let is_moved = |slot: usize| pass.program.slots[slot].is_moved;
        // A permute that pushes looks at other lanes' addresses first, and at their data last.
        let moved: Vec<&Operand> = pass.operands_where(is_moved).collect();
        let source = moved
            .into_iter()
            .rev()
            .chain(pass.sources().filter(|each| each.name == "S0"))
            .find(|each| each.name != result.name)?;
        Some(LaneMap {
            source: source.label(),
            is_source_scalar: !source.place.register().is_some_and(Register::is_vector),
            destination: result.label(),
            is_destination_scalar: pass.reach == Reach::Once,
            origins: Vec::new(),
        })
    };
    let mut maps: Vec<LaneMap> = results.iter().filter_map(|(result, _)| map(result)).collect();

    let (mut lanes, mut unknown) = (Lanes::without_lds(pass, wave), Taint::NONE);
    for lane in 0..wave.lanes() {
        lanes.probe(lane)?;
        let is_inactive = wave.read(Register::EXEC, 0, lane as u32, 1).0.known() == Some(0);
        let from = lanes.result(from);
        let origin = match from.number() {
            _ if is_inactive && plan.reads_exec && pass.reach == Reach::EachLane => {
                Origin::Inactive
            }
            Some(ZERO) => Origin::Zero,
            Some(SKIP) => Origin::Kept,
            Some(MASKED) => Origin::Masked,
            Some(lane) => Origin::Lane(lane as u8),
            None => {
                unknown |= from.taint;
                Origin::Unknown
            }
        };
        for (map, (_, slots)) in maps.iter_mut().zip(&results) {
            // A swap writes each of its registers in only half of the lanes.
            let is_own = results.len() > 1
                && lanes.frame.get(slots.start).taint.has(Taint::of_slot(slots.start));
            map.origins.push(if is_own && origin != Origin::Inactive {
                Origin::Kept
            } else {
                origin
            });
        }
    }
    selectors.extend(
        pass.operands_where(|slot| unknown.has(Taint::of_slot(slot)))
            .map(|operand| (pass, operand)),
    );
    Ok(maps)
}
