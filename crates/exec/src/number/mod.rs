//! The values that rules compute with. Any of their bits may be unknown.

mod float;
mod integer;
mod mode;
mod small;
mod types;

pub(crate) use float::{Float, Format};
pub(crate) use integer::Integer;
pub(crate) use mode::Mode;
pub(crate) use small::Small;
pub(crate) use types::{Shape, Type};

/// A float is known whole or not at all, so an unknown one is an unknown integer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Value {
    Integer(Integer),
    Float(Float),
}

impl Value {
    pub const UNKNOWN: Value = Value::Integer(Integer::UNKNOWN);

    pub fn is_known(self) -> bool {
        self.bits().unknown == 0
    }

    /// An integer as it is, and a float's bits.
    pub fn bits(self) -> Integer {
        match self {
            Value::Integer(integer) => integer,
            Value::Float(float) => i128::from(float.bits).into(),
        }
    }

    /// What holds whichever of the two it is.
    pub fn or(self, other: Value) -> Value {
        match (self, other) {
            (Value::Integer(a), Value::Integer(b)) => a.or(b).into(),
            _ if self == other => self,
            _ => Value::UNKNOWN,
        }
    }

    /// Both as floats of the wider format, if one is a float and both are known.
    pub fn as_floats(&self, other: &Value) -> Option<[Float; 2]> {
        let format = match (self, other) {
            (Value::Float(a), Value::Float(b)) if a.format == b.format => return Some([*a, *b]),
            (Value::Float(a), Value::Float(b)) => a.format.max(b.format),
            (Value::Float(float), _) | (_, Value::Float(float)) => float.format,
            _ => return None,
        };
        Some([self.as_float(format, Mode::PLAIN)?, other.as_float(format, Mode::PLAIN)?])
    }

    /// Rounded if it must be. A NaN stays as it is, unless it must be cut.
    pub fn as_float(self, format: Format, mode: Mode) -> Option<Float> {
        match self {
            Value::Float(float) => Some(float.in_format(format, mode)),
            Value::Integer(integer) => Some(Float::of_integer(integer.known()?, format, mode)),
        }
    }
}

impl From<Integer> for Value {
    fn from(integer: Integer) -> Value {
        Value::Integer(integer)
    }
}

impl From<i128> for Value {
    fn from(value: i128) -> Value {
        Value::Integer(value.into())
    }
}

impl From<bool> for Value {
    fn from(value: bool) -> Value {
        i128::from(value).into()
    }
}

impl From<Float> for Value {
    fn from(float: Float) -> Value {
        Value::Float(float)
    }
}
