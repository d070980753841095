//! The commonest operand: a register or a constant, with its sign and absolute-value bits.

mod assemble;
mod describe;
mod gather;
mod object;
mod options;
pub(crate) mod plain;
mod print;
mod weigh;

pub(super) use options::vocabulary;

use super::constant::{self, Constant, LITERAL, LITERAL64, Spelling, Type};
use super::register::{Bank, FIRST_VGPR, Register};
use super::register_class::{Class, Numbering, aligns_vectors};
use super::{Fault, Kind, Reason};
use crate::FieldRole;
use crate::isa::Code;
use crate::isa::{Bits, SplitBits};
use crate::model::Port;
use crate::sink::Costs;
use crate::sink::Encoder;
use crate::sink::FactSheet;
use crate::sink::Notebook;
use crate::sink::Objections;
use crate::sink::{Printer, Sink};
use crate::syntax::Mistake;
use crate::target::Generation;
use plain::Plain;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Value {
    field: Bits,
    reach: Reach,
    width: Width,
    class: Class,
    numbering: Numbering,
    port: Port,
    coverage: Coverage,
    halves: Halves,
    alignment: Alignment,
    /// `None` where a constant makes no sense. LLVM decodes one all the same.
    constants: Option<Type>,
    /// What this bit chooses depends on `reach` and `numbering`.
    selector: Bits,
    /// Where this is set, one more register receives a status.
    status: Bits,
    accumulator: Bits,
    pub neg: Bits,
    pub abs: Bits,
    pub sext: Bits,
    /// Where this is set, a 16-bit operand is the high half of its register or literal.
    high_if: Bits,
    /// Where this is clear, a 16-bit operand is read as f32.
    f32_unless: Bits,
    /// LLVM decodes a literal even where the hardware takes none.
    takes_literal: bool,
    /// Whether it picks a lane, which m0 can do without the constant bus.
    selects_lane: bool,
    /// Whether LLVM assembles values such as src_scc here, although no other constant.
    takes_status: bool,
    pub plain: Plain,
}

/// How the field maps to the nine-bit operand codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Reach {
    /// The field is the code, or its low bits.
    Any,
    /// As `Any`, but where there is no room for a 64-bit literal, LLVM reads the last two dwords as one.
    AnyOrOwnTail,
    Vgprs,
    /// The field leaves out this many low bits.
    Aligned(u8),
    /// VGPRs, or the other codes where the selector is set.
    Sdwa,
    /// The field leaves out the low bit, which is the opposite of the selector.
    OppositeParity,
    /// There is no field.
    Fixed(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Width {
    Dwords(u8),
    /// This many 16-bit values, which some targets give a register each.
    D16(u8),
    /// This many for 8-bit numbers, and fewer where the field names a 6-bit or 4-bit format.
    ByFormat(u8, SplitBits),
    /// This many in wave32. Twice the lanes need half the registers.
    Wave32Dwords(u8),
    /// One bit per lane.
    LaneMask,
}

/// How much of its registers a write replaces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Coverage {
    Whole,
    /// Some of the old bits survive.
    Merged,
    /// Some lanes may keep them, unless one of these bits is set.
    ConditionalUnless(Bits),
    /// All of them, or under some condition none.
    Conditional,
    /// The first so many dwords, and nothing of the others.
    First(u8),
    /// The registers are named, but not even read.
    Nothing,
}

/// How the two halves of a packed source differ from the rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Halves {
    Usual,
    /// An inline constant fills both.
    RepeatConstant,
    /// The first register of a scalar pair fills both.
    RepeatScalar,
    /// The neg bit negates the low one, and the abs bit the high one.
    NegatedApart,
}

/// Where a tuple may start without LLVM objecting, on the targets that align them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Alignment {
    Even,
    EvenInVgprs,
    Anywhere,
    /// Even a single register must be even, although only the assembler says so.
    EvenAlone,
}

/// What a valid code stands for. A constant's value is left for those who need it.
#[derive(Clone, Copy)]
enum Located {
    Register(Register),
    Inline(u32),
    OwnTail,
    /// With its size.
    Literal(u8),
}

#[derive(Clone, Copy)]
enum Resolved {
    Register(Register),
    Constant(Constant),
}

impl Value {
    pub fn field(&self) -> Bits {
        self.field
    }

    /// Whether [`check`](Kind::check) would surely give `Ok(0)`.
    #[inline]
    pub fn is_plainly_valid(&self, code: &Code) -> bool {
        self.plain.is_valid(code)
    }

    /// What [`check`](Kind::check) would give, for some common values that are not plainly valid.
    #[inline]
    pub fn plain_literal_size(&self, code: &Code) -> Option<u8> {
        self.plain.literal_size(code)
    }

    /// Whether a field says what format its numbers have.
    pub fn has_formats(&self) -> bool {
        matches!(self.width, Width::ByFormat(..))
    }

    #[inline]
    fn operand_code(&self, code: &Code) -> u32 {
        let field = code.get(self.field);
        match self.reach {
            Reach::Any | Reach::AnyOrOwnTail => field,
            Reach::Vgprs => FIRST_VGPR + field,
            Reach::Aligned(shift) => field << shift,
            Reach::Sdwa => field + if code.is_set(self.selector) { 0 } else { FIRST_VGPR },
            Reach::OppositeParity => FIRST_VGPR + (field << 1 | code.get(self.selector) ^ 1),
            Reach::Fixed(fixed) => fixed.into(),
        }
    }

    #[inline]
    fn dwords(&self, code: &Code) -> u8 {
        let data = match self.width {
            Width::Dwords(dwords) => dwords,
            Width::D16(values) if code.target.packs_d16() => values.div_ceil(2),
            Width::D16(values) => values,
            Width::Wave32Dwords(dwords) => dwords.div_ceil(code.target.lane_mask_dwords()),
            Width::ByFormat(dwords, format) => match code.words.get_split(format) {
                2 | 3 => dwords * 6 / 8,
                4 => dwords / 2,
                _ => dwords,
            },
            Width::LaneMask => code.target.lane_mask_dwords(),
        };
        data + code.get(self.status) as u8
    }

    #[inline]
    fn is_aligned(&self, code: &Code) -> bool {
        aligns_vectors(code.generation())
            && (self.alignment == Alignment::Even
                || self.alignment == Alignment::EvenInVgprs && !code.is_set(self.accumulator))
    }

    /// The class, with any choice between register files made.
    #[inline]
    fn class_in(&self, code: &Code) -> Class {
        self.class.resolve(code.is_set(self.accumulator), code.generation())
    }

    #[inline]
    fn constant_type(&self) -> Type {
        self.constants.unwrap_or(Type::I32)
    }

    /// The size of the literal that the field calls for.
    fn literal_size(&self, code: &Code) -> u8 {
        self.literal_size_of(self.operand_code(code), code)
    }

    #[inline]
    fn literal_size_of(&self, operand_code: u32, code: &Code) -> u8 {
        match operand_code {
            LITERAL => 4,
            LITERAL64
                if code.generation().has_literal64()
                    && (self.reach != Reach::AnyOrOwnTail
                        || code.fixed_size + 8 <= code.target.longest_instruction()) =>
            {
                8
            }
            _ => 0,
        }
    }

    #[inline(always)]
    fn locate(&self, code: &Code) -> Result<Located, Reason> {
        let (operand_code, generation) = (self.operand_code(code), code.generation());
        if let Some(index) = operand_code.checked_sub(FIRST_VGPR) {
            return self.vector_register(index, code).map(Located::Register);
        }
        let constant = match self.literal_size_of(operand_code, code) {
            0 if constant::is_inline(operand_code, generation) => Located::Inline(operand_code),
            0 if operand_code == LITERAL64 && self.reach == Reach::AnyOrOwnTail => Located::OwnTail,
            0 => {
                return Register::scalar(operand_code, self.dwords(code), generation)
                    .map(Located::Register);
            }
            size if self.reach == Reach::Sdwa
                || code.fixed_size + size > code.target.longest_instruction() =>
            {
                return Err(Reason::NoRoomForLiteral);
            }
            size => Located::Literal(size),
        };
        // Before gfx8 there is no disassembler whose leniency we must match.
        if self.constants.is_none() && generation < Generation::Gfx8 {
            return Err(Reason::MisplacedConstant);
        }
        Ok(constant)
    }

    #[inline]
    fn resolve(&self, code: &Code) -> Result<Resolved, Reason> {
        let generation = code.generation();
        Ok(Resolved::Constant(match self.locate(code)? {
            Located::Register(register) => return Ok(Resolved::Register(register)),
            Located::Inline(operand_code) => self.constant_type().inline(operand_code, generation),
            Located::OwnTail => Type::literal64((code.words.head() >> 32) as u64),
            Located::Literal(8) => Type::literal64(code.literal()),
            Located::Literal(_) if self.constants.is_none() => {
                Constant { value: code.literal(), spelling: Spelling::Plain }
            }
            Located::Literal(_) => self.constant_type().literal(code.literal(), generation),
        }))
    }

    #[inline]
    fn vector_register(&self, index: u32, code: &Code) -> Result<Register, Reason> {
        let half = |index: u32, is_high: bool| Register {
            bank: if is_high { Bank::HighHalf } else { Bank::LowHalf },
            ..Register::vector(index, 1)
        };
        match self.numbering {
            Numbering::Half => Ok(half(index, code.is_set(self.selector))),
            Numbering::HalfInTopBit => Ok(half(index % 128, index >= 128)),
            _ if self.class == Class::Accumulator || code.is_set(self.accumulator) => {
                Register::accumulator(index, self.dwords(code))
            }
            Numbering::Below128 if index >= 128 && self.port != Port::Read => {
                Err(Reason::PastLastRegister)
            }
            _ => Ok(Register::vector(index, self.dwords(code))),
        }
    }

    fn role(&self) -> FieldRole {
        if self.port == Port::Read { FieldRole::Source } else { FieldRole::Destination }
    }
}

impl Kind for Value {
    #[inline]
    fn gather(&self, code: &Code, sheet: &mut FactSheet<'_>) {
        self.gather_operand(code, sheet);
    }

    fn assemble(&self, encoder: &mut Encoder<'_>) -> Result<(), Mistake> {
        self.assemble_operand(encoder)
    }

    #[inline]
    fn check(&self, code: &Code) -> Result<u8, Fault> {
        match self.locate(code) {
            Ok(Located::Literal(size)) => Ok(size),
            Ok(_) => Ok(0),
            Err(reason) => Err(Fault { bits: self.field, reason }),
        }
    }

    #[inline(always)]
    fn print(&self, code: &Code, out: &mut Printer<impl Sink>) {
        self.print_operand(code, out);
    }

    fn canonicalize(&self, code: &Code, canonical: &mut Code) {
        let generation = code.generation();
        if self.class == Class::EitherFile && self.operand_code(code) < FIRST_VGPR {
            canonical.words.set(self.accumulator, 0);
        }
        match self.resolve(code) {
            Ok(Resolved::Register(register)) => {
                let shift = if let Reach::Aligned(shift) = self.reach { shift } else { 0 };
                if let Some(aligned) = register.aligned_code(generation) {
                    canonical.words.set(self.field, aligned >> shift);
                }
            }
            // LLVM writes the value of a misplaced constant where its code was.
            Ok(Resolved::Constant(constant)) if self.constants.is_none() => {
                canonical.words.set(self.field, constant.value as u32)
            }
            Ok(Resolved::Constant(constant)) => {
                let (operand_code, literal) =
                    self.constant_type().encode(constant, code.fixed_size != 8, generation);
                canonical.words.set(self.field, operand_code);
                if let Some((value, size)) = literal.filter(|_| code.may_have_literal()) {
                    canonical.offer_literal(value, size);
                }
            }
            Err(_) => {}
        }
    }

    fn object(&self, code: &Code, objections: &mut Objections<'_>) {
        if let Ok(resolved) = self.resolve(code) {
            self.object_to(resolved, code, objections);
        }
    }

    fn describe(&self, code: &Code, notebook: &mut Notebook) {
        if let Ok(resolved) = self.resolve(code) {
            self.describe_resolved(resolved, code, notebook);
        }
    }

    #[inline]
    fn weigh(&self, code: &Code, costs: &mut Costs) {
        if let Ok(resolved) = self.resolve(code) {
            self.weigh_resolved(resolved, code, costs);
        }
    }
}
