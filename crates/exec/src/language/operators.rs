//! The signs between two values.

use crate::number::{Float, Integer, Mode, Value};
use std::cmp::Ordering;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Multiply,
    Divide,
    Remainder,
    Add,
    Subtract,
    ShiftLeft,
    ShiftRight,
    And,
    Xor,
    Or,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

/// Each with its sign, and how tightly it binds, which is as in Rust.
const ALL: [(Operator, &str, u8); 16] = {
    use Operator::*;
    [
        (Multiply, "*", 7),
        (Divide, "/", 7),
        (Remainder, "%", 7),
        (Add, "+", 6),
        (Subtract, "-", 6),
        (ShiftLeft, "<<", 5),
        (ShiftRight, ">>", 5),
        (And, "&", 4),
        (Xor, "^", 3),
        (Or, "|", 2),
        (Equal, "==", 1),
        (Unequal, "!=", 1),
        (Less, "<", 1),
        (AtMost, "<=", 1),
        (Greater, ">", 1),
        (AtLeast, ">=", 1),
    ]
};

impl Operator {
    pub fn spelled(sign: &str) -> Option<Operator> {
        ALL.iter().find(|each| each.1 == sign).map(|each| each.0)
    }

    pub fn sign(self) -> &'static str {
        ALL[self as usize].1
    }

    pub fn precedence(self) -> u8 {
        ALL[self as usize].2
    }

    /// The result takes the place of `a`.
    pub fn apply(self, a: &mut Value, b: &Value, mode: Mode) {
        if let (Value::Integer(a), Value::Integer(b)) = (&mut *a, b) {
            *a = self.on_integers(*a, *b);
        } else if let Some([x, y]) = a.as_floats(b) {
            *a = self.on_floats(x, y, mode);
        } else {
            *a = self.unknown().into();
        }
    }

    /// It is not settled whether a NaN that is subtracted changes its sign.
    pub fn is_in_doubt(self, a: &Value, b: &Value) -> bool {
        let is_nan = |value: &Value| matches!(value, Value::Float(float) if float.is_nan());
        self == Operator::Subtract && is_nan(b) && a.is_known() && !is_nan(a)
    }

    fn unknown(self) -> Integer {
        if self.precedence() == Operator::Equal.precedence() {
            Integer::TRUE_OR_FALSE
        } else {
            Integer::UNKNOWN
        }
    }

    pub fn on_integers(self, a: Integer, b: Integer) -> Integer {
        use Operator::*;
        let count = || b.known().and_then(|count| u32::try_from(count).ok());
        let both = || a.known().zip(b.known());
        let result = match self {
            Multiply => Some(a * b),
            Add => Some(a + b),
            Subtract => Some(a - b),
            And => Some(a & b),
            Xor => Some(a ^ b),
            Or => Some(a | b),
            ShiftLeft => count().map(|count| a << count),
            ShiftRight => count().map(|count| a >> count),
            Divide => both().and_then(|(a, b)| a.checked_div_euclid(b)).map(Integer::from),
            Remainder => both().and_then(|(a, b)| a.checked_rem_euclid(b)).map(Integer::from),
            Equal | Unequal => {
                (a ^ b).is_true().map(|differ| i128::from(differ == (self == Unequal)).into())
            }
            _ => both().map(|(a, b)| i128::from(self.holds_for(Some(a.cmp(&b)))).into()),
        };
        result.unwrap_or(self.unknown())
    }

    fn on_floats(self, a: Float, b: Float, mode: Mode) -> Value {
        match self {
            Operator::Multiply => a.multiply(b, mode).into(),
            Operator::Add => a.add(b, mode).into(),
            Operator::Subtract => a.add(b.negated(), mode).into(),
            _ => self.holds_for(a.compare(b)).into(),
        }
    }

    fn holds_for(self, order: Option<Ordering>) -> bool {
        order.map_or(
            self == Operator::Unequal,
            match self {
                Operator::Equal => Ordering::is_eq,
                Operator::Unequal => Ordering::is_ne,
                Operator::Less => Ordering::is_lt,
                Operator::AtMost => Ordering::is_le,
                Operator::Greater => Ordering::is_gt,
                Operator::AtLeast => Ordering::is_ge,
                _ => panic!("a rule has {} between floats", self.sign()),
            },
        )
    }
}
