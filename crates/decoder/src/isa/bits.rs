//! Runs of bits, and the words that they are read from and written to.

use alloc::vec::Vec;

/// The longest instruction, in bytes.
pub(crate) const MAX_SIZE: usize = 20;

/// A run of bits within one dword.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bits {
    pub low: u8,
    pub width: u8,
}

impl Bits {
    /// Stands for a field that a format lacks: it reads as zero and ignores writes.
    pub const NONE: Bits = Bits::new(0, 0);

    pub const fn new(low: u8, width: u8) -> Bits {
        Bits { low, width }
    }

    /// The `width` bits that start `offset` above the lowest of this run.
    pub const fn part(self, offset: u8, width: u8) -> Bits {
        Bits::new(self.low + offset, width)
    }

    pub const fn exists(self) -> bool {
        self.width != 0
    }

    /// The value with every bit set.
    pub const fn max(self) -> u32 {
        ((1_u64 << self.width) - 1) as u32
    }

    /// Its bits among the first 128.
    pub const fn mask(self) -> u128 {
        (self.max() as u128).unbounded_shl(self.low as u32)
    }

    pub const fn end(self) -> u8 {
        self.low + self.width
    }

    pub const fn overlaps(self, other: Bits) -> bool {
        self.low < other.end() && other.low < self.end() && self.exists() && other.exists()
    }
}

/// A field that may be in two places.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SplitBits {
    pub high: Bits,
    pub low: Bits,
}

impl SplitBits {
    pub const fn new(high: Bits, low: Bits) -> SplitBits {
        SplitBits { high, low }
    }

    pub const fn whole(bits: Bits) -> SplitBits {
        SplitBits::new(Bits::NONE, bits)
    }

    pub const fn overlaps(self, other: Bits) -> bool {
        self.high.overlaps(other) || self.low.overlaps(other)
    }

    /// Most significant first.
    pub fn runs(self) -> impl Iterator<Item = Bits> + Clone {
        [self.high, self.low].into_iter().filter(|run| run.exists())
    }

    /// The runs as [`Field::bits`](crate::Field::bits) has them.
    pub fn ranges(self) -> Vec<(u8, u8)> {
        self.runs().map(|run| (run.end() - 1, run.low)).collect()
    }
}

/// Up to four runs that one modifier reads.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BitsList {
    runs: [Bits; 4],
    len: u8,
}

impl BitsList {
    pub const fn new(first: Bits) -> BitsList {
        BitsList { runs: [first; 4], len: 1 }
    }

    pub const fn push(&mut self, next: Bits) {
        self.runs[self.len as usize] = next;
        self.len += 1;
    }

    pub fn runs(&self) -> &[Bits] {
        &self.runs[..usize::from(self.len)]
    }
}

/// An instruction's bytes, padded with zeros so that no read needs a bounds check.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Words(pub [u8; 32]);

impl Words {
    /// Takes as many of `bytes` as an instruction can have.
    pub fn load(bytes: &[u8]) -> Words {
        let mut words = Words::default();
        words.reload(bytes);
        words
    }

    /// Does that in place, and gives their count.
    #[inline]
    pub fn reload(&mut self, bytes: &[u8]) -> u8 {
        let Some(whole) = bytes.first_chunk::<MAX_SIZE>() else { return self.reload_few(bytes) };
        self.0[..MAX_SIZE].copy_from_slice(whole);
        MAX_SIZE as u8
    }

    /// Apart, or the compiler would make both copies into one call for any size.
    #[inline(never)]
    fn reload_few(&mut self, bytes: &[u8]) -> u8 {
        *self = Words::default();
        self.0[..bytes.len()].copy_from_slice(bytes);
        bytes.len() as u8
    }

    #[inline]
    fn dword(&self, bits: Bits) -> u32 {
        u32::from_le_bytes(self.0.as_chunks().0[usize::from(bits.low / 32)])
    }

    #[inline]
    pub fn get(&self, bits: Bits) -> u32 {
        self.dword(bits) >> (bits.low % 32) & bits.max()
    }

    #[inline]
    pub fn get_split(&self, bits: SplitBits) -> u32 {
        if !bits.high.exists() {
            return self.get(bits.low);
        }
        (u64::from(self.get(bits.high)) << bits.low.width) as u32 | self.get(bits.low)
    }

    /// Writes as much of `value` as fits.
    pub fn set(&mut self, bits: Bits, value: u32) {
        let shift = bits.low % 32;
        let dword = self.dword(bits) & !(bits.max() << shift) | (value & bits.max()) << shift;
        self.0.as_chunks_mut().0[usize::from(bits.low / 32)] = dword.to_le_bytes();
    }

    pub fn set_split(&mut self, bits: SplitBits, value: u32) {
        self.set(bits.low, value);
        self.set(bits.high, value.unbounded_shr(bits.low.width.into()));
    }

    /// These bits set, and no others.
    pub fn mask(runs: impl IntoIterator<Item = Bits>) -> Words {
        let mut mask = Words::default();
        runs.into_iter().for_each(|run| mask.set(run, u32::MAX));
        mask
    }

    /// The first four dwords, which is as far as patterns reach.
    #[inline]
    pub fn head(&self) -> u128 {
        u128::from_le_bytes(self.0.as_chunks().0[0])
    }

    pub fn of_head(head: u128) -> Words {
        let mut words = Words::default();
        words.set_head(head);
        words
    }

    pub fn set_head(&mut self, head: u128) {
        self.0.as_chunks_mut().0[0] = head.to_le_bytes();
    }
}

/// Reads the low `width` bits of `value` as two's complement.
pub(crate) const fn sign_extend(value: u32, width: u8) -> i32 {
    ((value << (32 - width)) as i32) >> (32 - width)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn writing_a_field_changes_its_bits_and_no_others() {
        let bit = |words: &Words, index: u8| words.0[usize::from(index / 8)] >> (index % 8) & 1;
        let runs =
            (0..160).flat_map(|low| (0..=32 - low % 32).map(move |width| Bits::new(low, width)));
        for bits in runs {
            for (fill, value) in [(0x00, u32::MAX), (0xff, 0), (0xa5, 0x9e37_79b9)] {
                let before = Words([fill; 32]);
                let mut after = before;
                after.set(bits, value);
                assert_eq!(after.get(bits), value & bits.max());
                let changed =
                    (0..=u8::MAX).filter(|&index| bit(&before, index) != bit(&after, index));
                assert!(
                    changed.into_iter().all(|index| bits.overlaps(Bits::new(index, 1))),
                    "{bits:?}"
                );
            }
        }
    }
}
