//! How digits became bytes.

use std::fmt;

/// The order of the bytes in a group of hex digits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ByteOrder {
    /// The first two digits are the first byte: `01050a06` is `01 05 0a 06`.
    #[default]
    Memory,
    /// Every eight digits are a 32-bit number: `060a0501` is `01 05 0a 06`.
    Dwords,
}

impl ByteOrder {
    /// `memory` or `dwords`: a name that is safe to store.
    pub fn name(self) -> &'static str {
        match self {
            ByteOrder::Memory => "memory",
            ByteOrder::Dwords => "dwords",
        }
    }

    /// The reverse of [`name`](Self::name).
    pub fn from_name(name: &str) -> Option<ByteOrder> {
        [ByteOrder::Memory, ByteOrder::Dwords].into_iter().find(|order| order.name() == name)
    }
}

/// The ways of writing code as hex.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Style {
    /// `0x01,0x05` or `01 05`
    Bytes,
    /// `060a0501` or `0x060a0501`
    Dwords,
    /// `01050a060000b0bf`
    Unbroken,
}

/// One way to read an input. It displays as a phrase that can follow "read as".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Reading {
    /// `None` for bytes that were never text.
    style: Option<Style>,
    byte_order: ByteOrder,
}

impl Reading {
    pub(crate) fn of_text(style: Style, chosen: Option<ByteOrder>) -> Reading {
        let byte_order = match style {
            Style::Bytes => ByteOrder::Memory,
            Style::Dwords => chosen.unwrap_or(ByteOrder::Dwords),
            Style::Unbroken => chosen.unwrap_or(ByteOrder::Memory),
        };
        Reading { style: Some(style), byte_order }
    }

    /// The byte order that gives this reading.
    pub fn byte_order(self) -> ByteOrder {
        self.byte_order
    }
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match (self.style, self.byte_order) {
            (None, _) => "raw bytes",
            (Some(Style::Bytes), _) => "a list of bytes",
            (Some(Style::Dwords), ByteOrder::Dwords) => "dwords",
            (Some(Style::Unbroken), ByteOrder::Dwords) => "dwords run together",
            (Some(_), ByteOrder::Memory) => "bytes in memory order",
        })
    }
}
