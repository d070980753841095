//! Puts into words why some bytes do not decode.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::bits::Bits;
use crate::decode::{Failure, Operation, present_bits};
use crate::operand::Reason;
use crate::tables::{Format, Layout};
use crate::{Instruction, Problem, ProblemKind};

impl Instruction {
    /// Why it does not decode.
    pub fn problem(&self) -> Option<Problem> {
        let (cpu, words) = (self.code.target.cpu().name(), &self.code.words);
        let (kind, message) = match self.outcome.err()? {
            Failure::NoWord => (
                ProblemKind::Truncated,
                format!("the input ends with {} of a dword's 4 bytes", self.size),
            ),
            Failure::Truncated(format, operation, needed) => {
                let name = operation
                    .map_or(format.layout().name, |operation| operation.entry.mnemonic)
                    .as_str();
                (
                    ProblemKind::Truncated,
                    format!(
                        "this {name} takes {needed} bytes, but the input ends after {}",
                        self.size
                    ),
                )
            }
            Failure::UnknownFormat => (
                ProblemKind::UnknownFormat,
                format!(
                    "no format of {cpu} starts with the bits {:06b}",
                    words.get(Bits::new(26, 6))
                ),
            ),
            Failure::UnknownOpcode(format) => {
                let (name, opcode) =
                    (format.layout().name.as_str(), words.get_split(format.opcode));
                (
                    ProblemKind::UnknownOpcode,
                    format!("{name} has no opcode {opcode} on {cpu} with these attributes"),
                )
            }
            Failure::NoForm(format) => {
                let nearest = self.nearest_operation(format)?;
                let wrong =
                    nearest.form.required().mismatch(words.head()) & present_bits(self.available);
                let places: Vec<String> = (0..128)
                    .filter(|bit| wrong >> bit & 1 == 1)
                    .map(|bit| format!("{bit}"))
                    .collect();
                let name =
                    field_name(nearest.form.layout(), Bits::new(wrong.trailing_zeros() as u8, 1));
                let (mnemonic, places) = (nearest.entry.mnemonic.as_str(), places.join(", "));
                (
                    ProblemKind::ReservedBits,
                    format!(
                        "{mnemonic} does not allow this value of {name}; the bits at fault are {places}"
                    ),
                )
            }
            Failure::BadOperand(operation, fault) => {
                let reason = match fault.reason {
                    Reason::NoSuchOperand => "names no register or constant here",
                    Reason::WrongWidth => "names a register that is too narrow for the operand",
                    Reason::PastLastRegister => "starts a group that runs past the last register",
                    Reason::NoRoomForLiteral => "calls for a literal, which this form cannot have",
                    Reason::NoSuchChoice => "is a reserved value",
                    Reason::UnusedAddress => {
                        "must be zero, as the instruction never has that many addresses"
                    }
                    Reason::AddressCount => {
                        "ends a number of address dwords that the instruction never has"
                    }
                };
                let (name, value) =
                    (field_name(operation.form.layout(), fault.bits), words.get(fault.bits));
                (
                    ProblemKind::BadOperand,
                    format!(
                        "in {}, {name} = {value:#x} {reason}",
                        operation.entry.mnemonic.as_str()
                    ),
                )
            }
        };
        Some(Problem { kind, message })
    }

    /// Of the forms that this opcode has on this target, the one that the fewest bits rule out.
    pub(crate) fn nearest_operation(&self, format: &'static Format) -> Option<Operation> {
        let (features, words) = (self.code.target.features(), &self.code.words);
        let entries = format
            .entries(words.get_split(format.opcode))
            .iter()
            .filter(|entry| entry.needs().are_met_by(features));
        let operations = entries
            .flat_map(|entry| entry.forms().map(move |form| Operation { format, entry, form }));
        operations.filter(|operation| operation.form.needs().are_met_by(features)).min_by_key(
            |operation| {
                let wrong =
                    operation.form.required().mismatch(words.head()) & present_bits(self.available);
                (wrong.count_ones(), operation.form.size)
            },
        )
    }
}

fn field_name(layout: &Layout, bits: Bits) -> &'static str {
    let field =
        layout.fields().iter().find(|field| field.bits.runs().any(|run| run.overlaps(bits)));
    field.map_or("RESERVED", |field| field.name.as_str())
}
