//! One wave at its PC: its function, its registers and its unfinished work.

use crate::hex::Hex;
use crate::placement::{Place, source_line};
use crate::values::forget;
use gfxlens_analysis::{Function, Unfinished};
use gfxlens_decoder::Target;
use gfxlens_decoder::facts::Flow;
use gfxlens_exec::{Register, Wave};
use gfxlens_input::Input;
use serde::{Deserialize, Serialize};

/// An instruction of the code.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Line {
    /// The address that the code itself has.
    pub address: Hex,
    /// As LLVM prints it.
    pub text: String,
    /// As `kernel.hip:12`.
    pub source_line: Option<String>,
}

pub(crate) struct Scene<'a> {
    code: &'a Input,
    region: usize,
    pub function: Function<'a>,
    /// The index of the instruction at the PC.
    pub step: usize,
    /// As the dump has it.
    pub wave: Wave,
    /// The same without the registers that loads in flight have yet to fill.
    pub settled: Wave,
    pub unfinished: Vec<Unfinished>,
    /// The same before any waits that are just before the PC. A fault may be reported once they are over.
    pub awaited: Vec<Unfinished>,
    /// Whether the function turns on the mode in which M0 is added to the numbers of VGPRs.
    has_indexing: bool,
}

impl<'a> Scene<'a> {
    /// `None` if no instruction starts at the place.
    pub fn new(
        code: &'a Input,
        place: &Place,
        target: Target,
        wave_for: impl Fn(Target) -> Wave,
    ) -> Option<Scene<'a>> {
        let function = Function::around(code, place.region, target)?;
        let (steps, wave) = (function.steps(), wave_for(function.target()));
        let step = function
            .step_at(place.address.0)
            .filter(|&step| steps[step].address() == place.address.0)?;
        let block = &function.graph().blocks()[function.graph().block_of(step)].steps;
        let only_waits = |&earlier: &usize| {
            steps[earlier]
                .facts()
                .is_some_and(|facts| !facts.waits().is_empty() && facts.writes().next().is_none())
        };
        let first_wait = (block.start..step).rev().take_while(only_waits).last();

        let unfinished = function.unfinished_at(step);
        let awaited =
            first_wait.map_or_else(|| unfinished.clone(), |step| function.unfinished_at(step));
        let switches = [Register::named("m0")?.0, Register::named("mode")?.0];
        let has_indexing = steps.iter().filter_map(|step| step.facts()).any(|facts| {
            switches
                .iter()
                .all(|&switch| facts.writes().flat_map(Register::all_of).any(|each| each == switch))
        });
        Some(Scene {
            code,
            region: place.region,
            settled: settled(&wave, &function, &unfinished),
            function,
            step,
            wave,
            unfinished,
            awaited,
            has_indexing,
        })
    }

    /// Puts another wave with the same PC in the place of its own.
    pub fn take_wave(&mut self, wave: Wave) {
        self.settled = settled(&wave, &self.function, &self.unfinished);
        self.wave = wave;
    }

    /// The first of some steps that may write a register.
    pub fn overwriter(&self, steps: &[usize], register: Register) -> Option<usize> {
        steps.iter().copied().find(|&index| {
            let step = &self.function.steps()[index];
            let is_blind = step.unit.is_none() || matches!(step.flow, Flow::Call | Flow::Trap);
            is_blind
                || step.facts().is_some_and(|facts| {
                    let is_indexed = facts.is_indexed
                        || self.has_indexing && facts.unit.is_vector_alu() && register.is_vector();
                    // An index is added, so it can reach any register after the one that is named.
                    let reaches = |named: Register| {
                        named == register
                            || is_indexed
                                && named < register
                                && named.is_vector() == register.is_vector()
                    };
                    facts.writes().flat_map(Register::all_of).any(reaches)
                })
        })
    }

    pub fn line(&self, step: usize) -> Line {
        let step = &self.function.steps()[step];
        let source_line = source_line(self.code, self.region, step.address());
        Line { address: Hex(step.address()), text: step.text(), source_line }
    }
}

fn settled(wave: &Wave, function: &Function, unfinished: &[Unfinished]) -> Wave {
    let mut settled = wave.clone();
    for facts in unfinished.iter().filter_map(|each| function.steps()[each.step].facts()) {
        forget(&mut settled, facts.writes().flat_map(Register::all_of));
    }
    settled
}
