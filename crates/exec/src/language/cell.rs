//! A value, and what went into it.

use crate::number::Value;
use std::ops::{BitOr, BitOrAssign};

/// What went into a value: any approximation, and which of the first slots.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Taint(u64);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Cell {
    pub value: Value,
    pub taint: Taint,
}

impl Taint {
    pub const NONE: Taint = Taint(0);
    pub const APPROXIMATE: Taint = Taint(1);

    pub fn of_slot(slot: usize) -> Taint {
        Taint(2_u64.unbounded_shl(slot as u32))
    }

    pub fn approximate_if(is_approximate: bool) -> Taint {
        Taint(is_approximate.into())
    }

    pub fn has(self, other: Taint) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for Taint {
    type Output = Taint;

    fn bitor(self, other: Taint) -> Taint {
        Taint(self.0 | other.0)
    }
}

impl BitOrAssign for Taint {
    fn bitor_assign(&mut self, other: Taint) {
        self.0 |= other.0;
    }
}

impl Cell {
    pub const UNKNOWN: Cell = Cell { value: Value::UNKNOWN, taint: Taint::NONE };

    pub fn of(value: impl Into<Value>) -> Cell {
        Cell { value: value.into(), taint: Taint::NONE }
    }

    /// What holds whichever of the two it is.
    pub fn or(self, other: Cell) -> Cell {
        Cell { value: self.value.or(other.value), taint: self.taint | other.taint }
    }

    pub fn tainted(self, taint: Taint) -> Cell {
        Cell { taint: self.taint | taint, ..self }
    }

    pub fn is_approximate(self) -> bool {
        self.taint.has(Taint::APPROXIMATE)
    }

    pub fn number(self) -> Option<i128> {
        self.value.bits().known()
    }
}
