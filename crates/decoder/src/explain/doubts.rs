//! The notes on a valid instruction: what its text hides, and why LLVM would not assemble it back.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::alternatives::{switched, toggles};
use super::fields::Evidence;
use super::wording::{bit_ranges, dwords, list, number};
use crate::FieldRole;
use crate::isa::Quirks;
use crate::isa::{Bits, SplitBits, Words};
use crate::sink::Place;

pub(super) fn notes(evidence: &Evidence) -> Vec<String> {
    let notebook = evidence.notebook;
    let mut notes: Vec<String> =
        notebook.notes.iter().map(|(_, sentence)| sentence.clone()).collect();
    notes.extend(
        notebook
            .objections
            .iter()
            .map(|reason| format!("LLVM would not assemble this back to these bytes: {reason}.")),
    );
    if !notebook.objections.is_empty() {
        notes.extend(cures(evidence));
    }
    notes.extend(notebook.places.iter().filter_map(|place| stray_bits(evidence, place)));
    notes.extend(other_registers(evidence));
    notes.extend(hidden_half(evidence));
    if evidence.instruction.code.literal_size == 8 && evidence.instruction.code.fixed_size > 4 {
        notes.push("LLVM reads a 64-bit literal here, but only instructions of one dword are meant to have one.".into());
    }
    if evidence.instruction.is_potentially_undefined() {
        notes.push("llvm-mc warns that this encoding is potentially undefined, as the unused destination field does not name EXEC.".into());
    }
    notes.extend(other_encoding(evidence));
    notes
}

/// The attributes under which the same bytes would raise no objection.
fn cures(evidence: &Evidence) -> Vec<String> {
    let instruction = evidence.instruction;
    let sound = toggles(instruction.code.target).filter_map(|attribute| {
        let other = switched(instruction, attribute);
        let is_sound = other.is_valid() && !other.draws_objection();
        let switch = || instruction.code.target.toggle_text(attribute);
        is_sound.then(|| format!("With {} it reads as {}.", switch(), other.text()))
    });
    sound.collect()
}

/// Says where the registers in the text may not be those that the hardware uses.
fn other_registers(evidence: &Evidence) -> Vec<String> {
    let mut notes = Vec::new();
    if evidence
        .instruction
        .outcome
        .is_ok_and(|operations| operations.properties().has(Quirks::INDEXED))
    {
        notes.push("The text and the effects name the register that M0 counts from, and not the one that is moved.".into());
    }
    if !evidence.notebook.raised.is_empty() {
        notes.push(format!(
            "An earlier instruction set the high bits of VGPR numbers, so {}.",
            list(&evidence.notebook.raised)
        ));
    }
    notes
}

/// Whether these other words have the same text.
fn reads_alike(evidence: &Evidence, words: &Words) -> bool {
    let instruction = evidence.instruction;
    instruction.code.target.decode(&words.0[..instruction.bytes().len()]).text()
        == evidence.recorder.text
}

/// Unused bits that differ from what LLVM's assembler would write.
fn stray_bits(evidence: &Evidence, place: &Place) -> Option<String> {
    let (instruction, words) = (evidence.instruction, evidence.instruction.code.words);
    let (unused, mut cleaned) = (evidence.unused_bits(place), words);
    unused.first()?;
    let usual = Words::of_head(
        instruction
            .outcome
            .ok()?
            .iter()
            .fold(0, |bits, operation| bits | operation.form.usual_bits(words.head())),
    );
    for &run in &unused {
        let required = evidence.required.get(run);
        cleaned.set(run, words.get(run) & required | usual.get(run) & !required);
    }
    if cleaned == words || !reads_alike(evidence, &cleaned) {
        return None;
    }
    let (held, name) = (number(words.get_split(place.bits)), place.name);
    Some(if place.role == FieldRole::Unused {
        format!("The text hides reserved {}, holding {held}.", bit_ranges(place.bits.runs()))
    } else if unused.iter().copied().eq(place.bits.runs()) {
        format!("The unused {name} holds {held}, which the text hides.")
    } else {
        let stray = unused.into_iter().rev().filter(|&run| words.get(run) != cleaned.get(run));
        format!("{name} holds {held}, but the text hides its unused {}.", bit_ranges(stray))
    })
}

/// The high half of a literal that only 16-bit operands read.
fn hidden_half(evidence: &Evidence) -> Option<String> {
    let code = &evidence.instruction.code;
    let high = code.literal_bits()[0].part(16, 16);
    let is_noted = evidence.notebook.notes.iter().any(|(about, _)| about.overlaps(high));
    let reads_alike_with = |other: u32| {
        let mut words = code.words;
        words.set(high, other);
        reads_alike(evidence, &words)
    };
    // Another high half may make a value that is spelled `lit(…)`, but not all of these do.
    let others = [0, code.get(high) ^ 0x4000, code.get(high) ^ 1];
    // Compilers extend a 16-bit integer with its sign.
    let is_sign = code.get(code.literal_bits()[0]) >> 15 == 0x1ffff;
    let is_hidden = code.literal_size == 4
        && code.is_set(high)
        && !is_sign
        && !is_noted
        && others.into_iter().any(reads_alike_with);
    is_hidden.then(|| format!("The text hides the high half of the literal, {:#x}, which a 16-bit operand does not read.", code.get(high)))
}

fn other_encoding(evidence: &Evidence) -> Option<String> {
    let instruction = evidence.instruction;
    let encoding = instruction.encoding()?;
    let filler = instruction.outcome.ok()?.first.form.filler();
    let mut canonical = Words::load(&encoding);
    canonical.set_head(canonical.head() & !filler | instruction.code.words.head() & filler);
    if canonical.0[..encoding.len()] == *instruction.bytes() {
        return None;
    }
    let differs =
        |bits: SplitBits| canonical.get_split(bits) != instruction.code.words.get_split(bits);
    let within = Bits::new(0, 8 * encoding.len() as u8);
    let places = evidence
        .notebook
        .places
        .iter()
        .filter(|place| place.bits.overlaps(within) && differs(place.bits));
    let mut names: Vec<String> = places.map(|place| place.name.into()).collect();
    names.dedup();
    let mut changes = Vec::new();
    if !names.is_empty() {
        changes.push(format!("differs in {}", list(&names)));
    }
    if encoding.len() != instruction.bytes().len() {
        changes.push(format!("takes {} bytes", encoding.len()));
    }
    Some(format!("LLVM's own encoding of this is {}, which {}.", dwords(&encoding), list(&changes)))
}
