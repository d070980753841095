//! Text that is padded to a fixed size, and so is copied in a move or two.

/// Up to `N` ASCII characters.
#[derive(Clone, Copy, Debug)]
pub(crate) struct InlineText<const N: usize = 8> {
    /// Zeros follow the text.
    pub padded: [u8; N],
    len: u8,
}

impl<const N: usize> InlineText<N> {
    pub const EMPTY: Self = InlineText::of("");

    pub const fn of(text: &str) -> Self {
        InlineText::of_bytes(text.as_bytes())
    }

    pub const fn of_bytes(text: &[u8]) -> Self {
        let mut padded = [0; N];
        padded.split_at_mut(text.len()).0.copy_from_slice(text);
        InlineText { padded, len: text.len() as u8 }
    }

    /// The same text, with more room.
    pub const fn widened<const M: usize>(&self) -> InlineText<M> {
        InlineText::of_bytes(self.padded.split_at(self.len()).0)
    }

    /// This text and then `next`, which must fit.
    pub const fn then(mut self, next: Self) -> Self {
        let room = self.padded.split_at_mut(self.len as usize).1.split_at_mut(next.len()).0;
        room.copy_from_slice(next.padded.split_at(next.len()).0);
        InlineText { len: self.len + next.len, ..self }
    }

    #[inline]
    pub const fn len(&self) -> usize {
        self.len as usize
    }
}

impl InlineText {
    /// The first character is in the lowest byte.
    #[inline]
    const fn new(characters: u64, len: u32) -> InlineText {
        InlineText { padded: characters.to_le_bytes(), len: len as u8 }
    }

    /// The digits of a number below 1000.
    #[inline]
    pub const fn decimal(value: u32) -> InlineText {
        let digits = 0x30_3030 | (value / 100) | (value / 10 % 10) << 8 | (value % 10) << 16;
        let leading_zeros = (value < 100) as u32 + (value < 10) as u32;
        InlineText::new((digits >> (8 * leading_zeros)) as u64, 3 - leading_zeros)
    }

    /// The hex digits of a number, without zeros before them.
    #[inline]
    pub fn trimmed_hex(value: u32) -> InlineText {
        InlineText::hex(value, (value | 1).ilog2() / 4 + 1)
    }

    /// The last `digits` hex digits of `value`, of which there must be one to eight.
    #[inline]
    pub fn hex(value: u32, digits: u32) -> InlineText {
        const ONES: u64 = u64::MAX / 255;
        // Each nibble gets a byte, and all eight become digits at once.
        let mut nibbles = u64::from(value);
        nibbles = (nibbles << 16 | nibbles) & 0x0000_ffff_0000_ffff;
        nibbles = (nibbles << 8 | nibbles) & 0x00ff_00ff_00ff_00ff;
        nibbles = (nibbles << 4 | nibbles) & (15 * ONES);
        let is_letter = (nibbles + 6 * ONES) >> 4 & ONES;
        let text = nibbles + u64::from(b'0') * ONES + u64::from(b'a' - b'9' - 1) * is_letter;
        InlineText::new(text.swap_bytes() >> (8 * (8 - digits)), digits)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use alloc::format;

    #[test]
    fn numbers_are_spelled_as_format_spells_them() {
        let spells =
            |short: InlineText, text: &str| short.padded[..short.len()] == *text.as_bytes();
        for number in 0..1000 {
            assert!(spells(
                InlineText::of("v").then(InlineText::decimal(number)),
                &format!("v{number}")
            ));
            let value = number.wrapping_mul(0x9e37_79b9);
            for digits in 1..=8 {
                let all = format!("{value:08x}");
                assert!(spells(InlineText::hex(value, digits), &all[8 - digits as usize..]));
            }
        }
    }
}
