//! A function, decoded once.

use super::padding::unpadded_length;
use super::{Graph, Use, long_jumps};
use gfxlens_decoder::facts::{Access, Facts, Flow, Unit};
use gfxlens_decoder::{Context, Instruction, Target};
use gfxlens_input::{Input, Region};
use std::ops::Range;

/// A kernel, another function, or a stretch of code that has no symbol.
#[derive(Clone, Debug)]
pub struct Function<'a> {
    name: Option<&'a str>,
    regions: &'a [Region],
    target: Target,
    entry: Entry,
    steps: Vec<Step>,
    uses: Vec<Use>,
    graph: Graph,
    /// In order, each step that a linker has yet to fill in, and its expression.
    relocations: Vec<(usize, &'a str)>,
}

/// What is known of the wave at a function's first instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    /// The wave starts here.
    Kernel,
    /// A call leads here.
    Callable,
    /// Nothing says what came before.
    Fragment,
}

/// An instruction of a function, or a word that is not one. Analyses name it by its index.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Step {
    /// Its address, and what else decoding needs.
    pub context: Context,
    /// The instruction.
    pub instruction: Instruction,
    /// Empty for a word that does not decode.
    pub mnemonic: &'static str,
    /// What runs it. `None` for a word that does not decode.
    pub unit: Option<Unit>,
    /// Where the wave goes next.
    pub flow: Flow,
    /// The address that it branches to or calls, where the code gives one.
    pub target: Option<u64>,
    /// Whether it is a matrix product. On gfx1250, the unit of most is the transcendental one.
    pub(crate) is_matrix: bool,
    /// Whether it raises a counter or waits for one.
    pub(crate) has_counters: bool,
    uses: Range<u32>,
}

impl Step {
    /// Its address.
    pub fn address(&self) -> u64 {
        self.context.address()
    }

    /// Its assembly, or a directive with the bytes of a word that does not decode.
    pub fn text(&self) -> String {
        if !self.instruction.is_valid() {
            let bytes = self.instruction.bytes().iter().map(|byte| format!("{byte:#04x}"));
            return format!(".byte {}", bytes.collect::<Vec<_>>().join(", "));
        }
        let mut text = Vec::new();
        self.instruction.write_text_in(self.context, &mut text);
        String::from_utf8(text).unwrap_or_default()
    }

    /// Works out all its facts again, which a step is too small to keep.
    pub fn facts(&self) -> Option<Facts> {
        self.instruction.facts(self.context)
    }
}

impl<'a> Function<'a> {
    /// All the code of an input, in its order. For a paste, first [split](Input::split_into_functions) it.
    pub fn all(input: &'a Input, target: Target) -> impl Iterator<Item = Function<'a>> {
        input.bodies().map(move |regions| Function::new(input, regions, target))
    }

    /// The one that has the region with this index.
    pub fn around(input: &'a Input, region: usize, target: Target) -> Option<Function<'a>> {
        let regions = input.bodies().find(|regions| regions.contains(&region))?;
        Some(Function::new(input, regions, target))
    }

    /// The one that has the regions with these indices, which are one of the input's [bodies](Input::bodies).
    pub fn new(input: &'a Input, indices: Range<usize>, target: Target) -> Function<'a> {
        let (regions, symbol) =
            (&input.regions()[indices.clone()], input.function_at(indices.start));
        let size = symbol.as_ref().map_or(u64::MAX, |symbol| symbol.size as u64);
        let (mut steps, mut uses, mut relocations) = (Vec::new(), Vec::new(), Vec::new());
        for region in regions {
            for (context, instruction) in region.instructions(target) {
                if context.address().wrapping_sub(regions[0].address()) >= size {
                    break;
                }
                let mut step = step(context, instruction, &mut uses);
                let offset = context.address().wrapping_sub(region.address()) as usize;
                // Only a branch's distance and a literal can be filled in.
                let has_room = step.target.is_some() || step.instruction.bytes().len() > 4;
                if has_room && let Some(expression) = input.relocation_in(region, offset) {
                    step.target = None;
                    relocations.push((steps.len(), expression));
                }
                steps.push(step);
            }
        }
        if size >= regions.iter().map(|region| region.bytes().len() as u64).sum() {
            steps.truncate(unpadded_length(&steps));
        }
        long_jumps::resolve(&mut steps, input, indices.clone(), target);
        let entry = match symbol {
            _ if regions[0].descriptor().is_some() => Entry::Kernel,
            Some(_) => Entry::Callable,
            None => Entry::Fragment,
        };
        Function {
            name: Function::name_at(input, indices.start),
            regions,
            target: regions[0].target(target),
            entry,
            graph: Graph::new(&steps),
            steps,
            uses,
            relocations,
        }
    }

    /// The name of the one that starts with this region, without decoding it.
    pub(crate) fn name_at(input: &'a Input, region: usize) -> Option<&'a str> {
        let label = input.regions()[region].labels_at(0).first().map(|label| label.name.as_str());
        input.function_at(region).map(|symbol| symbol.name).or(label)
    }

    /// Its symbol or first label, as the input has it.
    pub fn name(&self) -> Option<&'a str> {
        self.name
    }

    /// Its code. The first has a kernel's descriptor and metadata.
    pub fn regions(&self) -> &'a [Region] {
        self.regions
    }

    /// With the function's own wave size.
    pub fn target(&self) -> Target {
        self.target
    }

    /// How it is entered.
    pub fn entry(&self) -> Entry {
        self.entry
    }

    /// In order of address, without the padding after the function.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Its blocks, and the ways between them.
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// The index of the step that starts at `address`.
    pub fn step_at(&self, address: u64) -> Option<usize> {
        step_at(&self.steps, address)
    }

    /// The line of a step, from 1, if the input was text.
    pub fn line_of(&self, step: usize) -> Option<usize> {
        let address = self.steps[step].address();
        self.regions.iter().find_map(|region| region.line_of(region.offset_of(address)?))
    }

    /// Each step that a linker has yet to fill in, with its expression, in order.
    pub(crate) fn relocations(&self) -> &[(usize, &'a str)] {
        &self.relocations
    }

    /// Whether a linker has yet to fill in some of the step with this index.
    pub fn is_relocated(&self, step: usize) -> bool {
        self.relocations.binary_search_by_key(&step, |&(index, _)| index).is_ok()
    }

    /// The registers of a step, in the order of its operands.
    pub(crate) fn uses(&self, step: usize) -> &[Use] {
        let Range { start, end } = self.steps[step].uses;
        &self.uses[start as usize..end as usize]
    }
}

pub(super) fn step_at(steps: &[Step], address: u64) -> Option<usize> {
    // Measured from the first, addresses rise even where they wrap round.
    let start = steps.first()?.address();
    let distance = |address: u64| address.wrapping_sub(start);
    steps.binary_search_by_key(&distance(address), |step| distance(step.address())).ok()
}

fn step(context: Context, instruction: Instruction, uses: &mut Vec<Use>) -> Step {
    let (facts, first_use) = (instruction.facts(context), uses.len() as u32);
    let facts = facts.as_ref();
    for (index, operand) in (0..).zip(facts.map_or(&[][..], Facts::operands)) {
        let new = |registers, access| Use::new(registers, access, index, operand.is_implicit);
        match operand.access {
            Access::Unused => {}
            Access::Read => uses.extend(operand.reads().map(|read| new(read, Access::Read))),
            Access::Write => uses.extend(operand.writes().map(|each| new(each, Access::Write))),
            // A compare-and-swap reads more than it writes.
            access if operand.reads().eq(operand.writes()) => {
                uses.extend(operand.writes().map(|each| new(each, access)));
            }
            access => {
                uses.extend(operand.writes().map(|each| new(each, access)));
                uses.extend(operand.reads().map(|read| new(read, Access::Read)));
            }
        }
    }
    Step {
        context,
        instruction,
        mnemonic: instruction.mnemonic().unwrap_or_default(),
        unit: facts.map(|facts| facts.unit),
        flow: facts.map_or(Flow::Next, |facts| facts.flow),
        target: instruction.branch_target(context),
        is_matrix: facts.is_some_and(|facts| facts.matrix.is_some()),
        has_counters: facts.is_some_and(|f| !f.counters().is_empty() || !f.waits().is_empty()),
        uses: first_use..uses.len() as u32,
    }
}
