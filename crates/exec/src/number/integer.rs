//! Integers with room for any sum or product of two operands, and some bits perhaps unknown.

use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Not, Shl, Shr, Sub};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Integer {
    /// Its unknown bits are 0 here.
    pub value: i128,
    pub unknown: i128,
}

impl Integer {
    pub const UNKNOWN: Integer = Integer { value: 0, unknown: -1 };
    pub const TRUE_OR_FALSE: Integer = Integer { value: 0, unknown: 1 };

    pub fn new(value: i128, unknown: i128) -> Integer {
        Integer { value: value & !unknown, unknown }
    }

    /// So many ones.
    pub fn ones(width: u32) -> Integer {
        (!(-1_i128).unbounded_shl(width)).into()
    }

    pub fn known(self) -> Option<i128> {
        (self.unknown == 0).then_some(self.value)
    }

    /// Whether it is other than 0.
    pub fn is_true(self) -> Option<bool> {
        (self.value != 0 || self.unknown == 0).then_some(self.value != 0)
    }

    /// What holds whichever of the two it is.
    pub fn or(self, other: Integer) -> Integer {
        Integer::new(self.value, self.unknown | other.unknown | self.value ^ other.value)
    }

    /// Its low bits.
    pub fn unsigned(self, width: u32) -> Integer {
        let mask = Integer::ones(width).value;
        Integer { value: self.value & mask, unknown: self.unknown & mask }
    }

    /// Its low bits, of which the highest is the sign.
    pub fn signed(self, width: u32) -> Integer {
        let spare = i128::BITS.saturating_sub(width);
        self << spare >> spare
    }

    /// A carry can take an unknown bit to any bit above it.
    fn with_carries(self, other: Integer, value: i128) -> Integer {
        let unknown = self.unknown | other.unknown;
        Integer::new(value, unknown | unknown.wrapping_neg())
    }
}

impl From<i128> for Integer {
    fn from(value: i128) -> Integer {
        Integer { value, unknown: 0 }
    }
}

impl Add for Integer {
    type Output = Integer;

    fn add(self, other: Integer) -> Integer {
        // Without a bit in common there is no carry, and compilers join halves that way.
        if (self.value | self.unknown) & (other.value | other.unknown) == 0 {
            return self | other;
        }
        self.with_carries(other, self.value.wrapping_add(other.value))
    }
}

impl Sub for Integer {
    type Output = Integer;

    fn sub(self, other: Integer) -> Integer {
        self.with_carries(other, self.value.wrapping_sub(other.value))
    }
}

impl Mul for Integer {
    type Output = Integer;

    fn mul(self, other: Integer) -> Integer {
        if self.known() == Some(0) || other.known() == Some(0) {
            return 0.into();
        }
        self.with_carries(other, self.value.wrapping_mul(other.value))
    }
}

impl BitAnd for Integer {
    type Output = Integer;

    fn bitand(self, other: Integer) -> Integer {
        let may_be_set = (self.value | self.unknown) & (other.value | other.unknown);
        Integer::new(self.value & other.value, (self.unknown | other.unknown) & may_be_set)
    }
}

impl BitOr for Integer {
    type Output = Integer;

    fn bitor(self, other: Integer) -> Integer {
        let value = self.value | other.value;
        Integer { value, unknown: (self.unknown | other.unknown) & !value }
    }
}

impl BitXor for Integer {
    type Output = Integer;

    fn bitxor(self, other: Integer) -> Integer {
        Integer::new(self.value ^ other.value, self.unknown | other.unknown)
    }
}

impl Not for Integer {
    type Output = Integer;

    fn not(self) -> Integer {
        Integer::new(!self.value, self.unknown)
    }
}

impl Shl<u32> for Integer {
    type Output = Integer;

    fn shl(self, count: u32) -> Integer {
        Integer {
            value: self.value.unbounded_shl(count),
            unknown: self.unknown.unbounded_shl(count),
        }
    }
}

impl Shr<u32> for Integer {
    type Output = Integer;

    fn shr(self, count: u32) -> Integer {
        Integer {
            value: self.value.unbounded_shr(count),
            unknown: self.unknown.unbounded_shr(count),
        }
    }
}
