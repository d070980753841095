//! One rule, compiled against one set of operands.

use crate::binding::{Operand, Operation, Port};
use crate::language::{Compiler, Expression, Program, tokens};
use crate::number::{Mode, Type};
use crate::refusal::Refusal;
use crate::table::{self, Form};
use crate::wave::HAVE_IEEE_MODE;
use gfxlens_decoder::facts::Unit;
use std::ops::Range;

#[derive(Debug)]
pub(crate) struct Pass {
    pub mnemonic: &'static str,
    pub program: Program,
    pub lines: Vec<String>,
    pub examples: Vec<String>,
    /// The modifiers and fields that the lines name.
    pub constants: Vec<(String, i128)>,
    /// Each with its slots.
    pub operands: Vec<(Operand, Range<usize>)>,
    /// By slot.
    pub ports: Vec<Port>,
    pub loads: Vec<usize>,
    pub stores: Vec<usize>,
    pub lane_slot: usize,
    pub reach: Reach,
    /// Whether it only picks bytes of its sources.
    pub only_picks: bool,
    /// Whether its addresses are within a lane's own scratch memory.
    pub is_private: bool,
    pub from: Option<Expression>,
    pub pc: Option<Expression>,
    pub address: Option<Expression>,
    pub undefined: Option<Expression>,
    /// The bits of MODE that it takes to be clear, and those that it takes to be set.
    forced: [u32; 2],
    /// Sentences on those.
    pub remarks: Vec<&'static str>,
}

/// How often a pass runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reach {
    Once,
    EachLane,
}

/// The words with which a rule overrules MODE: the bits that each clears and sets, and what that means.
const OVERRULINGS: [(&str, [u32; 2], &str); 7] = [
    ("flushes", [Mode::DENORMALS, 0], "Denormals are flushed, whatever MODE says."),
    (
        "keeps-sources",
        [0, Mode::DENORMAL_SOURCES],
        "Denormal sources are kept, whatever MODE says.",
    ),
    (
        "flushes-results",
        [Mode::DENORMALS, Mode::DENORMAL_SOURCES],
        "Denormal sources are kept and computed ones flushed, whatever MODE says.",
    ),
    (
        "atomic",
        [Mode::ROUNDING, Mode::DENORMAL_SOURCES | Mode::IEEE],
        "It acts as if MODE.IEEE were set, and rounds to nearest even. MODE may flush a sum.",
    ),
    ("nearest", [Mode::ROUNDING, 0], "It rounds to nearest even, whatever MODE says."),
    ("toward-zero", [0, Mode::ROUNDING], "It rounds toward zero, whatever MODE says."),
    (
        "ignores-mode",
        [Mode::ROUNDING | Mode::FP16_OVFL, Mode::PLAIN.0],
        "MODE's rounding and denormals do not apply.",
    ),
];

impl Pass {
    pub fn new(operation: &Operation, mut operands: Vec<Operand>) -> Result<Pass, Refusal> {
        let (lines, rule) = (lines_with_forms(operation, &operands)?, &operation.rule);
        let mut constants: Vec<(String, i128)> = Vec::new();
        for word in lines.iter().flat_map(|line| tokens(line)) {
            if operands.iter().all(|each| each.name != word)
                && constants.iter().all(|each| each.0 != word)
            {
                let address = || operation.address_operand(word).filter(|_| rule.has("memory"));
                match operation.special(word).or_else(address) {
                    Some(operand) => operands.push(operand),
                    None => constants
                        .extend(constant(operation, word).map(|value| (word.into(), value))),
                }
            }
        }

        // The operands come first, so that a slot's number is that of its port.
        let mut compiler = Compiler::default();
        let with_slots = |operand: Operand| {
            let slots = compiler
                .operand(operand.name, (0..operand.shape.count).map(|_| operand.shape.element));
            (operand, slots)
        };
        let operands: Vec<_> = operands.into_iter().map(with_slots).collect();
        let lane_slot = compiler.input("LANE");
        let lanes = operation.instruction.target().wave_size();
        compiler.constant("LANES", i128::from(lanes));
        compiler.constant("UNDEFINED", false);
        constants.iter().for_each(|(name, value)| compiler.constant(name, *value));
        compiler.compile(lines.iter().map(String::as_str));
        let mut program = compiler.finish();
        program.tabulate(lane_slot, lanes);

        let slots = |is_wanted: &dyn Fn(&Operand, usize) -> bool| -> Vec<usize> {
            operands
                .iter()
                .flat_map(|(operand, slots)| {
                    slots.clone().filter(move |&slot| is_wanted(operand, slot))
                })
                .collect()
        };
        let has_scalar_result = operands.first().is_some_and(|(result, _)| {
            result.name == "D"
                && result.shape.element != Type::Mask
                && result.place.register().is_none_or(|first| !first.is_vector())
                && operation.facts.unit.is_vector_alu()
        });
        let is_scalar =
            matches!(operation.facts.unit, Unit::Control | Unit::Scalar | Unit::ScalarMemory);
        let overrulings = || OVERRULINGS.iter().filter(|(word, ..)| rule.has(word));
        let implied =
            if operation.is_on(HAVE_IEEE_MODE) { 0 } else { Mode::IEEE | Mode::DX10_CLAMP };
        Ok(Pass {
            mnemonic: operation.mnemonic,
            ports: operands.iter().flat_map(|(operand, _)| operand.ports.iter().copied()).collect(),
            loads: slots(&|_, slot| program.slots[slot].is_loaded),
            stores: slots(&|operand, slot| {
                program.slots[slot].is_assigned && operand.access.writes()
            }),
            reach: if is_scalar || has_scalar_result { Reach::Once } else { Reach::EachLane },
            only_picks: rule.has("picks"),
            is_private: rule.has("private"),
            from: program.result("FROM"),
            pc: program.result("PC"),
            address: program.result("ADDRESS"),
            undefined: program.result("UNDEFINED").filter(|each| each.as_number() != Some(0)),
            forced: overrulings()
                .fold([0, implied], |[clear, set], (_, own, _)| [clear | own[0], set | own[1]]),
            remarks: overrulings().map(|&(.., remark)| remark).collect(),
            examples: rule.examples.clone(),
            program,
            lines,
            constants,
            operands,
            lane_slot,
        })
    }

    /// What it makes of the wave's MODE.
    pub fn mode(&self, bits: u32) -> Mode {
        Mode(bits & !self.forced[0] | self.forced[1])
    }

    pub fn has_floats(&self) -> bool {
        self.operands.iter().any(|(operand, _)| operand.shape.element.is_float())
    }

    /// The operands whose values it uses.
    pub fn sources(&self) -> impl Iterator<Item = &Operand> {
        self.operands_where(|slot| {
            self.program.slots[slot].is_loaded || self.program.slots[slot].is_moved
        })
    }

    /// The operands that it writes.
    pub fn results(&self) -> impl Iterator<Item = &Operand> {
        let results = self.operands_where(|slot| {
            self.program.slots[slot].is_assigned || self.program.slots[slot].is_indexed
        });
        results.filter(|operand| operand.access.writes())
    }

    pub fn operands_where(&self, holds: impl Fn(usize) -> bool) -> impl Iterator<Item = &Operand> {
        self.operands
            .iter()
            .filter(move |(_, slots)| slots.clone().any(&holds))
            .map(|(operand, _)| operand)
    }
}

fn lines_with_forms(operation: &Operation, operands: &[Operand]) -> Result<Vec<String>, Refusal> {
    let result = operands
        .iter()
        .find(|each| each.name == "D")
        .map(|result| result.shape.element.to_string());
    let moved = if operation.rule.has("reversed") { "S1" } else { "S0" };
    let (mut before, mut after) = (Vec::new(), Vec::new());
    for form in Form::all(operation.instruction.target().cpu()) {
        let is_brought =
            operation.meaning(form.meanings).is_some_and(|value| value != 0 || form.is_always);
        if is_brought && form.goes_before && operation.facts.is_indexed {
            return Err(Refusal::undefined(operation.mnemonic, "DPP"));
        }
        let lines = form.lines.iter().filter(|_| is_brought && !operands.is_empty());
        if form.goes_before { &mut before } else { &mut after }.extend(lines.copied());
    }
    let lines =
        before.into_iter().chain(operation.rule.lines.iter().map(String::as_str)).chain(after);
    Ok(lines
        .map(|line| {
            line.replace("$D", result.as_deref().unwrap_or_default()).replace("$MOVED", moved)
        })
        .collect())
}

/// The value of a word that names a modifier, a field or the like.
fn constant(operation: &Operation, word: &str) -> Option<i128> {
    let instruction = operation.instruction;
    match word {
        "NEXT" => Some(operation.circumstances.context.after(instruction).address().into()),
        "offset" if operation.rule.has("memory") => Some(operation.constant_offset()),
        "VADDR_BITS" => {
            operation.address_operand("VADDR").map(|operand| operand.shape.width().into())
        }
        "SIMM16" | "SSRC1" => instruction.field_value(word).map(Into::into),
        _ => operation.modifier(word).map(Into::into).or(table::is_optional(
            word,
            instruction.target().cpu(),
        )
        .then_some(0)),
    }
}
