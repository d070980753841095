//! Compiled rules.

use super::conversions::Conversion;
use super::functions::Function;
use super::operators::Operator;
use crate::number::{Integer, Type, Value};

#[derive(Clone, Debug)]
pub(crate) enum Expression {
    Constant(Value),
    Slot(usize),
    /// One of these, by an index that is not a constant.
    Element(Vec<Expression>, Box<Expression>),
    /// The entry that the number in this slot picks.
    Table(usize, Vec<Integer>),
    Binary(Operator, Box<[Expression; 2]>),
    /// A condition, and what to give if it holds and if it does not.
    Choice(Box<[Expression; 3]>),
    Call(&'static Function, Vec<Expression>),
    Convert(Conversion, Vec<Expression>),
    Far(Far, Box<Expression>),
}

/// A value outside the lane's own operands. A number says where.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Far {
    /// The operand of this slot, in another lane.
    Lane(usize),
    /// The operand of this slot, so many registers further on.
    After(usize),
    Lds(Type),
}

#[derive(Clone, Debug)]
pub(crate) struct Statement {
    pub target: Target,
    pub value: Expression,
}

#[derive(Clone, Debug)]
pub(crate) enum Target {
    Slot(usize),
    Far(Far, Expression),
}

impl Expression {
    pub fn number(value: i128) -> Expression {
        Expression::Constant(value.into())
    }

    /// Its value, if it is a constant integer.
    pub fn as_number(&self) -> Option<i128> {
        match self {
            Expression::Constant(Value::Integer(integer)) => integer.known(),
            _ => None,
        }
    }

    pub fn binary(self, operator: Operator, other: Expression) -> Expression {
        match (self.as_number(), other.as_number()) {
            (Some(a), Some(b)) => {
                Expression::Constant(operator.on_integers(a.into(), b.into()).into())
            }
            _ => Expression::Binary(operator, Box::new([self, other])),
        }
    }

    pub fn choose(self, yes: Expression, no: Expression) -> Expression {
        match self.as_number() {
            Some(0) => no,
            Some(_) => yes,
            None => Expression::Choice(Box::new([self, yes, no])),
        }
    }
}
