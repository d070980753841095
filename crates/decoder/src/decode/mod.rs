//! From bytes to an instruction: format by the top bits, entry by the opcode, form by the required
//! bits, and then each operand checks its own fields.

mod branches;
mod context;
mod high_vgprs;
mod instruction;
mod refusal;
mod shortcut;

pub use context::{Context, Instructions};
pub use instruction::{Encoding, Instruction};

use crate::isa::Code;
use crate::isa::Words;
use crate::isa::{Properties, Quirks};
use crate::operand::{Fault, Kind, OperandSlot, Reason};
use crate::tables::{Entry, Form, Format};
use crate::target::Target;
use shortcut::Shortcut;

/// One operation: a whole instruction, or half of a dual one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Operation {
    pub format: &'static Format,
    pub entry: &'static Entry,
    pub form: &'static Form,
}

impl Operation {
    #[inline]
    pub fn properties(&self) -> Properties {
        self.entry.properties().with(*self.form.properties())
    }
}

/// The operations of a valid instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Operations {
    pub first: Operation,
    pub second: Option<Operation>,
}

impl Operations {
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = &Operation> {
        core::iter::once(&self.first).chain(&self.second)
    }

    #[inline]
    pub fn properties(&self) -> Properties {
        let first = self.first.properties();
        self.second.map_or(first, |second| first.with(second.properties()))
    }
}

/// How far decoding got, and what stopped it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Failure {
    /// There is not even a dword.
    NoWord,
    /// The dword is the end of an instruction whose start is missing.
    NoStart,
    UnknownFormat,
    UnknownOpcode(&'static Format),
    /// The opcode is known, but none of its forms has these required bits.
    NoForm(&'static Format),
    BadOperand(Operation, Fault),
    /// The input ends before the first form that fits it does.
    Truncated(&'static Format),
}

impl Failure {
    /// The format, or the half of a dual one, in which it happened.
    pub fn format(self) -> Option<&'static Format> {
        match self {
            Failure::NoWord | Failure::NoStart | Failure::UnknownFormat => None,
            Failure::BadOperand(operation, _) => Some(operation.format),
            Failure::UnknownOpcode(format)
            | Failure::NoForm(format)
            | Failure::Truncated(format) => Some(format),
        }
    }
}

impl Target {
    /// Decodes the instruction at the start of `bytes`. It consumes at least one byte unless `bytes` is empty.
    pub fn decode(self, bytes: &[u8]) -> Instruction {
        let mut instruction = Instruction::blank(self);
        instruction.decode(bytes);
        instruction
    }
}

// It all works in place, as copying an instruction would cost a good part of decoding it.
impl Instruction {
    #[inline]
    pub(crate) fn blank(target: Target) -> Instruction {
        let code = Code { words: Words::default(), target, fixed_size: 0, literal_size: 0 };
        Instruction {
            code,
            size: 0,
            available: 0,
            has_modifiers: false,
            shortcut: None,
            outcome: Err(Failure::NoWord),
        }
    }

    /// Becomes the instruction at the start of `bytes`.
    #[inline(never)]
    pub(crate) fn decode(&mut self, bytes: &[u8]) {
        self.available = self.code.words.reload(bytes);
        // Not from the copy, which would put off the start of a long chain of look-ups.
        let dword = bytes.first_chunk().map(|&dword| u32::from_le_bytes(dword));
        if dword.and_then(|dword| self.take_first_match(dword)).is_none() {
            return self.search();
        }
        if cfg!(debug_assertions) {
            let taken = *self;
            self.search();
            assert_eq!(taken, *self);
            *self = taken;
        }
    }

    /// Becomes the first dword of `bytes`, which is known not to start an instruction.
    #[cold]
    pub(crate) fn decode_leftover(&mut self, bytes: &[u8]) {
        self.decode(&bytes[..bytes.len().min(4)]);
        self.outcome = Err(Failure::NoStart);
        self.measure_refusal();
    }

    /// What [`search`](Self::search) comes to where it never has to go back a step, as in nearly all
    /// real code. Loops that follow each other take half the time of loops within loops.
    #[inline]
    fn take_first_match(&mut self, dword: u32) -> Option<()> {
        let (format, opcode) = Format::simply_matching(self.code.generation(), dword)?;
        if format.reach > self.available {
            return None;
        }
        if self.take_shortcut(format, opcode).is_some() {
            return Some(());
        }
        self.take_first_form(format, opcode)
    }

    #[inline]
    fn take_shortcut(&mut self, format: &'static Format, opcode: u32) -> Option<()> {
        let code = &mut self.code;
        let (entry, place) = format.likely_entry(opcode)?;
        if format.may_be_extended(code.words.head()) && entry.has_extended_forms()
            || !entry.exists_with(code.target.features())
        {
            return None;
        }
        let (shortcut, has_literal) = Shortcut::of(place, code)?;
        let form = Some(Form::at(place)).filter(|form| form.exists_with(code.target.features()))?;
        (code.fixed_size, code.literal_size) = (shortcut.fixed_size(), 0);
        if has_literal {
            code.literal_size = code.has_room_for_literal().then_some(4)?;
        }
        (self.size, self.has_modifiers, self.shortcut) = (code.size(), false, Some(shortcut));
        self.outcome = Ok(Operations { first: Operation { format, entry, form }, second: None });
        (self.size <= self.available).then_some(())
    }

    #[inline(never)]
    fn take_first_form(&mut self, format: &'static Format, opcode: u32) -> Option<()> {
        let code = &mut self.code;
        let (features, head) = (code.target.features(), code.words.head());
        let entry = format.first_entry(opcode, features)?;
        let form = entry.first_form(head, format.may_be_extended(head), features)?;
        (code.fixed_size, code.literal_size) = (form.size, 0);
        (self.has_modifiers, self.shortcut) = (head & form.modifier_bits() != 0, None);
        self.outcome = Ok(Operations { first: Operation { format, entry, form }, second: None });
        for operand in form.operands_to_read(self.has_modifiers) {
            check(operand, code).ok()?;
        }
        self.size = code.size();
        (self.size <= self.available && code.literal_size < 8).then_some(())
    }

    /// Tries each format, entry and form in turn, and says what failed if none fits.
    #[inline(never)]
    fn search(&mut self) {
        (self.code.fixed_size, self.code.literal_size, self.has_modifiers) = (0, 0, true);
        self.shortcut = None;
        self.outcome = identify(&mut self.code, self.available);
        match self.outcome {
            Ok(_) => self.size = self.code.size(),
            Err(_) => self.measure_refusal(),
        }
    }
}

/// Also makes room for the literal that the operand calls for.
#[inline(always)]
fn check(operand: &OperandSlot, code: &mut Code) -> Result<(), Fault> {
    match operand {
        OperandSlot::Value(value) if value.is_plainly_valid(code) => Ok(()),
        _ => check_in_full(operand, code),
    }
}

#[inline(never)]
fn check_in_full(operand: &OperandSlot, code: &mut Code) -> Result<(), Fault> {
    let size = match operand {
        OperandSlot::Value(value) => value.plain_literal_size(code),
        _ if operand.is_always_valid() => return Ok(()),
        _ => None,
    };
    let size = match size {
        Some(size) => size,
        None => operand.check(code)?,
    };
    code.literal_size = code.literal_size.max(size);
    Ok(())
}

fn identify(code: &mut Code, available: u8) -> Result<Operations, Failure> {
    if available < 4 {
        return Err(Failure::NoWord);
    }
    // A prefix that no valid instruction follows may still be an instruction by itself.
    let mut failure = Failure::UnknownFormat;
    for format in Format::matching(code.generation(), code.words.head()) {
        // The first format that knows the opcode tells what is wrong.
        failure = match (failure, identify_in(format, code, available)) {
            (_, Ok(operations)) => return Ok(operations),
            (Failure::UnknownOpcode(_), Err(Failure::UnknownOpcode(_))) => failure,
            (Failure::UnknownFormat | Failure::UnknownOpcode(_), Err(later)) => later,
            _ => failure,
        };
    }
    Err(failure)
}

fn identify_in(
    format: &'static Format,
    code: &mut Code,
    available: u8,
) -> Result<Operations, Failure> {
    let first = find_operation(format, code, available)?;
    let second =
        format.second_half().map(|half| find_operation(half, code, available)).transpose()?;
    let operations = Operations { first, second };
    (code.fixed_size, code.literal_size) = (first.form.size, 0);
    if code.fixed_size > available {
        return Err(Failure::Truncated(format));
    }
    for &operation in operations.iter() {
        for operand in operation.form.operands() {
            check(operand, code).map_err(|fault| Failure::BadOperand(operation, fault))?;
        }
    }
    if code.literal_size == 8 {
        code.literal_size = settle_literal_size(&operations, code)?;
    }
    if code.size() > available {
        return Err(Failure::Truncated(format));
    }
    Ok(operations)
}

/// Some operations always have a 32-bit literal. Where a source calls for a 64-bit one, LLVM lets it
/// share that of an earlier operation, and refuses it beside its own or a later one's.
#[cold]
fn settle_literal_size(operations: &Operations, code: &Code) -> Result<u8, Failure> {
    let (mut wide, mut size) = (None, 8);
    for &operation in operations.iter() {
        wide = wide.or_else(|| {
            operation.form.operands().find_map(|operand| match operand {
                OperandSlot::Value(value) if value.check(code) == Ok(8) => {
                    Some((operation, value.field()))
                }
                _ => None,
            })
        });
        if operation.form.operands().any(|operand| {
            matches!(operand, OperandSlot::Literal(_)) && operand.check(code) == Ok(4)
        }) {
            if let Some((operation, bits)) = wide {
                return Err(Failure::BadOperand(
                    operation,
                    Fault { bits, reason: Reason::NoRoomForLiteral },
                ));
            }
            size = 4;
        }
    }
    Ok(size)
}

fn find_operation(
    format: &'static Format,
    code: &Code,
    available: u8,
) -> Result<Operation, Failure> {
    if !format.has_opcode_within(available) {
        return Err(Failure::Truncated(format));
    }
    let (features, head) = (code.target.features(), code.words.head());
    let present = present_bits(available);
    let mut failure = Failure::UnknownOpcode(format);
    for entry in format.entries(code.words.get_split(format.opcode)) {
        if entry.exists_with(features) {
            for form in entry.forms().filter(|form| form.exists_with(features)) {
                if form.required().mismatch(head) & present == 0 {
                    return Ok(Operation { format, entry, form });
                }
                if !entry.properties().has(Quirks::LONE_WORD) {
                    failure = Failure::NoForm(format);
                }
            }
        }
    }
    Err(failure)
}

/// Bits past the end of the input are unknown, not zero, so they match anything.
#[inline]
pub(crate) fn present_bits(available: u8) -> u128 {
    if available >= 16 { u128::MAX } else { (1 << (8 * available)) - 1 }
}
