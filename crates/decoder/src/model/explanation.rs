//! What the decoder says about an instruction, as plain data.

use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use crate::Cpu;

/// An instruction's text, with the fields that produced each part of it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// What LLVM prints. Empty when the word does not decode.
    pub text: String,
    /// The pieces of `text`, in order and without gaps.
    pub tokens: Vec<Token>,
    /// AMD's name for the format, where the top bits match one.
    pub format: Option<&'static str>,
    /// Every bit of the instruction exactly once, lowest field first. Empty without a format.
    pub fields: Vec<Field>,
    /// For a word that does not decode, the fields that its format has in the dwords after it.
    pub following_fields: Vec<Field>,
    /// What the instruction does, in a model-written line. Empty where the opcode is unknown.
    pub summary: String,
    /// What a valid instruction reads and writes.
    pub effects: Option<Effects>,
    /// Sentences on why it decoded this way: the bits that chose the format and the operation,
    /// the attributes that the form needs, and the CPUs that have it.
    pub reasons: Vec<String>,
    /// The CPUs that have an instruction of this name and meaning, perhaps in another encoding.
    pub cpus: Vec<Cpu>,
    /// Sentences on whatever the text hides or the reader should doubt. For a word that does not
    /// decode, they say what would make it decode, and what it would then be.
    pub notes: Vec<String>,
    /// For a word that does not decode, the CPUs on which the same bytes do, with their default attributes.
    pub valid_on: Vec<Cpu>,
}

/// What an instruction reads and writes, by name. [`Facts`](crate::facts::Facts) has the same as types.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Effects {
    /// In bytes, with any literal.
    pub size: u8,
    /// Whether it may read memory.
    pub load: bool,
    /// Whether it may write memory.
    pub store: bool,
    /// Whether it may go on at another instruction than the next.
    pub branch: bool,
    /// The registers that it reads: those in the text, and then the implicit ones.
    pub reads: Vec<String>,
    /// The registers that it writes, in the same order.
    pub writes: Vec<String>,
}

/// A named group of bits.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Field {
    /// AMD's name. It is not unique: an instruction can have several `RESERVED` fields.
    pub name: &'static str,
    /// `(high, low)` ranges, most significant part first. Bit 32 is the lowest of the second dword.
    pub bits: Vec<(u8, u8)>,
    /// What the bits hold.
    pub value: u32,
    /// What that value means here.
    pub meaning: String,
    /// What the field is for, whatever its value. Empty for a sub-field.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "str::is_empty"))]
    pub purpose: &'static str,
    /// Half-open byte ranges of the text that this field produced.
    pub spans: Vec<(usize, usize)>,
    /// The sub-fields of a packed field, lowest first. They need not cover it.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
    pub parts: Vec<Field>,
    /// Whether this field is why the word does not decode.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "core::ops::Not::not"))]
    pub at_fault: bool,
    /// The part that the field plays in this instruction.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub role: FieldRole,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) number_type: NumberType,
}

/// How the instruction reads a field's bits as a number. Those that hold floats hold integers too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum NumberType {
    #[default]
    Unsigned,
    Signed,
    F16,
    Bf16,
    F32,
    HighHalfOfF64,
}

/// The part that a field plays, for choosing its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FieldRole {
    /// The fixed bits that choose the format.
    Encoding,
    /// The operation.
    Opcode,
    /// A register that is written.
    Destination,
    /// A register or inline constant that is read.
    Source,
    /// A number held in the instruction: a literal, an offset or a packed immediate.
    Immediate,
    /// A flag or control that changes how the operation works.
    Modifier,
    /// Bits that this instruction does not use.
    Unused,
}

/// A piece of an instruction's text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Token {
    /// What sort of piece it is.
    pub kind: TokenKind,
    /// Its byte range in the text.
    pub span: Range<usize>,
}

/// The sorts of token, for syntax colouring.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TokenKind {
    /// `v_add_f32_e32`
    Mnemonic,
    /// `v1`, `v[2:3]`, `a0`
    VectorRegister,
    /// `s1`, `vcc_lo`, `ttmp[4:7]`
    ScalarRegister,
    /// `0.5`, `-1`, `0x40490fdb`
    Number,
    /// `clamp`, `offset:16`, `hwreg(HW_REG_MODE)`, `off`
    Modifier,
    /// Spaces, commas, brackets and signs.
    Punctuation,
    /// `/*Invalid register, …*/`
    Comment,
}

impl TokenKind {
    pub(crate) fn is_register(self) -> bool {
        matches!(self, TokenKind::VectorRegister | TokenKind::ScalarRegister)
    }
}

/// Why some bytes are not an instruction.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Problem {
    /// The class of fault.
    pub kind: ProblemKind,
    /// A sentence that names the cause.
    pub message: String,
}

/// The classes of fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum ProblemKind {
    /// The input ends inside the instruction.
    Truncated,
    /// The top bits match no format of this target.
    UnknownFormat,
    /// The format has no such opcode on this target.
    UnknownOpcode,
    /// Bits that must have a fixed value have another.
    ReservedBits,
    /// An operand field holds a value that means nothing there.
    BadOperand,
    /// The text could not be read.
    Syntax,
}
