//! Inline constants and literals, which mean and print different things for different operand types.

use crate::TokenKind;
use crate::sink::{Printer, Sink};
use crate::target::Generation::{self, Gfx8, Gfx11};

pub(crate) const LITERAL: u32 = 255;
/// From gfx1250; before it this code is LDS_DIRECT.
pub(super) const LITERAL64: u32 = 254;
pub(crate) const ZERO: u32 = 128;
pub(super) const SIXTY_FOUR: u32 = 192;
pub(crate) const MINUS_SIXTEEN: u32 = 208;
pub(crate) const FIRST_FLOAT: u32 = 240;
/// 1/(2π), from gfx8.
const LAST_FLOAT: u32 = 248;

pub(super) const FLOAT_NAMES: [&str; 9] =
    ["0.5", "-0.5", "1.0", "-1.0", "2.0", "-2.0", "4.0", "-4.0", "0.15915494"];
const F16_FLOATS: [u64; 9] =
    [0x3800, 0xb800, 0x3c00, 0xbc00, 0x4000, 0xc000, 0x4400, 0xc400, 0x3118];
const BF16_FLOATS: [u64; 9] =
    [0x3f00, 0xbf00, 0x3f80, 0xbf80, 0x4000, 0xc000, 0x4080, 0xc080, 0x3e22];
const F32_FLOATS: [u64; 9] = [
    0x3f00_0000,
    0xbf00_0000,
    0x3f80_0000,
    0xbf80_0000,
    0x4000_0000,
    0xc000_0000,
    0x4080_0000,
    0xc080_0000,
    0x3e22_f983,
];
const F64_FLOATS: [u64; 9] = [
    0x3fe0 << 48,
    0xbfe0 << 48,
    0x3ff0 << 48,
    0xbff0 << 48,
    0x4000 << 48,
    0xc000 << 48,
    0x4010 << 48,
    0xc010 << 48,
    0x3fc4_5f30_6dc9_c882,
];

/// How an operand reads its bits. The integer types stand for signed, unsigned and untyped alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Type {
    I16,
    F16,
    Bf16,
    I32,
    F32,
    I64,
    F64,
    V2I16,
    V2F16,
    V2Bf16,
    V2I32,
    V2F32,
    /// An integer whose constants LLVM prints as f16.
    I16AsF16,
    /// An f16 whose constants LLVM prints as i16.
    F16AsI16,
    /// An f16 whose constants LLVM prints as i32.
    F16AsI32,
    /// Packed f16 whose inline constants fill both halves from gfx11.
    V2F16Splat,
    /// Packed f16 that LLVM never encodes as an inline constant.
    V2F16NoFloats,
}

pub(super) mod vocabulary {
    use super::Type;

    pub const I16: Type = Type::I16;
    pub const F16: Type = Type::F16;
    pub const BF16: Type = Type::Bf16;
    pub const I32: Type = Type::I32;
    pub const F32: Type = Type::F32;
    pub const I64: Type = Type::I64;
    pub const F64: Type = Type::F64;
    pub const V2I16: Type = Type::V2I16;
    pub const V2F16: Type = Type::V2F16;
    pub const V2BF16: Type = Type::V2Bf16;
    pub const V2I32: Type = Type::V2I32;
    pub const V2F32: Type = Type::V2F32;
    pub const V2F16_NO_FLOATS: Type = Type::V2F16NoFloats;
    pub const I16_AS_F16: Type = Type::I16AsF16;
    pub const F16_AS_I16: Type = Type::F16AsI16;
    pub const F16_AS_I32: Type = Type::F16AsI32;
    pub const V2F16_SPLAT: Type = Type::V2F16Splat;
}

/// A constant, with the value that LLVM gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Constant {
    pub value: u64,
    pub spelling: Spelling,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spelling {
    Plain,
    /// `lit(…)`: a literal whose value has an inline code.
    Lit,
    /// `lit64(…)`: a 64-bit literal whose value would fit in 32, or has an inline code.
    Lit64,
}

#[inline]
pub(super) fn is_inline(code: u32, generation: Generation) -> bool {
    matches!(code, ZERO..=MINUS_SIXTEEN | FIRST_FLOAT..LAST_FLOAT)
        || code == LAST_FLOAT && generation >= Gfx8
}

impl Type {
    pub const fn dwords(self) -> u8 {
        if matches!(self, Type::I64 | Type::F64 | Type::V2I32 | Type::V2F32) { 2 } else { 1 }
    }

    /// Whether an inline constant fills both halves.
    pub(super) fn splats(self, generation: Generation) -> bool {
        self == Type::V2F16Splat && generation >= Gfx11
    }

    /// The value of a code for which [`is_inline`] holds.
    #[inline]
    pub(super) fn inline(self, code: u32, generation: Generation) -> Constant {
        let value = match code {
            ZERO..=SIXTY_FOUR => u64::from(code - ZERO),
            ..=MINUS_SIXTEEN => u64::from(code - SIXTY_FOUR).wrapping_neg(),
            _ => self.float((code - FIRST_FLOAT) as usize, generation),
        };
        Constant { value, spelling: Spelling::Plain }
    }

    #[inline]
    pub(super) fn literal(self, literal: u64, generation: Generation) -> Constant {
        match self {
            Type::F64 if self.inline_code(literal << 32, generation).is_some() => {
                Constant { value: literal, spelling: Spelling::Lit }
            }
            Type::F64 => Constant { value: literal << 32, spelling: Spelling::Plain },
            // Here an inline integer fills both halves too, although LLVM prints it as one.
            _ if self.splats(generation) => {
                let is_inline = literal >> 16 == literal & 0xffff
                    && Type::F16.inline_code(literal, generation).is_some()
                    || self.inline_code(literal, generation).is_some();
                Constant {
                    value: literal,
                    spelling: if is_inline { Spelling::Lit } else { Spelling::Plain },
                }
            }
            _ if self != Type::V2F16NoFloats && self.inline_code(literal, generation).is_some() => {
                Constant { value: literal, spelling: Spelling::Lit }
            }
            _ => Constant { value: literal, spelling: Spelling::Plain },
        }
    }

    pub(super) fn literal64(literal: u64) -> Constant {
        let has_shorter_form = literal >> 32 == 0 || Type::F64.inline_code(literal, Gfx8).is_some();
        Constant {
            value: literal,
            spelling: if has_shorter_form { Spelling::Lit64 } else { Spelling::Plain },
        }
    }

    fn float(self, index: usize, generation: Generation) -> u64 {
        let (floats, factor) = self.floats(generation);
        floats[index] * factor
    }

    /// The bits of the inline floats, and a factor that copies them to each half that they fill.
    #[inline]
    fn floats(self, generation: Generation) -> (&'static [u64; 9], u64) {
        match self {
            _ if self.splats(generation) => (&F16_FLOATS, 0x1_0001),
            Type::F16 | Type::V2F16 | Type::I16AsF16 | Type::V2F16Splat => (&F16_FLOATS, 1),
            Type::Bf16 | Type::V2Bf16 => (&BF16_FLOATS, 1),
            Type::I64 | Type::F64 => (&F64_FLOATS, 1),
            _ => (&F32_FLOATS, 1),
        }
    }

    /// The part of a value that the type looks at, as a signed number and as bits.
    #[inline]
    fn narrow(self, value: u64) -> (i64, u64) {
        match self {
            Type::I64 | Type::F64 => (value as i64, value),
            Type::F16 | Type::Bf16 | Type::I16AsF16 => ((value as i16).into(), value & 0xffff),
            _ => ((value as i32).into(), value & 0xffff_ffff),
        }
    }

    #[inline]
    pub(super) fn inline_code(self, value: u64, generation: Generation) -> Option<u32> {
        match self.narrow(value) {
            (integer @ 0..=64, _) => Some(ZERO + integer as u32),
            (integer @ -16..0, _) => Some(SIXTY_FOUR + integer.unsigned_abs() as u32),
            _ if self == Type::V2F16NoFloats => None,
            (_, bits) => {
                let (floats, factor) = self.floats(generation);
                // All but 1/(2π) are round numbers, which spares most literals the search.
                let candidates = if bits & 0x7f == 0 { 0..8 } else { 8..9 };
                let index = candidates.into_iter().find(|&index| floats[index] * factor == bits)?;
                Some(FIRST_FLOAT + index as u32).filter(|&code| is_inline(code, generation))
            }
        }
    }

    /// The operand code that LLVM encodes a constant with, and its literal with that literal's size.
    pub(super) fn encode(
        self,
        constant: Constant,
        allows_literal64: bool,
        generation: Generation,
    ) -> (u32, Option<(u64, u8)>) {
        let Constant { value, spelling } = constant;
        let needs_literal64 = match self {
            Type::F64 => value as u32 != 0,
            Type::I64 => value >> 31 != 0,
            _ => false,
        };
        match (spelling, self.inline_code(value, generation)) {
            (Spelling::Plain, Some(code)) if self != Type::V2F16NoFloats => (code, None),
            (Spelling::Lit64, _) if self.dwords() == 2 => (LITERAL64, Some((value, 8))),
            (Spelling::Plain, _)
                if needs_literal64 && allows_literal64 && generation.has_literal64() =>
            {
                (LITERAL64, Some((value, 8)))
            }
            (Spelling::Plain, _) if self == Type::F64 => (LITERAL, Some((value >> 32, 4))),
            _ if matches!(self, Type::F16 | Type::Bf16 | Type::I16AsF16) => {
                (LITERAL, Some((value & 0xffff, 4)))
            }
            _ => (LITERAL, Some((value, 4))),
        }
    }

    #[inline]
    pub(super) fn print(
        self,
        constant: Constant,
        generation: Generation,
        out: &mut Printer<impl Sink>,
    ) {
        const KIND: TokenKind = TokenKind::Number;
        let Constant { value, spelling } = constant;
        if spelling != Spelling::Plain {
            out.token(KIND, if spelling == Spelling::Lit { b"lit(" } else { b"lit64(" });
            out.hex(KIND, value);
            return out.token(KIND, b")");
        }
        match (self.inline_code(value, generation), self) {
            (Some(..=MINUS_SIXTEEN), _) => out.signed(KIND, self.narrow(value).0 as i32),
            (Some(LAST_FLOAT), Type::I64 | Type::F64) => out.token(KIND, b"0.15915494309189532"),
            (Some(code), _) => {
                out.token(KIND, FLOAT_NAMES[(code - FIRST_FLOAT) as usize].as_bytes())
            }
            (None, Type::F64) if value as u32 == 0 => out.hex(KIND, value >> 32),
            (None, Type::I64 | Type::F64) => out.hex(KIND, value),
            (None, Type::I16 | Type::F16AsI16 | Type::F16 | Type::I16AsF16) => {
                out.hex(KIND, value & 0xffff)
            }
            (None, _) => out.hex(KIND, value & 0xffff_ffff),
        }
    }
}
