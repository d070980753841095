//! Where one memory instruction goes, without running it.

use crate::language::tokens;
use crate::plan::{Plan, Reach, Rule};
use crate::refusal::Refusal;
use crate::step::{LaneAddress, Lanes};
use crate::wave::{Register, Wave};
use gfxlens_decoder::facts::{Operand, OperandValue, Unit};
use gfxlens_decoder::{Context, Instruction, StructureKind};

/// The addresses of one memory instruction.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MemoryAccess {
    /// The lines of its [rule](Rule) that give `ADDRESS`, and `OUTSIDE` if it has bounds.
    pub formula: Vec<String>,
    /// One for each lane, or one for a scalar access.
    pub addresses: Vec<LaneAddress>,
    /// For each of those, whether it is known to be out of its buffer's bounds.
    pub out_of_bounds: Vec<bool>,
    /// How many bytes each has, at least.
    pub size: u32,
    /// Whether they are virtual addresses, and not offsets in LDS or in scratch memory.
    pub is_global: bool,
    registers: Vec<Register>,
}

impl MemoryAccess {
    /// `None` for an instruction whose addresses are not worked out.
    ///
    /// # Errors
    ///
    /// If it has no rule.
    pub fn of(
        instruction: &Instruction,
        context: Context,
        wave: &Wave,
    ) -> Result<Option<MemoryAccess>, Refusal> {
        let plan = Plan::at(instruction, context)?;
        let pass = &plan.passes[0];
        let Some(address) = &pass.address else { return Ok(None) };
        let (formula, names) =
            lines_that_give(&["ADDRESS", "OUTSIDE"], Rule::of(instruction, context)?.lines);
        let read = pass.sources().filter(|operand| names.iter().any(|name| name == operand.name));
        let constant = |name: &str| pass.program.result(name).and_then(|result| result.as_number());
        let mut access = MemoryAccess {
            registers: read.flat_map(|operand| operand.registers()).collect(),
            size: constant("BYTES").unwrap_or(1) as u32,
            is_global: plan.unit != Unit::DataShare && !pass.is_private,
            addresses: Vec::new(),
            out_of_bounds: Vec::new(),
            formula,
        };
        let (mut lanes, outside) = (Lanes::without_lds(pass, wave), pass.program.result("OUTSIDE"));
        for lane in 0..if pass.reach == Reach::Once { 1 } else { wave.lanes() } {
            let is_inactive = pass.reach == Reach::EachLane
                && wave.read(Register::EXEC, 0, lane as u32, 1).0.known() == Some(0);
            lanes.probe(lane)?;
            access.addresses.push(match is_inactive {
                true => LaneAddress::Inactive,
                false => LaneAddress::of(lanes.result(address)),
            });
            let verdict = outside
                .as_ref()
                .map(|outside| lanes.result(outside))
                .filter(|cell| !cell.is_approximate());
            access
                .out_of_bounds
                .push(!is_inactive && verdict.is_some_and(|cell| cell.number() == Some(1)));
        }
        Ok(Some(access))
    }

    /// Whether a register goes into its addresses.
    pub fn reads(&self, register: Register) -> bool {
        self.registers.contains(&register)
    }
}

/// The statements that some results depend on, and all the names in those.
fn lines_that_give(results: &[&str], lines: Vec<String>) -> (Vec<String>, Vec<String>) {
    let mut needed: Vec<String> = results.iter().map(|&name| name.into()).collect();
    let mut kept = Vec::new();
    // A line that starts with a space goes on from the one before.
    for statement in lines.chunk_by(|_, next| next.starts_with(' ')).rev() {
        if needed.iter().any(|name| statement[0].split(' ').next() == Some(name)) {
            needed.extend(statement.iter().flat_map(|line| tokens(line)).map(String::from));
            kept.splice(0..0, statement.iter().cloned());
        }
    }
    (kept, needed)
}

/// The descriptor that one of an instruction's operands holds, if it holds one.
pub fn descriptor_kind(instruction: &Instruction, operand: &Operand) -> Option<StructureKind> {
    let OperandValue::Registers(registers) = operand.value else { return None };
    let is_of_image = instruction.modifiers().any(|modifier| modifier.name == "dmask");
    match (instruction.field_of(operand)?, registers.count) {
        ("SRSRC" | "RSRC", _) if is_of_image => Some(StructureKind::IMAGE),
        ("SSAMP" | "SAMP", _) => Some(StructureKind::SAMPLER),
        ("SBASE", 4) => Some(StructureKind::BUFFER),
        ("SRSRC" | "RSRC", 4)
            if instruction.modifiers().any(|modifier| modifier.name == "offset") =>
        {
            Some(StructureKind::BUFFER)
        }
        _ => None,
    }
}
