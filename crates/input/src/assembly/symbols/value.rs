//! What a name stands for, in 9 bytes without padding, since there may be a million names.

use gfxlens_decoder::assemble::Symbol;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Value {
    Constant([u8; 8]),
    /// A number that depends on labels.
    Late([u8; 8]),
    Place {
        section: [u8; 2],
        offset: [u8; 4],
        is_global: bool,
    },
    /// Only a linker knows it.
    External,
    /// That of the deferred assignment with this number.
    Deferred([u8; 4]),
}

impl Value {
    pub fn constant(value: i64) -> Value {
        Value::Constant(value.to_le_bytes())
    }

    /// Only a huge array has places past 2 GiB, and they are left to a linker.
    pub fn place((section, offset): (u16, u64), is_global: bool) -> Value {
        i32::try_from(offset as i64).map_or(Value::External, |offset| Value::Place {
            section: section.to_le_bytes(),
            offset: offset.to_le_bytes(),
            is_global,
        })
    }

    /// The result of an expression whose names were [seen](Self::seen_from) from no section.
    pub fn of(symbol: Symbol) -> Value {
        match symbol {
            Symbol::Constant(value) => Value::constant(value),
            Symbol::Late(value) => Value::Late(value.to_le_bytes()),
            Symbol::Relocatable { section, offset } => {
                Value::place(((section - 1) as u16, offset), false)
            }
            _ => Value::External,
        }
    }

    /// What it is to a statement in the section `own`. A deferred one is nothing yet.
    pub fn seen_from(self, own: Option<u16>) -> Option<Symbol> {
        Some(match self {
            Value::Constant(bytes) => Symbol::Constant(i64::from_le_bytes(bytes)),
            Value::Late(bytes) => Symbol::Late(i64::from_le_bytes(bytes)),
            Value::Place { section, offset, is_global } => {
                let (section, offset) =
                    (u16::from_le_bytes(section), i32::from_le_bytes(offset) as u64);
                match (own == Some(section), is_global) {
                    (true, false) => Symbol::Address(offset),
                    (true, true) => Symbol::Relocatable { section: 0, offset },
                    (false, _) => Symbol::Relocatable { section: u32::from(section) + 1, offset },
                }
            }
            Value::External => Symbol::External,
            Value::Deferred(_) => return None,
        })
    }

    pub fn deferred(self) -> Option<usize> {
        if let Value::Deferred(bytes) = self {
            Some(u32::from_le_bytes(bytes) as usize)
        } else {
            None
        }
    }

    /// The first pass did not know it, so it must not decide the size of an instruction now.
    pub fn learnt_late(self) -> Value {
        if let Value::Constant(bytes) = self { Value::Late(bytes) } else { self }
    }
}
