//! Which bytes of the sources make which bytes of the result.

use super::Selectors;
use crate::binding::{Operand, Port, Rest};
use crate::language::{Cell, Frame, Taint};
use crate::number::{Mode, Type};
use crate::plan::{Pass, Plan};
use crate::wave::Wave;
use serde::{Deserialize, Serialize};

/// More would not fit in a picture.
const MOST_BYTES: u32 = 16;

/// The same for every lane.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ByteMap {
    /// In the order of the text.
    pub sources: Vec<ByteOperand>,
    /// It has no bytes if it is a lane's bit of a mask.
    pub result: ByteOperand,
    /// They cover the result, from its lowest byte.
    pub parts: Vec<BytePart>,
}

/// A register or a constant.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ByteOperand {
    /// As in assembly.
    pub name: String,
    /// How many it has.
    pub bytes: u8,
}

/// Some bytes of the result.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct BytePart {
    /// The lowest.
    pub first: u8,
    /// How many.
    pub count: u8,
    /// What they become.
    pub provenance: Provenance,
    /// What goes into that.
    pub picks: Vec<Pick>,
}

/// What some bytes of a result become.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Provenance {
    /// What the operation makes of the picks.
    Computed,
    /// The pick as it is.
    Copied,
    /// The sign of the pick, or without one that of the bytes below.
    Sign,
    /// All their bits are cleared.
    Zeros,
    /// All their bits are set.
    Ones,
    /// They stay as they were.
    Kept,
    /// That depends on something that is not known.
    Unknown,
}

/// Some bytes of a source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Pick {
    /// Its index among the [sources](ByteMap::sources).
    pub source: u8,
    /// The lowest.
    pub first: u8,
    /// How many.
    pub count: u8,
    /// Whether their value is negated.
    pub is_negated: bool,
}

impl ByteMap {
    /// One for each part, such as `v0[7:0] is a copy of v1[15:8]`.
    pub fn sentences(&self) -> impl Iterator<Item = String> {
        self.parts.iter().map(|part| {
            let picks = part.picks.iter().map(|pick| {
                let sign = if pick.is_negated { "-" } else { "" };
                sign.to_owned()
                    + &self.sources[usize::from(pick.source)].bits(pick.first, pick.count)
            });
            let picks = picks.collect::<Vec<_>>().join(", ");
            let fate = match part.provenance {
                Provenance::Computed if picks.is_empty() => "is computed",
                Provenance::Computed => "is computed from ",
                Provenance::Copied => "is a copy of ",
                Provenance::Sign if picks.is_empty() => "gets the result's sign",
                Provenance::Sign => "gets the sign of ",
                Provenance::Zeros => "is cleared",
                Provenance::Ones => "is set to all ones",
                Provenance::Kept => "is kept",
                Provenance::Unknown => "depends on a value that is not known",
            };
            format!("{} {fate}{picks}", self.result.bits(part.first, part.count))
        })
    }
}

impl ByteOperand {
    fn bits(&self, first: u8, count: u8) -> String {
        match count >= self.bytes {
            true => self.name.clone(),
            false => format!("{}[{}:{}]", self.name, 8 * (first + count) - 1, 8 * first),
        }
    }
}

/// Those that hold data, which for `v_perm_b32` and its like are not all.
fn data(pass: &Pass) -> impl Iterator<Item = &(Operand, std::ops::Range<usize>)> {
    let is_data = |operand: &Operand| match operand.name {
        "S0" | "S1" => true,
        "S2" => !pass.only_picks && operand.shape.element != Type::Mask,
        "D" => pass.sources().any(|each| each.name == "D"),
        _ => false,
    };
    pass.operands.iter().filter(move |(operand, _)| is_data(operand))
}

fn described(operand: &Operand) -> ByteOperand {
    let bytes = if operand.shape.element == Type::Mask {
        0
    } else {
        (4 * operand.dwords).max(operand.shape.width() / 8).max(4)
    };
    ByteOperand { name: operand.label(), bytes: bytes.min(255) as u8 }
}

/// The lowest of a port's bytes, and how many it touches.
fn span(port: &Port) -> (u8, u8) {
    ((port.offset / 8) as u8, ((port.offset + port.width).div_ceil(8) - port.offset / 8) as u8)
}

pub(super) fn map<'a>(
    plan: &'a Plan,
    wave: &Wave,
    selectors: &mut Selectors<'a>,
) -> Option<ByteMap> {
    let result = plan.passes[0].results().next()?;
    let mut map = ByteMap {
        sources: data(&plan.passes[0]).map(|(each, _)| described(each)).collect(),
        result: described(result),
        parts: Vec::new(),
    };
    if map.sources.iter().chain([&map.result]).any(|each| u32::from(each.bytes) > MOST_BYTES) {
        return None;
    }
    for pass in &plan.passes {
        let frame = traced(pass, wave);
        let (_, slots) = pass
            .operands
            .iter()
            .find(|(each, _)| each.name == result.name)
            .expect("both halves have it");
        for slot in slots.clone() {
            let part = part(pass, &frame, slot);
            if part.provenance == Provenance::Unknown {
                selectors.extend(
                    pass.sources().filter(|each| each.name == "S2").map(|each| (pass, each)),
                );
            }
            // Two elements of four bits share a byte.
            match map.parts.iter_mut().find(|known| known.first == part.first) {
                Some(known) => known.picks.extend(
                    part.picks
                        .into_iter()
                        .filter(|pick| !known.picks.contains(pick))
                        .collect::<Vec<_>>(),
                ),
                None => map.parts.push(part),
            }
        }
    }
    let rest = result.ports[0].rest;
    let (low, end) = (
        map.parts[0].first,
        map.parts.iter().map(|part| part.first + part.count).max().unwrap_or(0),
    );
    let filler = |first, count, provenance| {
        Some(BytePart { first, count, provenance, picks: Vec::new() }).filter(|_| count > 0)
    };
    let below = if rest == Rest::Kept { Provenance::Kept } else { Provenance::Zeros };
    let above = if rest == Rest::Sign { Provenance::Sign } else { below };
    map.parts.splice(0..0, filler(0, low, below));
    map.parts.extend(filler(end, map.result.bytes.saturating_sub(end), above));
    Some(map)
}

/// Runs a pass with each datum marked. Where it only picks, each is 1, which tells a copy from a sign.
fn traced(pass: &Pass, wave: &Wave) -> Frame {
    let mut frame = Frame::new(&pass.program, Mode::PLAIN);
    for &slot in pass.loads.iter().filter(|_| pass.only_picks) {
        let cells =
            (0..wave.lanes()).map(|lane| pass.ports[slot].load(wave, lane, Mode::PLAIN).value);
        frame.set(slot, cells.reduce(|a, b| a.or(b)).map_or(Cell::UNKNOWN, Cell::of));
    }
    for slot in data(pass).flat_map(|(_, slots)| slots.clone()) {
        let cell = if pass.only_picks { Cell::of(1) } else { Cell::UNKNOWN };
        frame.set(slot, Cell { taint: Taint::of_slot(slot), ..cell });
    }
    frame.run_alone(&pass.program);
    frame
}

fn part(pass: &Pass, frame: &Frame, slot: usize) -> BytePart {
    let cell = frame.get(slot);
    let slots = (0..)
        .zip(data(pass))
        .flat_map(|(source, (_, slots))| slots.clone().map(move |slot| (source, slot)));
    // What DPP moves has lost its mark, and is used whole.
    let used = slots.filter(|&(_, slot)| {
        cell.taint.has(Taint::of_slot(slot)) || pass.program.slots[slot].is_moved
    });
    let mut picks: Vec<Pick> = used
        .map(|(source, slot)| {
            let (first, count) = span(&pass.ports[slot]);
            Pick { source, first, count, is_negated: pass.ports[slot].neg }
        })
        .collect();
    picks.dedup();
    let provenance = match (cell.number(), picks.len()) {
        _ if !pass.only_picks => Provenance::Computed,
        (Some(0), 0) => Provenance::Zeros,
        (Some(_), 0) => Provenance::Ones,
        (Some(0), 1) => Provenance::Sign,
        (Some(_), 1) => Provenance::Copied,
        _ => Provenance::Unknown,
    };
    if provenance == Provenance::Unknown {
        picks.clear();
    }
    let (first, count) = span(&pass.ports[slot]);
    BytePart { first, count, provenance, picks }
}
