//! Runs a pass in some lanes of a wave.

use super::shared_memory::SharedMemory;
use crate::binding::{NarrowPort, Place, Port};
use crate::language::{Cell, Expression, Far, Frame, LaneSet, Outside, Taint, ZERO};
use crate::number::{Mode, Value};
use crate::plan::Pass;
use crate::refusal::Refusal;
use crate::wave::{Patch, Register, Wave};

/// It takes `N` neighbouring lanes at a time.
pub(crate) struct Lanes<'a, const N: usize = 1> {
    pass: &'a Pass,
    pub wave: &'a Wave,
    memory: Option<&'a mut SharedMemory>,
    /// As the last of them left it.
    pub frame: Frame<N>,
}

/// What the lanes of a frame can reach.
struct Surroundings<'a> {
    pass: &'a Pass,
    wave: &'a Wave,
    memory: Option<&'a mut SharedMemory>,
    patches: &'a mut Vec<(Register, usize, Patch)>,
    /// The number in the wave of the frame's first lane.
    first: usize,
    mode: Mode,
    /// The lanes that are known to be active.
    certain: LaneSet,
    /// Whether one wrote a register that cannot be named.
    has_strayed: bool,
}

impl<'a> Lanes<'a> {
    pub fn without_lds(pass: &'a Pass, wave: &'a Wave) -> Lanes<'a> {
        Lanes::new(pass, wave, None)
    }

    /// Runs one lane for its results alone.
    pub fn probe(&mut self, lane: usize) -> Result<(), Refusal> {
        self.run(lane, LaneSet::FIRST, LaneSet::FIRST, &mut Vec::new())
    }

    pub fn result(&self, name: &Expression) -> Cell {
        self.frame.result(name, 0)
    }
}

impl<'a, const N: usize> Lanes<'a, N> {
    pub(super) fn new(
        pass: &'a Pass,
        wave: &'a Wave,
        memory: Option<&'a mut SharedMemory>,
    ) -> Lanes<'a, N> {
        Lanes {
            pass,
            wave,
            memory,
            frame: Frame::new(&pass.program, pass.mode(wave.word(Register::MODE, 0).bits)),
        }
    }

    /// The sets count from the lane `first`. It leaves the results in the frame, and only those that
    /// are written through an index go to `patches`.
    pub fn run(
        &mut self,
        first: usize,
        lanes: LaneSet,
        certain: LaneSet,
        patches: &mut Vec<(Register, usize, Patch)>,
    ) -> Result<(), Refusal> {
        let (pass, wave, mode) = (self.pass, self.wave, self.frame.mode);
        for &slot in &pass.loads {
            let column = &mut self.frame.columns[slot];
            if let Some(port) = NarrowPort::of(&pass.ports[slot], mode) {
                let (read, taint) = (port.reader(wave), Taint::of_slot(slot));
                for lane in lanes {
                    match read(first + lane) {
                        Some(value) => column[lane] = Cell { value, taint },
                        None => column[lane] = load(pass, slot, wave, first + lane, mode),
                    }
                }
            } else if pass.ports[slot].differs_by_lane() {
                lanes.for_each(|lane| column[lane] = load(pass, slot, wave, first + lane, mode));
            } else {
                column.fill(load(pass, slot, wave, first, mode));
            }
        }
        if pass.program.slots[pass.lane_slot].is_loaded {
            let numbers = &mut self.frame.columns[pass.lane_slot];
            lanes.for_each(|lane| numbers[lane] = Cell::of((first + lane) as i128));
        }
        let memory = self.memory.as_deref_mut();
        let mut surroundings =
            Surroundings { pass, wave, memory, patches, first, mode, certain, has_strayed: false };
        self.frame.run(&pass.program, lanes, &mut surroundings);
        if surroundings.has_strayed {
            return Err(Refusal("M0 is not known, or leads past the last register.".into()));
        }
        let is_undefined = |undefined| {
            lanes.into_iter().any(|lane| self.frame.result(undefined, lane).number() != Some(0))
        };
        match pass.undefined.as_ref().is_some_and(is_undefined) {
            true => Err(Refusal::undefined(pass.mnemonic, "operand or modifier")),
            false => Ok(()),
        }
    }
}

fn load(pass: &Pass, slot: usize, wave: &Wave, lane: usize, mode: Mode) -> Cell {
    pass.ports[slot].load(wave, lane, mode).tainted(Taint::of_slot(slot))
}

impl Surroundings<'_> {
    fn port_after(&self, slot: usize, index: Value) -> Option<Port> {
        let port = self.pass.ports[slot];
        let first =
            port.place.register()?.indexed(index.bits().known()?, port.width.div_ceil(32))?;
        Some(Port { place: Place::Registers(first), ..port })
    }
}

impl Outside for Surroundings<'_> {
    fn read(&mut self, lane: usize, far: Far, place: Value) -> Cell {
        let (pass, wave, mode) = (self.pass, self.wave, self.mode);
        match (far, place.bits().known()) {
            (Far::Lane(slot), Some(ZERO)) => Cell::of(pass.ports[slot].decode(0.into(), mode)),
            (Far::Lane(slot), Some(lane)) if (0..wave.lanes() as i128).contains(&lane) => {
                load(pass, slot, wave, lane as usize, mode)
            }
            (Far::Lane(_), _) => Cell::UNKNOWN,
            (Far::After(slot), _) => self
                .port_after(slot, place)
                .map_or(Cell::UNKNOWN, |port| port.load(wave, self.first + lane, mode)),
            (Far::Lds(element), _) => self
                .memory
                .as_mut()
                .map_or(Cell::UNKNOWN, |memory| memory.read(place, element, mode)),
        }
    }

    fn write(&mut self, lane: usize, far: Far, place: Value, cell: Cell) {
        let (is_certain, lane) = (self.certain.has(lane), self.first + lane);
        match (far, &mut self.memory) {
            (Far::Lds(element), Some(memory)) => {
                let cell = if is_certain { cell } else { Cell::UNKNOWN };
                memory.write(place, element, cell, lane, self.mode);
            }
            (Far::After(slot), _) => match self.port_after(slot, place) {
                Some(port) => self.patches.extend(
                    port.store(cell, lane, self.mode)
                        .map(|(register, patch)| (register, lane, patch)),
                ),
                None => self.has_strayed = true,
            },
            _ => {}
        }
    }
}
