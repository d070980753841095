//! The way from some bits of a wave to one value of a rule, and back.

use crate::language::{Cell, Taint};
use crate::number::{Integer, Mode, Type, Value};
use crate::wave::{Patch, Register, Wave, scatter};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Port {
    pub place: Place,
    pub element: Type,
    /// The bits of the place that it uses. Only with SDWA are they not as many as its type has.
    pub offset: u32,
    pub width: u32,
    pub extends_sign: bool,
    pub abs: bool,
    pub neg: bool,
    pub rest: Rest,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    /// From this one on.
    Registers(Register),
    /// 1 if the wave's bits of this mask are all clear.
    IsZero(Register),
    Constant(Integer),
}

/// What a write makes of the other bits of its dword.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rest {
    Kept,
    Zero,
    /// Those above get the sign, and those below 0.
    Sign,
}

impl Place {
    pub const UNKNOWN: Place = Place::Constant(Integer::UNKNOWN);

    pub fn register(self) -> Option<Register> {
        if let Place::Registers(first) = self { Some(first) } else { None }
    }
}

impl Port {
    pub fn new(place: Place, element: Type, offset: u32) -> Port {
        let width = element.width();
        Port {
            place,
            element,
            offset,
            width,
            extends_sign: false,
            abs: false,
            neg: false,
            rest: Rest::Kept,
        }
    }

    fn offset_in(&self, lane: usize) -> u32 {
        if self.element == Type::Mask { lane as u32 } else { self.offset }
    }

    pub fn differs_by_lane(&self) -> bool {
        self.element == Type::Mask || self.place.register().is_some_and(Register::is_vector)
    }

    pub fn load(&self, wave: &Wave, lane: usize, mode: Mode) -> Cell {
        let offset = self.offset_in(lane);
        let (bits, is_approximate) = match self.place {
            Place::Registers(first) => wave.read(first, lane, offset, self.width),
            Place::Constant(bits) => ((bits >> offset).unsigned(self.width), false),
            Place::IsZero(mask) => {
                let (bits, is_approximate) = wave.read(mask, 0, 0, wave.lanes() as u32);
                let is_zero =
                    bits.is_true().map_or(Integer::TRUE_OR_FALSE, |any| i128::from(!any).into());
                ((is_zero >> offset).unsigned(self.width), is_approximate)
            }
        };
        Cell { value: self.decode(bits, mode), taint: Taint::approximate_if(is_approximate) }
    }

    /// What its own bits give, once the modifiers and MODE have had their say.
    pub fn decode(&self, mut bits: Integer, mode: Mode) -> Value {
        if self.extends_sign {
            bits = bits.signed(self.width);
        }
        if self.abs || self.neg {
            let sign = Integer::from(1) << (self.element.width() - 1);
            bits = if self.abs { bits & !sign } else { bits };
            bits = if self.neg { bits ^ sign } else { bits };
        }
        match (self.element.decode(bits), self.element) {
            (Value::Float(float), Type::Float(format)) if !mode.keeps_denormal_sources(format) => {
                float.flushed().into()
            }
            (value, _) => value,
        }
    }

    /// The changes that write a value.
    pub fn store(
        &self,
        cell: Cell,
        lane: usize,
        mode: Mode,
    ) -> impl Iterator<Item = (Register, Patch)> + use<> {
        let (bits, offset) = (self.element.encode(cell.value, mode), self.offset_in(lane));
        let (bits, offset, width) = match self.rest {
            Rest::Kept => (bits, offset, self.width),
            Rest::Zero => (bits.unsigned(self.width) << offset, 0, 32),
            Rest::Sign => (bits.signed(self.width) << offset, 0, 32),
        };
        let first = self.place.register();
        scatter(bits, cell.is_approximate(), offset, width)
            .filter_map(move |(index, patch)| Some((first?.plus(index), patch)))
    }
}
