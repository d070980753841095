//! How digits became bytes.

use crate::Form;
use std::fmt;

/// The order of the bytes in a group of hex digits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub enum ByteOrder {
    /// The first two digits are the first byte: `01050a06` is `01 05 0a 06`.
    #[default]
    Memory,
    /// Every eight digits are a 32-bit number: `060a0501` is `01 05 0a 06`.
    Dwords,
    /// Every four digits are a 16-bit number: `0501 060a` is `01 05 0a 06`.
    Halfwords,
    /// Every sixteen digits are a 64-bit number, so its second dword comes first.
    Qwords,
}

impl ByteOrder {
    pub(crate) const ALL: [ByteOrder; 4] =
        [ByteOrder::Memory, ByteOrder::Dwords, ByteOrder::Halfwords, ByteOrder::Qwords];

    /// `memory`, `dwords`, `halfwords` or `qwords`: a name that is safe to store.
    pub fn name(self) -> &'static str {
        ["memory", "dwords", "halfwords", "qwords"][self as usize]
    }

    /// The reverse of [`name`](Self::name).
    pub fn from_name(name: &str) -> Option<ByteOrder> {
        ByteOrder::ALL.into_iter().find(|order| order.name() == name)
    }

    /// How many bytes are reversed together.
    pub(crate) fn size(self) -> usize {
        [1, 4, 2, 8][self as usize]
    }

    pub(crate) fn of_size(size: usize) -> Option<ByteOrder> {
        ByteOrder::ALL.into_iter().find(|order| order.size() == size)
    }

    /// Puts bytes that are in the order of their digits into memory order, and gives how many of
    /// them made whole numbers.
    pub(crate) fn apply(self, bytes: &mut [u8]) -> usize {
        let size = self.size();
        // Sizes are powers of two, and a division would be much of the cost of a short line.
        let whole = bytes.len() & !(size - 1);
        let mut rest = &mut bytes[..whole];
        while size > 1
            && let Some(number) = rest.split_off_mut(..size)
        {
            number.reverse();
        }
        whole
    }
}

/// The ways of writing code as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Style {
    /// `0x01,0x05`, `060a0501` or `1, 5`. The size is in bytes.
    Numbers {
        radix: u8,
        size: u8,
    },
    /// `01050a060000b0bf`
    Unbroken,
    /// `40490fdb10060aff`, and `bfb00000` on the next line
    Wide,
    /// `b'\x01\x05'`
    Escaped,
    Base64,
    Assembly,
}

/// One way to read an input. It displays as a phrase that can follow "read as".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Reading {
    /// `None` for bytes that were never text.
    style: Option<Style>,
    byte_order: ByteOrder,
}

impl Reading {
    pub(crate) const ASSEMBLY: Reading =
        Reading { style: Some(Style::Assembly), byte_order: ByteOrder::Memory };

    /// The form that gives this reading.
    pub fn form(self) -> Form {
        if self == Reading::ASSEMBLY { Form::Assembly } else { Form::Bytes }
    }

    pub(crate) fn of_text(style: Style, byte_order: ByteOrder) -> Reading {
        Reading { style: Some(style), byte_order }
    }

    /// The byte order that gives this reading.
    pub fn byte_order(self) -> ByteOrder {
        self.byte_order
    }
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let unit = ["bytes in memory order", "dwords", "16-bit words", "64-bit words"]
            [self.byte_order as usize];
        let (radix, unit) = match self.style {
            None => ("", "raw bytes"),
            Some(Style::Escaped) => ("", "a string of bytes"),
            Some(Style::Assembly) => ("", "assembly"),
            Some(Style::Base64) => ("", "base64"),
            Some(Style::Wide) => ("", "one number for each instruction"),
            Some(Style::Numbers { radix: 16, size: 1 }) => ("", "a list of bytes"),
            Some(Style::Numbers { radix: radix @ ..16, size }) => {
                let radix = match radix {
                    2 => "binary ",
                    8 => "octal ",
                    _ => "decimal ",
                };
                (radix, if size == 1 { "bytes" } else { unit })
            }
            Some(Style::Numbers { size: 4, .. }) => ("", unit),
            Some(_) if self.byte_order == ByteOrder::Dwords => ("", "dwords run together"),
            Some(_) => ("", unit),
        };
        f.pad(&[radix, unit].concat())
    }
}
