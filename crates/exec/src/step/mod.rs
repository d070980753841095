//! Runs one instruction.

mod lane;
mod product;
mod shared_memory;

pub(crate) use lane::Lanes;

use crate::binding::{NarrowPort, Port};
use crate::language::{Cell, LaneSet, MASKED, SKIP, Taint};
use crate::number::{Integer, Mode, Type};
use crate::plan::{Pass, Plan, Reach};
use crate::refusal::Refusal;
use crate::wave::{Patch, Register, Wave, Word};
use gfxlens_decoder::facts::Unit;
use shared_memory::SharedMemory;

/// Where one lane of a memory instruction reads or writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LaneAddress {
    /// It takes no part.
    Inactive,
    /// It depends on something that is not known.
    Unknown,
    /// In LDS, in the lane's own scratch memory, or else in the GPU's address space.
    At(u64),
}

impl LaneAddress {
    pub(crate) fn of(address: Cell) -> LaneAddress {
        let known = address.value.bits().unsigned(64).known();
        known.map_or(LaneAddress::Unknown, |at| LaneAddress::At(at as u64))
    }
}

impl std::fmt::Display for LaneAddress {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            LaneAddress::Inactive => f.write_str("–"),
            LaneAddress::Unknown => f.write_str("?"),
            LaneAddress::At(address) => write!(f, "{address:#x}"),
        }
    }
}

/// What the last instruction did. Its lists are kept from one to the next, to save allocating them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Effects {
    /// Each with its lane. They wait until every lane has read its sources.
    pub patches: Vec<(Register, usize, Patch)>,
    /// Empty unless it uses memory.
    pub addresses: Vec<LaneAddress>,
    pub pc: Option<Cell>,
}

/// The lanes of the smaller size of wave.
const LANES_AT_ONCE: usize = 32;

/// The bits of MODE that floats depend on.
const FLOAT_MODES: u32 = Mode::ROUNDING | Mode::PLAIN.0 | Mode::FP16_OVFL;

impl Effects {
    /// Where it is refused, no register changes.
    pub fn execute(&mut self, plan: &Plan, wave: &mut Wave) -> Result<(), Refusal> {
        self.patches.clear();
        self.addresses.clear();
        self.pc = None;
        let mode = wave.word(Register::MODE, 0);
        if mode.unknown & FLOAT_MODES != 0 && plan.passes.iter().any(Pass::has_floats) {
            return Err(Refusal("MODE is not known, and it decides how floats round.".into()));
        }
        let is_vector = !matches!(plan.unit, Unit::Control | Unit::Scalar | Unit::ScalarMemory);
        if is_vector
            && Mode(mode.bits).has(Mode::VSKIP)
            && wave.target().cpu().is_among("@gfx6..gfx942")
        {
            return Ok(());
        }

        let (exec, is_approximate) = match is_vector && plan.reads_exec {
            true => wave.read(Register::EXEC, 0, 0, wave.lanes() as u32),
            false => (Integer::ones(wave.lanes() as u32), false),
        };
        if plan.matrices.is_empty() {
            let mut memory = SharedMemory::taken_from(wave, plan);
            let outcome = plan.passes.iter().try_for_each(|pass| {
                // In LDS, each lane sees what the one before it wrote.
                if pass.reach == Reach::Once || plan.unit == Unit::DataShare {
                    self.run::<1>(pass, Lanes::new(pass, wave, Some(&mut memory)), exec)
                } else {
                    self.run::<LANES_AT_ONCE>(pass, Lanes::new(pass, wave, Some(&mut memory)), exec)
                }
            });
            let is_racy = memory.give_back(wave);
            outcome?;
            self.patches
                .iter_mut()
                .for_each(|(.., patch)| patch.word.is_approximate |= is_approximate || is_racy);
        } else if exec == Integer::ones(wave.lanes() as u32) {
            product::multiply(plan, wave, &mut self.patches);
        } else {
            return Err(Refusal(format!("{} needs every lane to be active.", plan.mnemonic)));
        }

        for &register in &plan.lost {
            let lanes = (0..wave.lanes()).filter(|&lane| match register.is_vector() {
                true => (exec >> lane as u32).unsigned(1).known() != Some(0),
                false => lane == 0,
            });
            self.patches.extend(
                lanes.map(|lane| (register, lane, Patch { word: Word::UNKNOWN, mask: u32::MAX })),
            );
        }
        if plan.spoils_lds {
            wave.lds.forget();
        }
        self.patches.iter().for_each(|&(register, lane, patch)| wave.patch(register, lane, patch));
        Ok(())
    }

    fn run<const N: usize>(
        &mut self,
        pass: &Pass,
        mut lanes: Lanes<N>,
        exec: Integer,
    ) -> Result<(), Refusal> {
        let wave = lanes.wave;
        let masks = pass.results().filter(|result| result.shape.element == Type::Mask);
        let cleared = Patch { word: 0.into(), mask: u32::MAX };
        self.patches
            .extend(masks.flat_map(|mask| mask.registers()).map(|register| (register, 0, cleared)));

        let (count, exec) =
            if pass.reach == Reach::Once { (1, 1.into()) } else { (wave.lanes(), exec) };
        for first in (0..count).step_by(N) {
            let among = |bits: i128| LaneSet::of_bits((bits >> first) as u32, N);
            let (active, certain) = (among(exec.value | exec.unknown), among(exec.value));
            let first_patch = self.patches.len();
            lanes.run(first, active, certain, &mut self.patches)?;
            let frame = &lanes.frame;
            // The lanes that read another lane, and of whose source something holds.
            let whose_source = |holds: &dyn Fn(Cell) -> bool| match &pass.from {
                Some(from) => active.those(|lane| holds(frame.result(from, lane))),
                None => LaneSet::NONE,
            };
            let skipped = whose_source(&|from| matches!(from.number(), Some(SKIP | MASKED)));
            let in_doubt = whose_source(&Cell::is_approximate);
            for &slot in &pass.stores {
                let (port, cells) = (&pass.ports[slot], &frame.columns[slot]);
                self.store(port, cells, first, active - skipped - in_doubt, frame.mode);
                // Whatever such a lane writes or keeps is approximate.
                for lane in in_doubt {
                    let cell = cells[lane].tainted(Taint::APPROXIMATE);
                    for (register, patch) in port.store(cell, first + lane, frame.mode) {
                        let mask = if skipped.has(lane) { 0 } else { patch.mask };
                        self.patches.push((register, first + lane, Patch { mask, ..patch }));
                    }
                }
            }

            // A lane that may or may not have run is known only where both give the same.
            let lost =
                whose_source(&|from| from.number().is_none() && pass.reach == Reach::EachLane);
            let doubtful = active - (certain - lost);
            if !doubtful.is_empty() {
                let patches = self.patches[first_patch..].iter_mut();
                for (register, lane, patch) in patches.filter(|each| doubtful.has(each.1 - first)) {
                    let old =
                        if register.is_vector() { wave.word(*register, *lane) } else { 0.into() };
                    patch.word = patch.word.or(old);
                }
            }
            if let Some(address) = &pass.address {
                self.addresses.extend((0..N).map(|lane| match active.has(lane) {
                    true => LaneAddress::of(frame.result(address, lane)),
                    false => LaneAddress::Inactive,
                }));
            }
            self.pc = pass.pc.as_ref().zip(active.last()).map(|(pc, lane)| frame.result(pc, lane));
        }
        Ok(())
    }

    /// The cells and the set count from the lane `first`.
    fn store(&mut self, port: &Port, cells: &[Cell], first: usize, lanes: LaneSet, mode: Mode) {
        let narrow = NarrowPort::of(port, mode);
        for (cell, lane) in lanes.map(|lane| (&cells[lane], first + lane)) {
            let mut push = |(register, patch)| self.patches.push((register, lane, patch));
            match narrow.and_then(|port| port.store(cell)) {
                Some(patches) => patches.for_each(&mut push),
                None => port.store(*cell, lane, mode).for_each(&mut push),
            }
        }
    }
}
