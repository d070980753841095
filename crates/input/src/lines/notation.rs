//! How a token spells bytes.

use super::token::{Kind, Prefix, Token, digit_value, is_grouping};
use crate::ByteOrder;
use crate::model::reading::Style;

/// The spelling of the values in a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Notation {
    /// Hex numbers of this many bytes. With `0x`, leading zeros may be missing.
    Hex(u8),
    /// Any number of pairs of hex digits.
    Unbroken,
    /// One hex number for each instruction, however many dwords that has.
    Wide,
    /// Numbers of `size` bytes, in `radix` unless their prefix says otherwise.
    Plain { radix: u8, size: u8 },
}

impl Notation {
    pub const BYTES: Notation = Notation::Hex(1);
    pub const DWORDS: Notation = Notation::Hex(4);

    /// The hex notation that holds most of the code in `values`.
    pub fn hex_of(values: &mut dyn Iterator<Item = Token<'_>>) -> Notation {
        // Twice the bytes of code in each notation.
        let (mut bytes, mut small, mut halves, mut dwords, mut qwords, mut unbroken) =
            (0, 0, 0, 0, 0, 0);
        let mut has_prefixed_dword = false;
        for value in values.filter(|value| value.is_number() || value.is_damaged_number()) {
            match (value.prefix == Prefix::Hex, value.width) {
                (true, ..=2) => small += 2,
                (true, 3..=4) => halves += value.width,
                (true, 5..=8) => (dwords, has_prefixed_dword) = (dwords + 8, true),
                (true, 15..=16) => qwords += 16,
                (true, 9..=14) => dwords += 1,
                (false, ..=3) => bytes += 2,
                (false, 7..=9) => dwords += 8,
                (_, width) => unbroken += width,
            }
        }
        // Beside a dword, `0x0` is more likely a dword that lost its zeros.
        if has_prefixed_dword {
            (small, dwords, halves) = (small / 2, dwords + halves, 0);
        }
        let weights = [
            (Notation::Hex(2), halves),
            (Notation::BYTES, bytes + small),
            (Notation::DWORDS, dwords),
            (Notation::Hex(8), qwords),
            (Notation::Unbroken, unbroken),
        ];
        match weights.into_iter().max_by_key(|&(_, weight)| weight) {
            Some((notation, 1..)) => notation,
            _ => Notation::BYTES,
        }
    }

    /// The other notations that every one of `values` could be in.
    pub fn others_of(mut values: Vec<Token<'_>>) -> Vec<Notation> {
        values.retain(|value| value.kind != Kind::Angle);
        let widest = values.iter().map(|value| value.width).max();
        let common_width = widest.filter(|&widest| values.iter().all(|v| v.width == widest));
        let is_padded = values.iter().any(|value| matches!(value.text, [b'0', _, ..]));
        let if_all_fit = |(radix, size): (u8, u8)| {
            let notation = Notation::Plain { radix, size };
            let fits = |v: &Token<'_>| v.prefix != Prefix::Hex && notation.size_of(v).is_some();
            values.iter().all(fits).then_some(notation)
        };
        // Dumps pad their numbers to the width of the largest, and programs do not pad at all.
        let padded = match common_width {
            Some(3) => &[(8, 1), (10, 1)][..],
            Some(5) => &[(10, 2)],
            Some(6) => &[(8, 2)],
            Some(8) => &[(2, 1)],
            Some(10) => &[(10, 4)],
            Some(11) => &[(8, 4)],
            Some(32) => &[(2, 4)],
            // A debugger's octal has one zero before it.
            _ if widest == Some(12) && values.iter().all(|value| value.text[0] == b'0') => {
                &[(8, 4)]
            }
            _ => &[],
        };
        let mut found = Vec::new();
        padded.iter().for_each(|&plain| found.extend(if_all_fit(plain)));
        // Pairs of digits are hex bytes, however well they would decode as decimal ones.
        if !is_padded && common_width != Some(2) {
            let unpadded = [(10, 1), (10, 2), (10, 4)].into_iter().find_map(if_all_fit);
            found.extend(unpadded.filter(|unpadded| found.last() != Some(unpadded)));
        }
        // What `%x` prints.
        if let (Some(width @ (2 | 8)), None) = (widest, common_width)
            && found.is_empty()
            && !is_padded
        {
            found.extend(if_all_fit((16, width as u8 / 2)));
        }
        found
    }

    /// The size of a value, which in unbroken hex is any.
    pub fn value_size(self) -> Option<usize> {
        match self {
            Notation::Hex(size) | Notation::Plain { size, .. } => Some(size.into()),
            Notation::Unbroken | Notation::Wide => None,
        }
    }

    /// The order that its values have if nothing says otherwise.
    pub fn usual_order(self) -> ByteOrder {
        let size = if self == Notation::Wide { Some(4) } else { self.value_size() };
        size.and_then(ByteOrder::of_size).unwrap_or(ByteOrder::Memory)
    }

    pub fn style(self) -> Style {
        match self {
            Notation::Hex(size) => Style::Numbers { radix: 16, size },
            Notation::Plain { radix, size } => Style::Numbers { radix, size },
            Notation::Unbroken => Style::Unbroken,
            Notation::Wide => Style::Wide,
        }
    }

    /// How many bytes `value` spells, if it is in this notation.
    #[inline]
    pub fn size_of(self, value: &Token<'_>) -> Option<usize> {
        if !value.is_number() {
            return None;
        }
        match (self, value.prefix) {
            (Notation::Hex(size), Prefix::None) => {
                (value.width == 2 * usize::from(size)).then_some(size.into())
            }
            (Notation::Hex(size), Prefix::Hex) => {
                (value.width <= 2 * usize::from(size)).then_some(size.into())
            }
            (Notation::Unbroken, Prefix::None | Prefix::Hex) => {
                let is_pairs = value.prefix == Prefix::None || value.width > 16;
                (is_pairs && value.width.is_multiple_of(2)).then_some(value.width / 2)
            }
            (Notation::Wide, Prefix::None | Prefix::Hex) => {
                let width =
                    value.width + usize::from(value.prefix == Prefix::Hex) * (value.width % 2);
                (width.is_multiple_of(8) && width <= 40).then_some(width / 2)
            }
            (Notation::Hex(size), Prefix::Binary) | (Notation::Plain { size, .. }, _) => {
                let radix = if let Notation::Plain { radix, .. } = self { radix } else { 2 };
                let bits = 8 * u32::from(size) - u32::from(value.prefix == Prefix::Minus);
                let magnitude = value.value(radix)? - u64::from(value.prefix == Prefix::Minus);
                (magnitude.checked_shr(bits).unwrap_or(0) == 0).then_some(size.into())
            }
            _ => None,
        }
    }

    /// Whether `value` is in this notation, with a byte for each two of its digits.
    #[inline]
    pub fn reads_as_pairs(self, value: &Token<'_>) -> bool {
        matches!(self, Notation::Hex(_) | Notation::Unbroken)
            && matches!(value.prefix, Prefix::None | Prefix::Hex)
            && self.size_of(value).is_some_and(|size| 2 * size == value.width)
    }

    /// Appends a value that is in this notation, most significant byte first. A wide one is split
    /// into dwords, the lowest first.
    #[inline]
    pub fn append(self, value: &Token<'_>, out: &mut Vec<u8>) {
        let (radix, size) = match self {
            Notation::Hex(size) => (16, size),
            Notation::Plain { radix, size } => (radix, size),
            Notation::Wide => {
                let digits: Vec<u8> = value.digits().collect();
                let dword =
                    |digits: &[u8]| digits.iter().fold(0, |sum, &d| sum << 4 | u32::from(d));
                return out.extend(digits.rchunks(8).map(dword).flat_map(u32::to_be_bytes));
            }
            Notation::Unbroken => return append_pairs(value.body, out),
        };
        let magnitude = value.value(radix).unwrap_or_default();
        let number =
            if value.prefix == Prefix::Minus { magnitude.wrapping_neg() } else { magnitude };
        out.extend_from_slice(&number.to_be_bytes()[8 - usize::from(size)..]);
    }
}

/// Appends a byte for each two hex digits.
#[inline]
pub(crate) fn append_pairs(digits: &[u8], out: &mut Vec<u8>) {
    let mut digits = digits.iter().filter(|&&byte| !is_grouping(byte));
    while let (Some(&high), Some(&low)) = (digits.next(), digits.next()) {
        out.push(digit_value(high) << 4 | digit_value(low));
    }
}

/// The bytes of a string with escapes, or the offset in its body of what is not understood.
pub(crate) fn unescape(string: &Token<'_>, out: &mut Vec<u8>) -> Result<(), usize> {
    // LLVM's own strings have two hex digits straight after the backslash.
    let is_llvm = string.text.starts_with(b"c");
    let is_hex = u8::is_ascii_hexdigit;
    let mut rest = string.body;
    while !rest.is_empty() {
        let at = string.body.len() - rest.len();
        let (byte, length) = match rest {
            [b'\\', high, low, ..] if is_llvm && is_hex(high) && is_hex(low) => {
                (digit_value(*high) << 4 | digit_value(*low), 3)
            }
            [b'\\', b'x', high, low, ..] if is_hex(high) && is_hex(low) => {
                (digit_value(*high) << 4 | digit_value(*low), 4)
            }
            [b'\\', b'0'..=b'7', ..] => {
                let digits =
                    rest[1..].iter().take(3).take_while(|digit| matches!(digit, b'0'..=b'7'));
                let value =
                    digits.clone().fold(0, |value, digit| value * 8 + u32::from(digit - b'0'));
                (u8::try_from(value).map_err(|_| at)?, 1 + digits.count())
            }
            [b'\\', letter, ..] => {
                let index = b"abtnvfr\\'\"?".iter().position(|known| known == letter).ok_or(at)?;
                (b"\x07\x08\t\n\x0b\x0c\r\\'\"?"[index], 2)
            }
            [byte, ..] if byte.is_ascii() && *byte != b'\\' => (*byte, 1),
            _ => return Err(at),
        };
        out.push(byte);
        rest = &rest[length..];
    }
    Ok(())
}
