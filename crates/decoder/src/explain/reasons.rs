//! Why the bytes decoded as they did.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use super::alternatives::{switched, toggles};
use super::wording::{self, bit_ranges, listed, number, sentence};
use crate::decode::Operation;
use crate::sink::Notebook;
use crate::target::Features;
use crate::{Cpu, Field, FieldRole, Instruction};

/// The CPUs that have all of these operations.
pub(super) fn cpus(operations: &[Operation]) -> Vec<Cpu> {
    let Some((first, others)) = operations.split_first() else { return Vec::new() };
    let mut cpus = Vec::with_capacity(Cpu::all().count());
    cpus.extend(first.entry.cpus());
    for other in others {
        cpus.retain(|&cpu| other.entry.is_on(cpu));
    }
    cpus
}

pub(super) fn of(
    instruction: &Instruction,
    notebook: &Notebook,
    text: &str,
    fields: &[Field],
    cpus: &[Cpu],
) -> Vec<String> {
    let Some(layout) = instruction.layouts().first().copied() else { return Vec::new() };
    let (words, target, operations) =
        (&instruction.code.words, instruction.code.target, instruction.known_operations());
    let fixed =
        layout.fields().iter().filter(|field| field.is_fixed).flat_map(|field| field.bits.runs());
    let fixed = fixed.filter(|run| run.end() <= 8 * instruction.available);
    let patterns = fixed.map(|run| {
        let (value, width) = (words.get(run), run.width.into());
        fmt::from_fn(move |f| write!(f, "{value:0width$b} in {}", bit_ranges([run])))
    });
    let (cpu, name) = (target.cpu().name(), layout.name.as_str());
    let mut reasons = Vec::with_capacity(4);
    reasons.push(sentence(format_args!("On {cpu}, {} means the {name} format.", listed(patterns))));

    for operation in &operations {
        let opcode = operation.format.opcode;
        let (value, mnemonic) = (words.get_split(opcode), operation.entry.mnemonic.as_str());
        if opcode.low.exists() {
            let bits = bit_ranges(opcode.runs());
            reasons.push(sentence(format_args!("The opcode {value} in {bits} means {mnemonic}.")));
        }
    }
    if instruction.is_valid() {
        reasons.extend(fields.iter().filter_map(|field| form_marker(field, notebook)));
        reasons.extend(needs(&operations));
        reasons.extend(modes(instruction, text));
    }
    let names = operations.iter().map(|operation| operation.entry.mnemonic.as_str());
    if !cpus.is_empty() {
        reasons.push(sentence(format_args!(
            "With this name and meaning, {} {} on {}.",
            listed(names),
            if operations.len() == 1 { "exists" } else { "exist together" },
            wording::cpus(cpus)
        )));
    }
    reasons
}

/// Says that a field chose a longer form. A source that names the literal does not.
fn form_marker(field: &Field, notebook: &Notebook) -> Option<String> {
    let Field { name, bits, value, meaning, role, .. } = field;
    let mut lengthening = notebook.remarks.iter().filter(|remark| remark.adds.is_some());
    let chooses = matches!(role, FieldRole::Encoding | FieldRole::Modifier)
        && lengthening.any(|remark| remark.bits.ranges() == *bits);
    chooses.then(|| format!("{name} = {} chooses the form: {meaning}.", number(*value)))
}

/// The features that the tables ask for, beyond those that the whole generation has.
fn needs(operations: &[Operation]) -> Vec<String> {
    let needs =
        operations.iter().flat_map(|operation| [operation.entry.needs(), operation.form.needs()]);
    let (on, off) = needs.fold((Features::NONE, Features::NONE), |(on, off), needs| {
        (on.with(needs.on), off.with(needs.off))
    });
    let wanted =
        on.each().map(|(name, description)| format!("This form needs {name} ({description})."));
    wanted
        .chain(off.each().map(|(name, description)| {
            format!("This form is absent where the target has {name} ({description}).")
        }))
        .collect()
}

/// The modes that a program chooses, where the other choice gives other text.
fn modes(instruction: &Instruction, text: &str) -> Vec<String> {
    let modes = toggles(instruction.code.target).filter(|mode| mode.is_mode());
    let others = modes.map(|mode| (mode, switched(instruction, mode)));
    let others = others.filter(|(_, other)| other.text() != text);
    let others = others.map(|(mode, other)| (instruction.code.target.toggle_text(mode), other));
    let sentences = others.map(|(switch, other)| match other.is_valid() {
        true => format!("With {switch} it would read as {}.", other.text()),
        false => format!("With {switch} it would not decode."),
    });
    sentences.collect()
}
