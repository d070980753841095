//! Constants as people write them, and the bits that they are for an operand of each type.

use alloc::format;
use core::ops::Range;

use super::constant::{FIRST_FLOAT, FLOAT_NAMES, Spelling, Type};
use crate::sink::Encoder;
use crate::syntax::{Cursor, Mistake, Number};

/// A number, perhaps within `lit(…)` or `lit64(…)`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Written<'a> {
    pub number: Number<'a>,
    pub spelling: Spelling,
}

impl<'a> Written<'a> {
    /// Within `|…|` a bar ends the number.
    pub fn parse(cursor: &mut Cursor<'a>, is_in_bars: bool) -> Result<Written<'a>, Mistake> {
        let wrappers = [("lit", Spelling::Lit), ("lit64", Spelling::Lit64)];
        let Some((_, spelling)) = wrappers.into_iter().find(|(name, _)| cursor.take_call(name))
        else {
            let number = if is_in_bars { cursor.term()? } else { cursor.expression()? };
            return Ok(Written { number, spelling: Spelling::Plain });
        };
        let number = cursor.expression()?;
        cursor.expect(")").map(|()| Written { number, spelling })
    }
}

impl Type {
    /// The bits of a float in the format that this type reads. `None` if it is too large or too small.
    fn float_bits(self, value: f64) -> Option<u64> {
        use Type::*;
        match self {
            I64 | F64 => Some(value.to_bits()),
            I16 | F16AsI16 | F16AsI32 | I32 | F32 | V2I16 | V2I32 | V2F32 => {
                narrow_float(value, 8, 23)
            }
            Bf16 | V2Bf16 => narrow_float(value, 8, 7),
            _ => narrow_float(value, 5, 10),
        }
    }

    /// The inline code of a float that rounds to one of the inline constants.
    pub(super) fn inline_float(self, value: f64) -> Option<u32> {
        let is_it = |name: &&str| match (name.len(), self) {
            (5.., Type::I64 | Type::F64) => value == 0.159_154_943_091_895_32,
            _ => name.parse().is_ok_and(|own| self.float_bits(own) == self.float_bits(value)),
        };
        let index = FLOAT_NAMES.iter().position(is_it).filter(|_| self != Type::V2F16NoFloats)?;
        Some(FIRST_FLOAT + index as u32)
    }

    /// How many bits an integer in the text may have, unless the operand is of two dwords.
    pub(super) fn written_bits(self) -> u32 {
        if self.is_half() && self != Type::F16AsI32 { 16 } else { 32 }
    }

    /// The value that LLVM gives a constant. An f64 that is written as 32 bits is the high half.
    pub(super) fn value_of(
        self,
        written: Written<'_>,
        span: Range<usize>,
        encoder: &mut Encoder<'_>,
    ) -> Result<u64, Mistake> {
        let generation = encoder.code.generation();
        let bits = self.written_bits();
        let fits = |value: i64| (-(1 << (bits - 1))..1 << bits).contains(&value);
        let message = match written.number {
            Number::Unknown(name) => {
                encoder.leave_undefined(name, span);
                return Ok(0);
            }
            Number::Place(place) if place.is_near && !place.is_absolute => {
                let literal = encoder.address.wrapping_add(encoder.code.fixed_size.into());
                let number = Number::Late(place.offset.wrapping_sub(literal as i64));
                return self.value_of(Written { number, ..written }, span, encoder);
            }
            Number::Place(_) | Number::Linked => {
                encoder.leave_to_linker(span);
                return Ok(0);
            }
            Number::Late(value) if self.dwords() == 2 => {
                // Only these mean the same in 32 bits, however those are extended.
                let is_plain = self == Type::I64 && (0..=i32::MAX.into()).contains(&value);
                if is_plain || generation.has_literal64() && encoder.code.fixed_size == 4 {
                    return Ok(value as u64);
                }
                "a 64-bit operand cannot wait for this value; use a constant that is set before it"
                    .into()
            }
            Number::Late(value) if fits(value) => return Ok(value as u64),
            Number::Float(value)
                if self == Type::I64 && value != 0.0 && self.inline_float(value).is_none() =>
            {
                "a 64-bit integer operand takes only the inline floats".into()
            }
            Number::Float(value) => match self.float_bits(value) {
                Some(bits) => return Ok(bits),
                None => "this is out of the range of the operand's type".into(),
            },
            Number::Integer(value) if self == Type::F64 && fits(value) => {
                let is_whole = written.spelling != Spelling::Plain
                    || self.inline_code(value as u64, generation).is_some();
                return Ok(if is_whole { value as u64 } else { (value as u64) << 32 });
            }
            Number::Integer(value) if fits(value) || self.dwords() == 2 => return Ok(value as u64),
            Number::Integer(_) | Number::Late(_) => {
                format!("this does not fit in the operand's {bits} bits")
            }
        };
        Err(Mistake::new(span, message).about_value())
    }
}

/// Rounds to the nearest float of a smaller format, and to the even one of two.
fn narrow_float(value: f64, exponent_bits: u32, fraction_bits: u32) -> Option<u64> {
    let bits = value.to_bits();
    let sign = bits >> 63 << (exponent_bits + fraction_bits);
    if value == 0.0 {
        return Some(sign);
    }
    let exponent = (bits >> 52 & 0x7ff) as i64 - 1023 + ((1 << (exponent_bits - 1)) - 1);
    let significand = bits & ((1 << 52) - 1) | 1 << 52;
    let dropped = (52 - i64::from(fraction_bits) + (1 - exponent).max(0)).min(63);
    let (kept, rest, half) =
        (significand >> dropped, significand & ((1 << dropped) - 1), 1 << (dropped - 1));
    let rounded = kept + u64::from(rest > half || rest == half && kept % 2 == 1);
    // The leading one, or a carry out of the fraction, adds to the exponent.
    let magnitude = (((exponent - 1).max(0) as u64) << fraction_bits) + rounded;
    let overflows = magnitude >> fraction_bits >= (1 << exponent_bits) - 1;
    let underflows = magnitude >> fraction_bits == 0 && rest != 0;
    (!overflows && !underflows).then_some(sign | magnitude)
}

#[cfg(test)]
mod tests {
    use super::narrow_float;

    #[test]
    fn narrowing_agrees_with_the_processor() {
        for value in [1.0, -1.5, 0.1, 1.0 / 3.0, 3.4e38, 1.2e-38, 16777217.0, 16777219.0, -0.0] {
            assert_eq!(
                narrow_float(value, 8, 23),
                Some((value as f32).to_bits().into()),
                "{value}"
            );
        }
        assert_eq!(
            [65504.0, 65520.0, 1e-8].map(|f| narrow_float(f, 5, 10)),
            [Some(0x7bff), None, None]
        );
    }
}
