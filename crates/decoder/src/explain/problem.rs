//! Puts into words why some bytes do not decode.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::alternatives::{switch, switched, toggles};
use super::notebook::{Notebook, Used};
use super::places::Place;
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
        let format = || self.layouts().first().map_or("", |layout| layout.name.as_str());
        let subject = || match self.known_operations()[..] {
            [] => format!("this {} instruction", format()),
            [only] => only.entry.mnemonic.as_str().into(),
            [x, y, ..] => [x.entry.mnemonic.as_str(), " :: ", y.entry.mnemonic.as_str()].concat(),
        };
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
                let (subject, faults) = (subject(), self.faults());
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
                let fields = half.layout().fields().iter();
                let mut names = fields.filter(|field| field.bits.overlaps(half.opcode.low));
                let (name, format) =
                    (names.next().map_or("", |field| field.name.as_str()), format());
                let target = self.code.target;
                let message = match toggles(target).find(|&each| switched(self, each).is_valid()) {
                    Some(attribute) => format!(
                        "{name} = {opcode} is a {format} opcode on {cpu} only with {}",
                        switch(target, attribute)
                    ),
                    None => format!("{name} = {opcode} is an unknown {format} opcode on {cpu}"),
                };
                (ProblemKind::UnknownOpcode, message)
            }
            Failure::NoForm(_) => {
                (ProblemKind::ReservedBits, format!("in {}, {}", subject(), self.faults()))
            }
            Failure::BadOperand(..) => {
                (ProblemKind::BadOperand, format!("in {}, {}", subject(), self.faults()))
            }
        };
        Some(Problem { kind, message })
    }

    /// Each field at fault, with its value and what is wrong with that.
    fn faults(&self) -> String {
        let places = self.places();
        let faults = self.culprits(&places).into_iter().filter_map(|culprit| {
            let place = places.iter().find(|place| place.bits.overlaps(culprit.bits))?;
            let name = if place.name == "RESERVED" {
                format!("RESERVED ({})", bit_ranges(place.bits.runs()))
            } else {
                place.name.into()
            };
            let value = number(self.code.words.get_split(place.bits));
            Some(format!("{name} = {value} {}", culprit.meaning))
        });
        faults.collect::<Vec<_>>().join("; ")
    }

    pub(super) fn culprits(&self, places: &[Place]) -> Vec<Culprit> {
        match self.outcome {
            Ok(_) | Err(Failure::NoWord | Failure::NoStart | Failure::UnknownFormat) => Vec::new(),
            Err(Failure::Truncated(..)) => self.callers_for_more(),
            Err(Failure::UnknownOpcode(format)) => [Culprit {
                bits: format.opcode.low,
                meaning: "names no operation on this target".into(),
            }]
            .into(),
            Err(Failure::NoForm(_)) => self.fields_with_wrong_bits(places),
            Err(Failure::BadOperand(_, fault)) => {
                [Culprit { bits: fault.bits, meaning: predicate(fault.reason).into() }].into()
            }
        }
    }

    /// The fields that make the instruction longer than its input.
    fn callers_for_more(&self) -> Vec<Culprit> {
        let notebook = Notebook::of(self, Context::default());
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

    fn fields_with_wrong_bits(&self, places: &[Place]) -> Vec<Culprit> {
        let wrong = self.all_wrong_bits();
        let head = self.code.words.head();
        let culprits = places.iter().filter_map(|place| {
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
