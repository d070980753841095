//! The language of the rules. `docs/run.md` describes it.
//!
//! A [`Compiler`] turns lines into a [`Program`], in which names have become the slots of a [`Frame`]
//! and whatever goes element by element has been unrolled.

mod cell;
mod compiler;
mod conversions;
mod evaluate;
mod expression;
mod functions;
mod lane_set;
mod operators;
mod parser;
mod tabulate;
mod tokens;

pub(crate) use cell::{Cell, Taint};
pub(crate) use compiler::{Compiler, MASKED, Program, SKIP, ZERO};
pub(crate) use evaluate::{Frame, Outside};
pub(crate) use expression::{Expression, Far, Target};
pub(crate) use functions::glossary;
pub(crate) use lane_set::LaneSet;
pub(crate) use operators::Operator;
pub(crate) use tokens::tokens;
