//! Puts into words why some bytes do not decode.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::alternatives::{switched, toggles};
use super::notebook::{Notebook, Used};
use super::wording::{bit_changes, bit_ranges, number};
use crate::bits::{Bits, Words};
use crate::decode::Failure;
use crate::operand::Reason;
use crate::{Context, Instruction, Problem, ProblemKind};

/// A field at fault.
pub(super) struct Culprit {
    pub bits: Bits,
    /// A predicate, which follows the field's name and value.
    pub meaning: String,
}

impl Instruction {
    /// Why it does not decode.
    pub fn problem(&self) -> Option<Problem> {
        let failure = self.outcome.err()?;
        let (cpu, words) = (self.code.target.cpu().name(), &self.code.words);
        let notebook = Notebook::of(self, Context::default());
        let format = self.layouts().first().map_or("", |layout| layout.name.as_str());
        let mnemonics: Vec<&str> = self
            .known_operations()
            .iter()
            .map(|operation| operation.entry.mnemonic.as_str())
            .collect();
        let subject = if mnemonics.is_empty() {
            format!("this {format} instruction")
        } else {
            mnemonics.join(" :: ")
        };
        let faults = self.culprits(&notebook).into_iter().filter_map(|culprit| {
            let place = notebook.places.iter().find(|place| place.bits.overlaps(culprit.bits))?;
            let name = if place.name == "RESERVED" {
                format!("RESERVED ({})", bit_ranges(place.bits.runs()))
            } else {
                place.name.into()
            };
            Some(format!("{name} = {} {}", number(words.get_split(place.bits)), culprit.meaning))
        });
        let faults = faults.collect::<Vec<_>>().join("; ");
        let (kind, message) = match failure {
            Failure::NoWord => (
                ProblemKind::Truncated,
                format!("the input ends with {} of a dword's 4 bytes", self.size),
            ),
            Failure::NoStart => (
                ProblemKind::Truncated,
                "this seems to be the end of an instruction that starts before the input".into(),
            ),
            Failure::Truncated(_, _, needed) => {
                let cause =
                    if faults.is_empty() { format!("it takes {needed} bytes") } else { faults };
                let missing = needed - self.size;
                let bytes = if missing == 1 { "byte" } else { "bytes" };
                (
                    ProblemKind::Truncated,
                    format!("{subject} is cut off: {cause}, so it needs {missing} more {bytes}"),
                )
            }
            Failure::UnknownFormat => {
                let top = words.get(Bits::new(24, 8));
                (
                    ProblemKind::UnknownFormat,
                    format!("no format of {cpu} starts with the bits {top:08b}"),
                )
            }
            Failure::UnknownOpcode(half) => {
                let opcode = words.get_split(half.opcode);
                let name = notebook.name_of(half.opcode.low);
                let mut others =
                    toggles(self.code.target).map(|attribute| switched(self, attribute));
                let message = match others.find(|(_, other)| other.is_valid()) {
                    Some((switch, _)) => format!(
                        "{name} = {opcode} is a {format} opcode on {cpu} only with {switch}"
                    ),
                    None => format!("{name} = {opcode} is an unknown {format} opcode on {cpu}"),
                };
                (ProblemKind::UnknownOpcode, message)
            }
            Failure::NoForm(_) => (ProblemKind::ReservedBits, format!("in {subject}, {faults}")),
            Failure::BadOperand(..) => (ProblemKind::BadOperand, format!("in {subject}, {faults}")),
        };
        Some(Problem { kind, message })
    }

    pub(super) fn culprits(&self, notebook: &Notebook) -> Vec<Culprit> {
        match self.outcome {
            Ok(_) | Err(Failure::NoWord | Failure::NoStart | Failure::UnknownFormat) => Vec::new(),
            Err(Failure::Truncated(..)) => self.callers_for_more(notebook),
            Err(Failure::UnknownOpcode(format)) => [Culprit {
                bits: format.opcode.low,
                meaning: "names no operation on this target".into(),
            }]
            .into(),
            Err(Failure::NoForm(_)) => self.fields_with_wrong_bits(notebook),
            Err(Failure::BadOperand(_, fault)) => {
                [Culprit { bits: fault.bits, meaning: predicate(fault.reason).into() }].into()
            }
        }
    }

    /// The fields that make the instruction longer than its input.
    fn callers_for_more(&self, notebook: &Notebook) -> Vec<Culprit> {
        let Some(first) = self.known_operations().first().copied() else { return Vec::new() };
        let is_present = |bits: Bits| bits.end() <= 8 * self.available;
        if first.form.size > self.available {
            // Such a field's term says what follows.
            let callers = notebook.remarks.iter().filter(|remark| {
                !remark.meaning.contains("literal") && is_present(remark.bits.low)
            });
            let culprits = callers.filter_map(|remark| {
                let (what, _) = remark.meaning.split_once(" follows")?;
                Some(Culprit { bits: remark.bits.low, meaning: format!("calls for {what}") })
            });
            return culprits.collect();
        }
        let names =
            notebook.uses.iter().filter(|each| each.used == Used::Literal).map(|each| each.field);
        let places = names.filter_map(|name| {
            let opcode = notebook.places.iter().find(|place| place.bits == first.format.opcode);
            notebook.places.iter().find(|place| place.name == name).or(opcode)
        });
        let meaning = format!("calls for a {}-bit literal", 8 * self.code.literal_size);
        places.map(|place| Culprit { bits: place.bits.low, meaning: meaning.clone() }).collect()
    }

    fn fields_with_wrong_bits(&self, notebook: &Notebook) -> Vec<Culprit> {
        let wrong = self.all_wrong_bits();
        let head = self.code.words.head();
        let culprits = notebook.places.iter().filter_map(|place| {
            let own = wrong & Words::mask(place.bits.runs()).head();
            let right = Words::of_head(head ^ wrong).get_split(place.bits);
            let meaning = if right == 0 {
                "must be 0".into()
            } else {
                format!("must have {}", bit_changes(own, head, "clear"))
            };
            (own != 0).then_some(Culprit { bits: place.bits.low, meaning })
        });
        culprits.collect()
    }
}

fn predicate(reason: Reason) -> &'static str {
    match reason {
        Reason::NoSuchOperand => "names no register or constant here",
        Reason::WrongWidth => "names a register that is too narrow for the operand",
        Reason::PastLastRegister => "names registers past the last that the operand can reach",
        Reason::NoRoomForLiteral => "calls for a literal, which this form cannot have",
        Reason::MisplacedConstant => "names a constant, where only a register can be",
        Reason::NoSuchChoice => "is a reserved value",
        Reason::UnusedAddress => "must be 0, as the instruction never has that many addresses",
        Reason::AddressCount => "ends a number of address dwords that the instruction never has",
    }
}
