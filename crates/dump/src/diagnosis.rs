//! All that a dump and its code tell of one wave.

use crate::accesses::Access;
use crate::hex::Hex;
use crate::overview::Inquest;
use crate::scene::Line;
use crate::values::Value;
use gfxlens_analysis::Entry;
use gfxlens_decoder::facts::OperandValue;
use gfxlens_exec::{Register, Run, descriptor_kind};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// So many instructions are shown before the PC, and after it.
const AROUND: [usize; 2] = [6, 2];

/// One wave at its PC. Where that was not found in the code, it has only registers.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Diagnosis {
    /// The wave's place among the dump's, from 0.
    pub index: usize,
    /// As the tool has it.
    pub name: String,
    /// Its registers that have names, such as `exec` and `status`.
    pub registers: Vec<Value>,
    /// The address that the code itself has at the PC.
    pub address: Option<Hex>,
    /// The instructions around that.
    pub code: Vec<Line>,
    /// The registers that the instruction at the PC reads.
    pub operands: Vec<Value>,
    /// Those in the faulting page first, then any others that stand out, and otherwise the latest first.
    pub accesses: Vec<Access>,
    /// Sentences on what could not be told.
    pub caveats: Vec<String>,
}

impl Inquest<'_> {
    /// Of the wave with this index, if there is one.
    pub fn diagnose(&self, index: usize) -> Option<Diagnosis> {
        let wave = self.dump.waves.get(index)?;
        let registers = self.dump.registers_of(wave);
        let mut diagnosis = Diagnosis {
            index,
            name: wave.name.clone(),
            registers: Value::all_named(&registers, self.target),
            ..Diagnosis::default()
        };
        let mut doubt = |is_due: bool, sentence: &str| {
            diagnosis.caveats.extend(is_due.then(|| sentence.into()))
        };
        let damaged =
            registers.damaged.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ");
        doubt(
            !damaged.is_empty(),
            &format!(
                "The dump is cut or garbled in {damaged}, so some values there are not known."
            ),
        );
        let Some(scene) = self.scene(index) else {
            let is_placed = self.group_of(index).is_some_and(|group| group.place.is_some());
            doubt(
                is_placed,
                "No instruction of the code starts at this PC, so the two may not match.",
            );
            return Some(diagnosis);
        };
        let has_vectors = registers.general.keys().any(|register| register.is_vector());
        doubt(!has_vectors, "The dump has no VGPRs for this wave.");
        doubt(
            scene.function.entry() == Entry::Fragment,
            "This code may be only a part of its function. Accesses and writes outside it are not seen.",
        );
        let (function, step) = (&scene.function, &scene.function.steps()[scene.step]);
        let around = scene.step.saturating_sub(AROUND[0])
            ..function.steps().len().min(scene.step + AROUND[1] + 1);
        for operand in step
            .facts()
            .iter()
            .flat_map(|facts| facts.operands())
            .filter(|each| each.access.reads())
        {
            let OperandValue::Registers(read) = operand.value else { continue };
            let all = Vec::from_iter(Register::all_of(read));
            let value = (!all.is_empty() && !operand.is_implicit).then(|| {
                Value::of(&all, descriptor_kind(&step.instruction, operand), &scene.settled)
            });
            diagnosis.operands.extend(value.filter(|value| !diagnosis.operands.contains(value)));
        }
        let mut accesses = scene.accesses(&self.dump.faults);
        accesses.sort_by_key(|access| {
            (
                access.suspicions.is_empty(),
                access.suspicions.first().map(|first| first.kind.clone()),
            )
        });
        Some(Diagnosis {
            address: Some(Hex(step.address())),
            code: around.map(|step| scene.line(step)).collect(),
            accesses,
            ..diagnosis
        })
    }

    /// A run that goes on from a wave's PC. What its loads in flight will bring is unknown.
    pub fn resume(&self, index: usize) -> Option<Run<'_>> {
        let (scene, region) = (self.scene(index)?, self.group_of(index)?.place.as_ref()?.region);
        let regions = self.code.bodies().find(|regions| regions.contains(&region))?;
        let mut run = Run::of_function(&self.code, regions, scene.function.target())
            .starting_at(scene.function.steps()[scene.step].context);
        *run.wave_mut() = scene.settled;
        Some(run)
    }

    /// The same state as [settings](gfxlens_exec::Wave::set), for the registers that the wave's function uses.
    pub fn settings(&self, index: usize) -> Vec<String> {
        let Some(scene) = self.scene(index) else { return Vec::new() };
        let mut used = BTreeSet::new();
        for facts in scene.function.steps().iter().filter_map(|step| step.facts()) {
            used.extend(facts.reads().flat_map(Register::all_of));
        }
        let setting = |register: Register| {
            let words = scene
                .settled
                .words(register)
                .iter()
                .map(|word| word.known().map_or("?".into(), |bits| format!("{bits:#x}")));
            let mut words: Vec<String> = words.collect();
            if words.iter().all(|word| *word == words[0]) {
                words.resize(1, "?".into());
            }
            format!("{register}={}", words.join(","))
        };
        used.into_iter().map(setting).collect()
    }
}
