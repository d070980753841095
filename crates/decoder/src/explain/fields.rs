//! Puts together each field's value, meaning, spans and sub-fields.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::places::{Halves, gaps};
use super::problem::Culprit;
use super::wording::{distinct, list, number};
use crate::decode::Operation;
use crate::isa::{Bits, SplitBits, Words};
use crate::print::Recorder;
use crate::sink::{Notebook, Place, Remark, RemarkKind};
use crate::{Field, FieldRole, Instruction};

/// All that has been gathered about an instruction.
pub(super) struct Evidence<'a> {
    pub instruction: &'a Instruction,
    pub recorder: &'a Recorder,
    pub notebook: &'a Notebook,
    operations: Halves<Operation>,
    culprits: Vec<Culprit>,
    /// The bits whose value the form dictates.
    pub required: Words,
}

impl<'a> Evidence<'a> {
    pub fn new(
        instruction: &'a Instruction,
        recorder: &'a Recorder,
        notebook: &'a Notebook,
    ) -> Self {
        let operations = instruction.known_operations();
        let required = Words::of_head(
            operations.iter().fold(0, |mask, operation| mask | operation.form.required().mask),
        );
        Evidence {
            instruction,
            recorder,
            notebook,
            operations,
            culprits: instruction.culprits(&notebook.places),
            required,
        }
    }

    /// The fields of the bytes that were consumed, and those of the dwords after them.
    pub fn fields(&self) -> (Vec<Field>, Vec<Field>) {
        let end = 8 * self.instruction.size;
        let within = |start: u8, end: u8| {
            let places =
                self.notebook.places.iter().filter_map(move |place| place.clipped(start, end));
            let mut fields = Vec::with_capacity(places.clone().count());
            fields.extend(places.map(|place| self.field(&place)));
            fields
        };
        (within(0, end), within(end, u8::MAX))
    }

    fn remarks(&self, place: &Place) -> impl Iterator<Item = &'a Remark> + Clone + use<'a> {
        let bits = place.bits;
        self.notebook.remarks.iter().filter(move |remark| bits.overlaps(remark.bits.low))
    }

    /// The bits of a field that nothing reads.
    pub fn unused_bits(&self, place: &Place) -> Vec<Bits> {
        if place.is_fixed || place.role == FieldRole::Opcode {
            return Vec::new();
        }
        let used = self
            .remarks(place)
            .filter(|remark| remark.kind != RemarkKind::Summary)
            .flat_map(|remark| remark.bits.runs());
        place.bits.runs().flat_map(|run| gaps(used.clone(), run)).collect()
    }

    fn bare(&self, name: &'static str, bits: SplitBits, meaning: String, role: FieldRole) -> Field {
        let number = self.notebook.numbers.iter().find(|(own, _)| SplitBits::whole(*own) == bits);
        Field {
            number_type: number.map(|number| number.1).unwrap_or_default(),
            name,
            bits: bits.ranges(),
            value: self.instruction.code.words.get_split(bits),
            meaning,
            purpose: "",
            spans: self.recorder.spans(bits),
            parts: Vec::new(),
            at_fault: false,
            role,
        }
    }

    fn field(&self, place: &Place) -> Field {
        let is_whole = |remark: &Remark| {
            remark.kind != RemarkKind::Part && remark.bits.runs().eq(place.bits.runs())
        };
        let (mut whole, mut partial): (Vec<&Remark>, _) =
            (self.remarks(place).collect(), Vec::new());
        let is_alone = matches!(whole[..], [only] if only.kind == RemarkKind::Plain && place.name.ends_with(only.label));
        let is_used = !whole.is_empty();
        if !is_alone {
            partial.extend(
                whole.extract_if(.., |remark| {
                    remark.kind != RemarkKind::Summary && !is_whole(remark)
                }),
            );
        }
        let role = match self.recorder.role(place.bits) {
            _ if place.is_fixed => FieldRole::Encoding,
            _ if place.role == FieldRole::Opcode || !self.instruction.is_valid() => place.role,
            _ if !is_used => FieldRole::Unused,
            role => role.unwrap_or(place.role),
        };
        let culprit = self.culprits.iter().find(|culprit| place.bits.overlaps(culprit.bits));
        let summary = whole.iter().rfind(|remark| remark.kind == RemarkKind::Summary);
        let meaning = match (culprit, summary) {
            (Some(culprit), _) => culprit.meaning.clone(),
            _ if place.is_cut => "cut off by the end of the input".into(),
            (_, Some(summary)) => summary.meaning.clone(),
            _ if let [only] = whole[..] => only.meaning.clone(),
            _ if !whole.is_empty() => {
                distinct(whole.iter().map(|remark| remark.meaning.clone())).join("; ")
            }
            _ if !partial.is_empty() => digest(&partial),
            _ => self.meaning_without_operand(place),
        };
        Field {
            purpose: place.purpose,
            parts: self.parts(place, &partial, role),
            at_fault: culprit.is_some(),
            ..self.bare(place.name, place.bits, meaning, role)
        }
    }

    fn parts(&self, place: &Place, remarks: &[&Remark], role: FieldRole) -> Vec<Field> {
        let mut parts: Vec<Field> = Vec::new();
        for remark in remarks {
            let label = if remark.label.is_empty() { place.name } else { remark.label };
            let part = self.bare(label, remark.bits, remark.meaning.clone(), role);
            // A register's half and op_sel both speak of one bit.
            parts.retain(|earlier| earlier.bits != part.bits);
            parts.push(part);
        }
        if !parts.is_empty() && self.instruction.is_valid() {
            let stray = self
                .unused_bits(place)
                .into_iter()
                .filter(|&gap| self.instruction.code.is_set(gap));
            parts.extend(stray.map(|gap| {
                self.bare(
                    "UNUSED",
                    SplitBits::whole(gap),
                    "set, but with no meaning here".into(),
                    FieldRole::Unused,
                )
            }));
        }
        parts.sort_by_key(|part| part.bits.last().map(|&(_, low)| low));
        parts
    }

    fn meaning_without_operand(&self, place: &Place) -> String {
        let value = self.instruction.code.words.get_split(place.bits);
        let operation =
            self.operations.iter().find(|operation| operation.format.opcode == place.bits);
        let is_required = place.bits.runs().all(|run| self.required.get(run) == run.max());
        match operation {
            Some(operation) => operation.entry.mnemonic.as_str().into(),
            None if place.is_fixed => {
                ["marks the ", self.instruction.layouts()[0].name.as_str(), " format"].concat()
            }
            None if place.role == FieldRole::Opcode => format!("opcode {value}"),
            None if is_required => {
                format!("not used by this instruction, which requires {}", number(value))
            }
            None if self.instruction.is_valid() => "not used by this instruction".into(),
            None if place.role == FieldRole::Unused => "no meaning in this format".into(),
            None if self.instruction.documented().is_some() => {
                "not read, as LLVM lacks the operation".into()
            }
            None if self.operations.is_empty() => {
                "depends on the operation, which is unknown".into()
            }
            None => "not read, as decoding stopped".into(),
        }
    }
}

/// A field's meaning from those of its parts: the notable ones, or else all.
fn digest(parts: &[&Remark]) -> String {
    let any_notable = parts.iter().any(|part| part.is_notable);
    let chosen = parts.iter().filter(|part| part.is_notable || !any_notable);
    if let [only] = parts
        && only.kind == RemarkKind::Part
    {
        return only.meaning.clone();
    }
    let clauses =
        distinct(chosen.clone().map(|part| part.meaning.clone())).into_iter().map(|meaning| {
            let labels = distinct(
                chosen
                    .clone()
                    .filter(|part| part.meaning == meaning && !part.label.is_empty())
                    .map(|part| part.label.into()),
            );
            if labels.is_empty() { meaning } else { format!("{}: {meaning}", list(&labels)) }
        });
    clauses.collect::<Vec<_>>().join("; ")
}
