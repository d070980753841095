//! What the operands that pack several parts into one field share when they assemble.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use super::register::Register;
use crate::isa::Bits;
use crate::isa::Code;
use crate::sink::Encoder;
use crate::syntax::{Cursor, Mistake, Number};
use crate::target::edit_distance;

pub(super) const UNSIGNED: RangeInclusive<i64> = 0..=0xffff;
pub(super) const EITHER_SIGN: RangeInclusive<i64> = -0x8000..=0xffff;

/// A mistake lists up to this many names. Of more, it gives the nearest.
const MAX_LISTED: usize = 12;

/// Has `read` write the next operand into a copy of the code where `field` is clear, and keeps that field.
pub(super) fn assemble(
    encoder: &mut Encoder<'_>,
    field: Bits,
    what: &str,
    read: &dyn Fn(&mut Cursor<'_>, &mut Code) -> Result<(), Mistake>,
) -> Result<(), Mistake> {
    let (start, mut code) = (encoder.start_operand(what)?, encoder.code);
    code.words.set(field, 0);
    read(&mut encoder.operands, &mut code).map_err(Mistake::about_value)?;
    encoder.set(field, code.get(field), encoder.operands.since(start))
}

/// Reads the plain number that may stand in place of the packed form, of which `example` is one.
pub(super) fn number(
    cursor: &mut Cursor<'_>,
    example: &str,
    range: RangeInclusive<i64>,
) -> Result<u32, Mistake> {
    if Register::refuse(*cursor).is_err() || is_at_name(*cursor) {
        return Err(cursor.expected(&format!("a number, or {example}")));
    }
    Ok(cursor.integer("the operand", range)? as u32)
}

/// Whether a name is next that is not a defined symbol.
pub(super) fn is_at_name(mut cursor: Cursor<'_>) -> bool {
    let word = cursor.ahead(0);
    cursor.term() == Ok(Number::Unknown(word))
}

/// The mistake of giving the name at `start` a second time.
pub(super) fn repeated(start: Cursor<'_>) -> Mistake {
    Mistake::new(start.here(), format!("{} is given twice; leave one out", start.ahead(0)))
}

/// The names that a place takes on one target, each with its value.
pub(super) struct Names(Vec<(String, u32)>);

impl<S: Into<String>> FromIterator<(S, u32)> for Names {
    fn from_iter<I: IntoIterator<Item = (S, u32)>>(names: I) -> Names {
        Names(names.into_iter().map(|(name, value)| (name.into(), value)).collect())
    }
}

impl Names {
    /// Each name stands for its index.
    pub fn numbered(names: &[&str]) -> Names {
        names.iter().copied().zip(0..).collect()
    }

    /// Takes one of the names, which a mistake calls `what`.
    pub fn read(&self, cursor: &mut Cursor<'_>, what: &str) -> Result<u32, Mistake> {
        let word = cursor.ahead(0);
        if let Some(&(_, value)) = self.0.iter().find(|(name, _)| name == word) {
            cursor.advance();
            return Ok(value);
        }
        Err(self.expected(*cursor, what))
    }

    /// The mistake of not finding one of the names at `cursor`.
    pub fn expected(&self, cursor: Cursor<'_>, what: &str) -> Mistake {
        let word = cursor.ahead(0);
        let names: Vec<&str> = self.0.iter().map(|(name, _)| name.as_str()).collect();
        let advice = match names.iter().min_by_key(|name| edit_distance(word, name)) {
            Some(nearest) if names.len() > MAX_LISTED => format!("the nearest is {nearest}"),
            _ => format!("write one of {}", names.join(", ")),
        };
        Mistake::new(cursor.here(), format!("expected {what}; {advice}"))
    }

    /// Takes one of the names, or a number that fits in `bits`.
    pub fn read_or_number(
        &self,
        cursor: &mut Cursor<'_>,
        what: &str,
        bits: Bits,
    ) -> Result<u32, Mistake> {
        match is_at_name(*cursor) {
            true => self.read(cursor, what),
            false => Ok(cursor.integer("the number", 0..=bits.max().into())? as u32),
        }
    }
}
