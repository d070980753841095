//! The values that a setting gives: `7`, `1.5f16`, `4*lane+16`, `1:2:3:4`.

use crate::number::{Float, Format, Integer, Mode, Type, Value};
use gfxlens_decoder::Cpu;
use gfxlens_decoder::assemble::{Symbol, evaluate};
use std::num::IntErrorKind;

/// The GPUs on which `fp8` and `bf8` mean the kinds with no infinity and no negative zero.
const HAVE_FNUZ: &str = "gfx940 gfx941 gfx942";

/// What a value's text depends on.
#[derive(Clone, Copy)]
pub(super) struct Reader {
    pub cpu: Cpu,
    /// `None` for what is the same in all lanes.
    pub lane: Option<usize>,
}

/// A value, which repeats to fill its room.
#[derive(Clone, Copy)]
pub(super) struct Given {
    pub bits: Integer,
    /// `Bits` if it is in hex, binary or parts.
    pub own_type: Type,
}

impl Reader {
    /// The error is a phrase.
    pub fn read(self, text: &str, room: u32) -> Result<Given, String> {
        // A long tuple takes a value in each dword.
        let width = if room > 64 { 32 } else { room };
        let plain = |bits| Ok(Given { bits, own_type: Type::Bits(width) });
        match text {
            "?" => return plain(Integer::UNKNOWN),
            _ if text.contains(':') => return plain(self.packed(text, width)?),
            _ if text.contains('=') => {
                return Err("each register needs a setting of its own".into());
            }
            _ if text.contains("lane") && self.lane.is_none() => {
                return Err("only a vector register has lanes".into());
            }
            _ => {}
        }
        let (formula, named_type) = self.without_type(text);
        let whole = integer(formula).or_else(|| self.integer_formula(formula));
        if let Some(value) = whole.filter(|_| named_type.is_none()) {
            if !(Type::Signed(width).range().0..=Type::Unsigned(width).range().1).contains(&value) {
                return Err(format!("{text} does not fit in {width} bits"));
            }
            let is_bits = formula.contains("0x") || formula.contains("0b");
            let own_type = if is_bits { Type::Bits(width) } else { Type::Signed(width) };
            return Ok(Given { bits: Integer::from(value).unsigned(width), own_type });
        }
        let Some(number) = self.float_formula(formula).or(whole.map(|value| value as f64)) else {
            return Err(format!(
                "`{text}` is no value; some are 7, -1, 0xff, 1.5, 1.5f16, nan, lane, 4*lane+16 and ?"
            ));
        };
        let usual = match width {
            16 => Format::F16,
            64 => Format::F64,
            _ => Format::F32,
        };
        let own_type = named_type.unwrap_or(Type::Float(usual));
        if own_type.width() > room || !room.is_multiple_of(own_type.width()) {
            return Err(format!("{text} is {own_type}, which does not fill {room} bits"));
        }
        // The NaN that people mean by `nan` is the positive one.
        let float = Float::of_f64(number, Format::F64, Mode::PLAIN);
        let float = if number.is_nan() { float.with_sign(formula.starts_with('-')) } else { float };
        let bits = own_type.encode(float.into(), Mode::PLAIN);
        match own_type.decode(bits) {
            Value::Float(kept) if kept.to_f64().is_finite() == number.is_finite() => {
                Ok(Given { bits, own_type })
            }
            _ => Err(format!("{text} does not fit in {own_type}")),
        }
    }

    /// Values side by side, the lowest first, which share `width` bits evenly.
    fn packed(self, text: &str, width: u32) -> Result<Integer, String> {
        let count = text.split(':').count() as u32;
        if !width.is_multiple_of(count) {
            return Err(format!("{count} values cannot share {width} bits evenly"));
        }
        let (share, mut all) = (width / count, Integer::from(0));
        for (index, part) in (0..).zip(text.split(':')) {
            let Given { bits, own_type } = self.read(part.trim(), share)?;
            for at in (0..share).step_by(own_type.width() as usize) {
                all = all | bits.unsigned(own_type.width()) << (index * share + at);
            }
        }
        Ok(all)
    }

    /// Splits `1.5f16` into its number and its type.
    fn without_type(self, text: &str) -> (&str, Option<Type>) {
        let named = |name: &str| match name {
            "f" if text.contains('.') => Type::named("f32"),
            "fp8" | "bf8" if self.cpu.is_among(HAVE_FNUZ) => Type::named(&format!("{name}_fnuz")),
            _ => Type::named(name).filter(|named| named.is_float()),
        };
        let starts = text.char_indices().skip(1).map(|(at, _)| at).filter(|_| !text.contains("0x"));
        let mut splits = starts.map(|at| (text[..at].trim_end(), named(&text[at..])));
        splits.find(|(_, named)| named.is_some()).unwrap_or((text, None))
    }

    /// An expression as assembly has them.
    fn integer_formula(self, formula: &str) -> Option<i128> {
        let formula = Some(formula).filter(|formula| !formula.contains('.'))?;
        let lane = self.lane.map(|lane| Symbol::Constant(lane as i64));
        let symbols = |name: &str| lane.filter(|_| name == "lane");
        let Symbol::Constant(value) = evaluate(formula, &symbols).ok()?? else { return None };
        Some(value.into())
    }

    /// A sum of products and quotients.
    fn float_formula(self, formula: &str) -> Option<f64> {
        let is_sign = |&(at, _): &(usize, &str)| {
            at > 0 && !formula[..at].trim_end().ends_with(['*', '/', '+', '-'])
        };
        let is_exponent =
            |at: usize| formula[..at].ends_with('e') && !formula[..at].ends_with("lane");
        let sum =
            formula.rmatch_indices(['+', '-']).filter(is_sign).find(|&(at, _)| !is_exponent(at));
        let Some((at, sign)) = sum.or_else(|| formula.rmatch_indices(['*', '/']).next()) else {
            return match formula.trim() {
                "lane" => Some(self.lane? as f64),
                "-lane" => Some(0.0 - self.lane? as f64),
                number => number.parse().ok(),
            };
        };
        let (left, right) =
            (self.float_formula(&formula[..at])?, self.float_formula(&formula[at + 1..])?);
        Some(match sign {
            "+" => left + right,
            "-" => left - right,
            "*" => left * right,
            _ => left / right,
        })
    }
}

/// In decimal, hex or binary. A huge one is cut down to what is still too large for any register.
pub(super) fn integer(text: &str) -> Option<i128> {
    let (sign, digits) =
        text.strip_prefix('-').map_or((1, text.trim_start_matches('+')), |digits| (-1, digits));
    let with_radix = |(prefix, radix)| Some((digits.strip_prefix(prefix)?, radix));
    let (digits, radix) = [("0x", 16), ("0b", 2), ("", 10)].into_iter().find_map(with_radix)?;
    let magnitude = match u128::from_str_radix(&digits.replace('_', ""), radix) {
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => u128::MAX,
        outcome => outcome.ok()?,
    };
    Some(sign * magnitude.min(1 << 65) as i128)
}
