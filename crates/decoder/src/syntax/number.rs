//! The value of an expression, and the arithmetic that is possible before a program is linked.

use alloc::format;
use alloc::string::String;

use super::Symbol;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Number<'a> {
    Integer(i64),
    Float(f64),
    /// It is known only once the program is laid out, so it must not decide an instruction's size.
    Late(i64),
    Place(Place),
    /// Only a linker knows it.
    Linked,
    /// It depends on this name, which is not defined.
    Unknown(&'a str),
}

/// A label, and a number of bytes from it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Place {
    pub offset: i64,
    /// As in [`Symbol::Relocatable`].
    section: u32,
    /// How often the section's start is added, less how often it is subtracted.
    weight: i32,
    /// Whether the assembler knows how far it is from the instruction.
    pub is_near: bool,
    /// Whether it is a difference, as `label - 4` is. LLVM takes that for an absolute address.
    pub is_absolute: bool,
}

const NOT_A_NUMBER: &str = "only a linker knows this address, so nothing but a number can be \
                            added to it; the difference of two labels in one section is a number";

impl From<Symbol> for Number<'_> {
    fn from(symbol: Symbol) -> Self {
        let place = |section, offset: u64, is_near| {
            let offset = offset as i64;
            Number::Place(Place { offset, section, weight: 1, is_near, is_absolute: false })
        };
        match symbol {
            Symbol::Constant(value) => Number::Integer(value),
            Symbol::Late(value) => Number::Late(value),
            Symbol::Address(address) => place(0, address, true),
            Symbol::Relocatable { section, offset } => place(section, offset, false),
            Symbol::External => Number::Linked,
        }
    }
}

impl<'a> Number<'a> {
    /// What a name that is set to it stands for.
    pub(crate) fn to_symbol(self) -> Result<Option<Symbol>, &'static str> {
        Ok(Some(match self {
            Number::Integer(value) => Symbol::Constant(value),
            Number::Late(value) => Symbol::Late(value),
            Number::Place(Place { offset, is_near: true, .. }) => Symbol::Address(offset as u64),
            Number::Place(Place { offset, section, .. }) => {
                Symbol::Relocatable { section, offset: offset as u64 }
            }
            Number::Linked => Symbol::External,
            Number::Unknown(_) => return Ok(None),
            Number::Float(_) => return Err("expected a whole number"),
        }))
    }

    /// Refuses what only a part of an expression may be, such as the `-a` of `-a + b`.
    pub(crate) fn complete(self) -> Result<Self, &'static str> {
        match self {
            Number::Place(place) if place.weight != 1 => Err(NOT_A_NUMBER),
            _ => Ok(self),
        }
    }

    /// What `operation` gives, if all the arguments are whole numbers.
    pub(crate) fn compute<const N: usize>(
        arguments: [Number<'a>; N],
        operation: impl FnOnce([i64; N]) -> Result<i64, &'static str>,
    ) -> Result<Self, &'static str> {
        let (mut values, mut is_late) = ([0; N], false);
        if arguments.iter().any(|each| matches!(each, Number::Float(_))) {
            return Err("a float cannot be part of an expression");
        }
        if let Some(&unknown) = arguments.iter().find(|each| matches!(each, Number::Unknown(_))) {
            return Ok(unknown);
        }
        for (value, argument) in values.iter_mut().zip(arguments) {
            let (Number::Integer(known) | Number::Late(known)) = argument else {
                return Err(NOT_A_NUMBER);
            };
            *value = known;
            is_late |= matches!(argument, Number::Late(_));
        }
        operation(values).map(if is_late { Number::Late } else { Number::Integer })
    }

    pub(crate) fn combine(self, operator: &str, right: Self) -> Result<Self, &'static str> {
        use Number::*;
        let sign = match operator {
            "+" => 1,
            "-" => -1,
            _ => 0,
        };
        let is_sum = sign != 0;
        match (self, right) {
            (Place(left), Place(right)) if is_sum => left.add(sign, right),
            (Place(left), Integer(n) | Late(n)) if is_sum => left.add(sign, left.number(n)),
            (Integer(n) | Late(n), Place(right)) if is_sum => right.number(n).add(sign, right),
            (Linked, Integer(_) | Late(_)) if is_sum => Ok(Linked),
            (Integer(_) | Late(_), Linked) if sign > 0 => Ok(Linked),
            (Linked, Place(_)) if sign < 0 => Ok(Linked),
            _ => Number::compute([self, right], |[a, b]| arithmetic(a, operator, b)),
        }
    }
}

impl Place {
    /// A plain number, as something to add to this.
    fn number(self, offset: i64) -> Place {
        Place { offset, weight: 0, ..self }
    }

    fn add(self, sign: i32, other: Place) -> Result<Number<'static>, &'static str> {
        let offset = self.offset.wrapping_add(other.offset.wrapping_mul(sign.into()));
        match self.weight + sign * other.weight {
            0 if self.section != other.section => Ok(Number::Linked),
            _ if self.section != other.section => Err(NOT_A_NUMBER),
            0 => Ok(Number::Late(offset)),
            weight => Ok(Number::Place(Place {
                offset,
                weight,
                is_near: self.is_near && other.is_near,
                is_absolute: sign < 0 || self.is_absolute && other.is_absolute,
                ..self
            })),
        }
    }
}

/// As in the GNU assembler, where `|` binds more tightly than `+`. It is 0 for what is no operator.
pub(crate) fn strength(operator: &str) -> u8 {
    match operator {
        "||" => 1,
        "&&" => 2,
        "==" | "!=" | "<>" | "<" | "<=" | ">" | ">=" => 3,
        "+" | "-" => 4,
        "|" | "^" | "&" | "!" => 5,
        "*" | "/" | "%" | "<<" | ">>" => 6,
        _ => 0,
    }
}

fn arithmetic(a: i64, operator: &str, b: i64) -> Result<i64, &'static str> {
    let shift = u32::try_from(b).unwrap_or(u32::MAX);
    Ok(match operator {
        "+" => a.wrapping_add(b),
        "-" => a.wrapping_sub(b),
        "*" => a.wrapping_mul(b),
        "/" | "%" if b == 0 => return Err("this divides by zero"),
        "/" => a.wrapping_div(b),
        "%" => a.wrapping_rem(b),
        "<<" => a.checked_shl(shift).unwrap_or(0),
        ">>" => (a as u64).checked_shr(shift).unwrap_or(0) as i64,
        "|" => a | b,
        "!" => a | !b,
        "^" => a ^ b,
        "&" => a & b,
        "||" => (a != 0 || b != 0).into(),
        "&&" => (a != 0 && b != 0).into(),
        // A true comparison is all ones.
        "==" => -i64::from(a == b),
        "!=" | "<>" => -i64::from(a != b),
        "<" => -i64::from(a < b),
        "<=" => -i64::from(a <= b),
        ">" => -i64::from(a > b),
        _ => -i64::from(a >= b),
    })
}

/// The message for a word that starts with a digit and is no number.
pub(super) fn number_advice(word: &str) -> String {
    let is_hex = |digits: &str| digits.bytes().all(|byte| byte.is_ascii_hexdigit());
    let is_decimal = word.bytes().all(|byte| byte.is_ascii_digit());
    let digits = word.strip_suffix(['h', 'H']).unwrap_or(word);
    let float = word.strip_suffix(['f', 'F', 'h', 'H']).filter(|rest| rest.parse::<f64>().is_ok());
    let advice = match float {
        _ if word.strip_prefix("0x").is_some_and(|rest| rest.len() > 16 && is_hex(rest))
            || is_decimal && !word.starts_with('0') =>
        {
            return "this number does not fit in 64 bits".into();
        }
        _ if is_decimal => format!("; a leading 0 means octal, and hex is written 0x{word}"),
        _ if is_hex(digits) && digits.len() <= 16 => format!("; hex is written 0x{digits}"),
        Some(float) if float.len() <= 32 => format!("; a float has no suffix, so write {float}"),
        _ => String::new(),
    };
    format!("this is not a number{advice}")
}
