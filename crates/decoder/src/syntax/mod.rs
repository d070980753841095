//! Reading assembly text: its tokens, its expressions, and the mistakes in them.

pub(crate) mod builtin;
mod cursor;
pub(crate) mod lexer;
mod mistake;
mod number;
mod symbol;

pub(crate) use cursor::Cursor;
pub use mistake::Mistake;
pub(crate) use mistake::{Cause, Nearness};
pub(crate) use number::{Number, strength};
pub(crate) use symbol::split_relocation;
pub use symbol::{RegisterCounts, Symbol, Symbols};
