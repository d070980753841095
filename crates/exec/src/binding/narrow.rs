//! The usual port, which moves the values of all its lanes with one mask and one shift.

use super::port::{Place, Port, Rest};
use crate::language::{Cell, Taint};
use crate::number::{Float, Mode, Type, Value};
use crate::wave::{Patch, Register, Wave, Word};

/// A port to an unsigned integer or a float, within one or two vector registers.
#[derive(Clone, Copy)]
pub(crate) struct NarrowPort {
    first: Register,
    is_pair: bool,
    offset: u32,
    /// A 1 for each of the value's bits.
    ones: u64,
    element: Type,
}

impl NarrowPort {
    /// `None` if anything but a shift stands between the registers and the value.
    pub fn of(port: &Port, mode: Mode) -> Option<NarrowPort> {
        let Port { place: Place::Registers(first), element, offset, width, .. } = *port else {
            return None;
        };
        let is_plain = match element {
            Type::Bits(_) | Type::Unsigned(_) => true,
            Type::Float(format) => mode.keeps_denormal_sources(format),
            _ => false,
        };
        let is_modified = port.abs || port.neg || port.extends_sign || port.rest != Rest::Kept;
        let fits = first.is_vector() && width == element.width() && offset + width <= 64;
        (is_plain && fits && !is_modified).then(|| NarrowPort {
            first,
            is_pair: offset + width > 32,
            offset,
            ones: u64::MAX >> (64 - width),
            element,
        })
    }

    /// Gives the value in a lane, if its registers are known whole and are exact.
    pub fn reader(self, wave: &Wave) -> impl Fn(usize) -> Option<Value> {
        let (low, high) = (wave.words(self.first), self.first.plus(self.is_pair.into()));
        let high = wave.words(high);
        move |lane| {
            let exact = |words: &[Word]| words.get(lane)?.exact().map(u64::from);
            let bits = (exact(low)? | exact(high)? << 32) >> self.offset & self.ones;
            Some(match self.element {
                Type::Float(format) => Float { format, bits }.into(),
                _ => i128::from(bits).into(),
            })
        }
    }

    /// The changes that write a value, if that is known and needs no rounding.
    pub fn store(self, cell: &Cell) -> Option<impl Iterator<Item = (Register, Patch)>> {
        let bits = match (self.element, &cell.value) {
            (Type::Float(format), Value::Float(float)) if float.format == format => float.bits,
            (Type::Bits(_) | Type::Unsigned(_), Value::Integer(integer)) => integer.known()? as u64,
            _ => return None,
        };
        let (bits, mask) = ((bits & self.ones) << self.offset, self.ones << self.offset);
        let is_approximate = cell.taint.has(Taint::APPROXIMATE);
        Some((self.offset / 32..1 + u32::from(self.is_pair)).map(move |index| {
            let word = Word { bits: (bits >> (32 * index)) as u32, unknown: 0, is_approximate };
            (self.first.plus(index), Patch { word, mask: (mask >> (32 * index)) as u32 })
        }))
    }
}
