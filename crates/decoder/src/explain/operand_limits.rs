//! The limits that span several operands. LLVM's disassembler ignores them, and its assembler does not.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use arrayvec::ArrayVec;
use core::ops::Range;

use super::wording::list;
use crate::decode::Operations;
use crate::isa::{Bits, Code, Properties, Quirks, State};
use crate::model::{
    Facts, MOST_OPERANDS, Operand, OperandValue, Port, RegisterFile, Registers, SpecialRegister,
    Status,
};
use crate::operand::OperandSlot;
use crate::target::Features;
use crate::target::Generation::{Gfx9, Gfx10, Gfx11, Gfx12};
use crate::{Context, Instruction};

/// The field to change, and why.
type Objection = (Bits, String);

/// An instruction as the rules see it.
struct Subject<'a> {
    code: &'a Code,
    operations: &'a Operations,
    properties: Properties,
    instruction: &'a Instruction,
    facts: &'a Facts,
}

/// An operand of the text.
#[derive(Clone, Copy)]
struct Use<'a> {
    instruction: &'a Instruction,
    operand: &'a Operand,
}

impl Use<'_> {
    fn field(&self) -> &'static str {
        self.instruction.field_of(self.operand).unwrap_or_default()
    }

    /// The VGPRs or AGPRs that the text names.
    fn vectors(&self) -> Option<Range<u16>> {
        let named = self.operand.named_registers()?;
        let is_vector = matches!(named.file, RegisterFile::Vector | RegisterFile::Accumulator);
        is_vector.then(|| named.first..named.end())
    }

    fn is_in(&self, file: RegisterFile) -> bool {
        self.operand.named_registers().is_some_and(|named| named.file == file)
    }

    fn is_lds_direct(&self) -> bool {
        matches!(self.operand.value, OperandValue::Status(Status::LdsDirect, _))
    }

    fn is_literal(&self) -> bool {
        matches!(self.operand.value, OperandValue::Literal(_))
    }

    /// What it would put on the constant bus.
    fn scalar(&self) -> Option<Scalar> {
        match self.operand.value {
            OperandValue::Literal(_) => Some(Scalar::Literal),
            OperandValue::Status(status, _) if !self.is_lds_direct() => {
                Some(Scalar::Status(status))
            }
            _ if self.vectors().is_some() => None,
            _ => self.operand.named_registers().map(Scalar::Registers),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Scalar {
    Registers(Registers),
    Status(Status),
    Literal,
    /// In a dual instruction LLVM does not see that a vcc_lo in the text is the same value.
    ImplicitInDual,
}

impl Scalar {
    /// Whether `other` needs no more of the bus than this takes.
    fn covers(self, other: Scalar) -> bool {
        let vcc = |dwords| Scalar::Registers(Registers::special(SpecialRegister::Vcc, dwords));
        self == other || (self, other) == (vcc(2), vcc(1))
    }

    fn name(&self) -> String {
        match self {
            Scalar::Registers(registers) => registers.to_string(),
            Scalar::Status(status) => status.name().into(),
            Scalar::Literal => "a literal".into(),
            Scalar::ImplicitInDual => "the implicit vcc".into(),
        }
    }
}

/// It allocates nothing unless one is broken.
pub(super) fn broken_by(instruction: &Instruction, context: Context) -> Vec<Objection> {
    let (Ok(operations), Some(facts)) = (&instruction.outcome, &instruction.facts(context)) else {
        return Vec::new();
    };
    let (code, properties) = (&instruction.code, operations.properties());
    let subject = Subject { instruction, code, operations, properties, facts };
    let verdicts = [
        subject.scalar_sources(),
        subject.literal(),
        subject.lds_direct(),
        subject.dpp_sources(),
        subject.dual_banks(),
        subject.accumulators(),
        subject.matrix_overlap(),
    ];
    verdicts.into_iter().flatten().collect()
}

impl Subject<'_> {
    fn is_vector_alu(&self) -> bool {
        self.properties.is_vector_alu()
    }

    fn has_field(&self, name: &str) -> bool {
        self.instruction.field_value(name).is_some()
    }

    fn is_dpp(&self) -> bool {
        self.has_field("DPP_CTRL") || self.has_field("LANE_SEL0")
    }

    fn uses(&self) -> impl Iterator<Item = Use<'_>> {
        let named = self.facts.operands().iter().filter(|operand| !operand.is_implicit);
        named.map(|operand| Use { instruction: self.instruction, operand })
    }

    fn sources(&self) -> impl Iterator<Item = Use<'_>> {
        self.uses().filter(|each| each.operand.port != Port::Written)
    }

    /// Blames the last source of this sort that has a field.
    fn blame(&self, is_at_fault: impl Fn(&Use) -> bool, reason: impl Into<String>) -> Objection {
        let last =
            self.sources().filter(|each| each.operand.field.exists() && is_at_fault(each)).last();
        (last.map_or(Bits::NONE, |each| each.operand.field), reason.into())
    }

    /// The vector registers in a field, which is named without its `V` and without the `X` or `Y` of a dual half.
    fn registers(&self, half: u8, field: &str) -> Option<(Range<u16>, Port)> {
        let is_named =
            |name: &str| name.bytes().filter(|letter| !b"VXY".contains(letter)).eq(field.bytes());
        let mut named =
            self.uses().filter(|each| each.operand.operation == half && is_named(each.field()));
        named.find_map(|each| Some((each.vectors()?, each.operand.port)))
    }

    /// The VGPRs that half of a dual instruction reads through each of the three ports.
    fn ports(&self, half: u8) -> [Option<Range<u16>>; 3] {
        let named = |field: &str| self.registers(half, field).map(|(range, _)| range);
        let accumulator = self.registers(half, "DST").filter(|(_, port)| *port == Port::Updated);
        let operation = self.operations.iter().nth(half.into());
        if operation.is_some_and(|half| half.properties().has(Quirks::ADDEND_IN_SRC1)) {
            [named("SRC0"), None, named("SRC1")]
        } else {
            [named("SRC0"), named("SRC1"), named("SRC2").or(accumulator.map(|(range, _)| range))]
        }
    }

    /// Scalar registers and the literal reach the vector ALU by one narrow bus.
    fn scalar_sources(&self) -> Option<Objection> {
        if !self.is_vector_alu() {
            return None;
        }
        let generation = self.code.generation();
        let limit =
            if generation < Gfx10 || self.properties.has(Quirks::ONE_SCALAR) { 1 } else { 2 };
        let implicit = [
            (
                State::VCC,
                Registers::special(SpecialRegister::Vcc, self.code.target.lane_mask_dwords()),
            ),
            (State::M0, Registers::special(SpecialRegister::M0, 1)),
        ];
        let implicit =
            implicit.into_iter().filter(|&(state, _)| self.properties.reads.contains(state));
        let implicit = implicit.map(|(_, registers)| match self.operations.second {
            Some(_) => Scalar::ImplicitInDual,
            None => Scalar::Registers(registers),
        });
        let on_bus = self.sources().filter(|each| each.operand.port != Port::ReadOffBus);
        let mut values: ArrayVec<Scalar, MOST_OPERANDS> = ArrayVec::new();
        for value in on_bus.filter_map(|each| each.scalar()).chain(implicit) {
            if !values.iter().any(|known| known.covers(value)) {
                values.push(value);
            }
        }
        (values.len() > limit).then(|| {
            let reason = format!(
                "it reads {}, but the constant bus carries only {}",
                list(&values.iter().map(Scalar::name).collect::<Vec<_>>()),
                ["one scalar value", "two scalar values"][limit - 1]
            );
            self.blame(|each| each.scalar().is_some(), reason)
        })
    }

    fn literal(&self) -> Option<Objection> {
        let reason = match self.code.literal_size {
            4.. if !self.code.may_have_literal() => "this form takes no literal on this target",
            8 if self.code.fixed_size > 4 => "only a form of one dword takes a 64-bit literal",
            _ => return None,
        };
        self.is_vector_alu().then(|| self.blame(|each| each.is_literal(), reason))
    }

    fn lds_direct(&self) -> Option<Objection> {
        let mut readers = self.uses().filter(|each| each.is_lds_direct()).peekable();
        let bits = readers.peek()?.operand.field;
        let is_gone = self.code.generation() > Gfx9 && self.code.generation() != Gfx10;
        if is_gone && self.operations.second.is_none() {
            return Some((
                bits,
                format!("{} has no src_lds_direct", self.code.target.cpu().name()),
            ));
        }
        let is_allowed = self.is_vector_alu()
            && !self.properties.has(Quirks::REVERSED)
            && readers.all(|each| matches!(each.field(), "SRC0" | "SRCX0" | "SRCY0"));
        (!is_allowed).then(|| (bits, "only the first source of a vector ALU instruction can be src_lds_direct, and not with SDWA or reversed sources".into()))
    }

    fn dpp_sources(&self) -> Option<Objection> {
        // DPP has a dword of its own.
        if self.code.fixed_size == 4 || !self.is_dpp() {
            return None;
        }
        let is_wide = self.registers(0, "SRC0").is_some_and(|(range, _)| range.len() > 1);
        if is_wide && !self.code.target.features().contains(Features::DPP_64BIT) {
            return Some(self.blame(
                |each| each.field().ends_with("SRC0"),
                "this target has no DPP on 64-bit sources",
            ));
        }
        let takes_scalar = self.code.target.features().contains(Features::DPP_SCALAR_SOURCE)
            || self.code.generation() >= Gfx12;
        let second =
            self.sources().find(|each| each.field() == "SRC1").filter(|_| !takes_scalar)?;
        (!second.is_in(RegisterFile::Vector)).then(|| {
            (
                second.operand.field,
                "with DPP the second source must be a VGPR on this target".into(),
            )
        })
    }

    /// The halves of a dual instruction read their sources at once, and each bank of VGPRs has one port for each.
    fn dual_banks(&self) -> Option<Objection> {
        self.operations.second?;
        let (generation, is_wide) = (self.code.generation(), self.code.fixed_size > 8);
        let ((x, _), (y, _)) = self.registers(0, "DST").zip(self.registers(1, "DST"))?;
        if overlap(&x, &y) {
            let second = self
                .uses()
                .find(|each| each.operand.operation == 1 && each.operand.port != Port::Read)?;
            return Some((second.operand.field, "both operations write the same register".into()));
        }
        // From gfx11.7 the second of two moves reads through the third port.
        let both_move = [0, 1].into_iter().all(|half| self.registers(half, "SRC1").is_none());
        let has_third_port =
            generation > Gfx11 || self.code.target.features().contains(Features::GFX11_7);
        if self.properties.has(Quirks::ANY_BANKS) || both_move && has_third_port {
            return None;
        }
        let ports =
            self.ports(0).into_iter().zip(self.ports(1)).zip([4, 4, if is_wide { 4 } else { 2 }]);
        ports.into_iter().find_map(|((x, y), banks)| {
            let (xs, ys) = x.zip(y).filter(|(x, y)| x != y || generation <= Gfx11)?;
            let (x, y) = xs.clone().find_map(|x| Some((x, ys.clone().find(|y| x % banks == y % banks)?)))?;
            let reason = format!("the two operations read v{x} and v{y} through one port, which needs numbers that differ modulo {banks}");
            let is_second = |each: &Use| each.operand.operation == 1 && each.vectors().as_ref() == Some(&ys);
            Some(self.blame(is_second, reason))
        })
    }

    /// The limits of the first CPU with AGPRs.
    fn accumulators(&self) -> Option<Objection> {
        let has_agprs = self.uses().any(|each| each.is_in(RegisterFile::Accumulator));
        let mut uses = self.uses().filter(|_| has_agprs && self.code.generation() == Gfx9);
        uses.find_map(|each| {
            let reason = match each.operand.value {
                _ if each.is_in(RegisterFile::Accumulator) && !self.is_vector_alu() => {
                    "memory instructions reach AGPRs only from gfx90a"
                }
                OperandValue::InlineConstant(_) if each.field() == "SRC2" => {
                    "the addend can be a constant only from gfx90a"
                }
                _ if each.scalar().is_some() && !each.is_literal() && self.is_vector_alu() => {
                    "an SGPR can be moved to an AGPR only from gfx90a"
                }
                _ => return None,
            };
            Some((each.operand.field, reason.into()))
        })
    }

    fn matrix_overlap(&self) -> Option<Objection> {
        self.facts.matrix?;
        let ((result, _), (addend, _)) = self
            .registers(0, "DST")
            .zip(self.registers(0, "SRC2"))
            .filter(|_| self.has_field("CBSZ") && self.code.fixed_size == 8)?;
        // LLVM does not check those whose sources come in several formats.
        let has_formats = |operand: &OperandSlot| matches!(operand, OperandSlot::Value(value) if value.has_formats());
        let is_checked =
            addend.len() > 4 && !self.operations.first.form.operands().any(has_formats);
        let reason = "the addend must be the same registers as the result, or clear of them";
        (is_checked && result != addend && overlap(&result, &addend))
            .then(|| self.blame(|each| each.field() == "SRC2", reason))
    }
}

fn overlap(a: &Range<u16>, b: &Range<u16>) -> bool {
    a.start < b.end && b.start < a.end
}
