//! Puts into words why some bytes do not decode.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::alternatives::{switched, toggles};
use super::wording::{bit_changes, bit_ranges, number};
use crate::decode::{Failure, Operation};
use crate::isa::Code;
use crate::isa::{Bits, Words};
use crate::operand::{Kind, OperandSlot, Reason};
use crate::sink::Place;
use crate::sink::{Addition, Notebook};
use crate::tables::{Documented, Extension, Format};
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
        use ProblemKind::*;
        let (kind, message) = match self.outcome.err()? {
            Failure::NoWord => {
                (Truncated, format!("the input ends with {} of a dword's 4 bytes", self.size))
            }
            Failure::NoStart => (
                Truncated,
                "this seems to be the end of an instruction that starts before the input".into(),
            ),
            Failure::Truncated(_) => (Truncated, self.cut_off()),
            Failure::UnknownFormat => {
                let (cpu, top) = (self.code.target.cpu().name(), self.code.get(Bits::new(24, 8)));
                (UnknownFormat, format!("no format of {cpu} starts with the bits {top:08b}"))
            }
            Failure::UnknownOpcode(half) => self.refusal(UnknownOpcode, self.unknown_opcode(half)),
            Failure::NoForm(_) => self.refusal(ReservedBits, self.faults()),
            Failure::BadOperand(..) => self.refusal(BadOperand, self.faults()),
        };
        Some(Problem { kind, message })
    }

    /// A fault that more bytes would not cure, in an instruction that may lack some too.
    fn refusal(&self, kind: ProblemKind, fault: String) -> (ProblemKind, String) {
        match (self.missing_bytes(), kind) {
            (0, ProblemKind::UnknownOpcode) => (kind, fault),
            (0, _) => (kind, format!("in {}, {fault}", self.subject())),
            _ => (ProblemKind::Truncated, format!("{}; besides, {fault}", self.cut_off())),
        }
    }

    fn format_name(&self) -> &'static str {
        self.layouts().first().map_or("", |layout| layout.name.as_str())
    }

    /// What to call it: by its mnemonics, or else by its format.
    fn subject(&self) -> String {
        match self.known_operations()[..] {
            [] if let Some(documented) = self.documented() => documented.mnemonic.as_str().into(),
            [] => format!("this {} instruction", self.format_name()),
            [only] => only.entry.mnemonic.as_str().into(),
            [x, y, ..] => [x.entry.mnemonic.as_str(), " :: ", y.entry.mnemonic.as_str()].concat(),
        }
    }

    fn cut_off(&self) -> String {
        let (subject, callers) = (self.subject(), self.described(self.callers_for_more()));
        let at_least = if self.may_be_longer() { "at least " } else { "" };
        let cause = match callers.is_empty() {
            true => format!("it takes {at_least}{} bytes", self.code.size()),
            false => callers,
        };
        let missing = self.missing_bytes();
        let bytes = if missing == 1 { "byte" } else { "bytes" };
        format!("{subject} is cut off: {cause}, so it needs {at_least}{missing} more {bytes}")
    }

    /// `half` is its format, or the half of a dual one whose opcode is unknown.
    fn unknown_opcode(&self, half: &Format) -> String {
        let Code { target, words, .. } = &self.code;
        let (cpu, format) = (target.cpu().name(), self.format_name());
        let opcode = words.get_split(half.opcode);
        let field = half.layout().fields().iter().find(|each| each.bits.overlaps(half.opcode.low));
        let name = field.map_or("", |field| field.name.as_str());
        if let Some(documented) = self.documented() {
            return format!("{name} = {opcode} {}", documented_meaning(documented));
        }
        match toggles(*target).find(|&each| switched(self, each).is_valid()) {
            Some(attribute) => {
                let switch = target.toggle_text(attribute);
                format!("{name} = {opcode} is a {format} opcode on {cpu} only with {switch}")
            }
            None => format!("{name} = {opcode} is an unknown {format} opcode on {cpu}"),
        }
    }

    fn faults(&self) -> String {
        self.described(self.culprits(&self.places()))
    }

    /// Each field at fault, with its value and what is wrong with that.
    fn described(&self, culprits: Vec<Culprit>) -> String {
        let places = self.places();
        let faults = culprits.into_iter().filter_map(|culprit| {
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
                meaning: (self.documented())
                    .map_or_else(|| "names no operation on this target".into(), documented_meaning),
            }]
            .into(),
            Err(Failure::NoForm(_)) => self.fields_with_wrong_bits(places),
            Err(Failure::BadOperand(operation, fault)) => {
                let announces = |extension: &Extension| {
                    extension.announcement().mask == Words::mask([fault.bits]).head()
                };
                let meaning = match self.extension(operation.format).is_some_and(announces) {
                    true => "calls for an SDWA or DPP dword, and it has no such form",
                    false => predicate(fault.reason),
                };
                [Culprit { bits: fault.bits, meaning: meaning.into() }].into()
            }
        }
    }

    /// The fields that make the instruction longer than its input.
    fn callers_for_more(&self) -> Vec<Culprit> {
        let notebook = self.notebook(Context::default());
        let Some(first) = self.known_operations().first().copied() else { return Vec::new() };
        let mut callers = Vec::new();
        if self.code.fixed_size > self.available {
            callers.extend(callers_for_dwords(&notebook));
        }
        if self.code.literal_size > 0 {
            callers.extend(self.callers_for_literal(&first, &notebook));
        }
        callers
    }

    /// The sources that name the literal, and the opcode if the operation always has one.
    fn callers_for_literal(&self, first: &Operation, notebook: &Notebook) -> Vec<Culprit> {
        // A source that is cut off only seems to, as its missing bits read as zeros.
        let is_cut = |field: &Bits| (field.low + 1..field.end()).contains(&(8 * self.available));
        let code = Code { fixed_size: first.form.size, ..self.code };
        let slots = self.known_operations().into_iter().flat_map(|each| each.form.operands());
        let fields = slots.filter(|slot| slot.check(&code).is_ok_and(|size| size > 0)).map(
            |slot| match slot {
                OperandSlot::Value(value) => value.field(),
                _ => Bits::NONE,
            },
        );
        let names = fields.filter(|field| !is_cut(field)).map(|field| notebook.name_of(field));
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

/// The fields that lengthen the form itself, as for DPP. A literal would only come after that.
fn callers_for_dwords(notebook: &Notebook) -> Vec<Culprit> {
    let culprits = notebook.remarks.iter().filter_map(|remark| {
        let Some(Addition::Dwords(what)) = &remark.adds else { return None };
        Some(Culprit { bits: remark.bits.low, meaning: format!("calls for {what}") })
    });
    culprits.collect()
}

fn documented_meaning(documented: &Documented) -> String {
    let (mnemonic, source) = (documented.mnemonic.as_str(), documented.source.as_str());
    format!("is {mnemonic} according to {source}, but LLVM does not decode it")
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
