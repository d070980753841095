//! Questions for a decoder, and LLVM's answers.

use anyhow::{Context, Result, ensure};

/// The length of the longest instruction.
pub const PROBE_BYTES: usize = 20;

/// No instruction starts with this dword on any target, so LLVM stops reading at it.
pub const FILLER: u32 = u32::MAX;

/// This many top bits choose a format, or a few related ones. Probes that share them are a group.
pub const GROUP_BITS: u32 = 6;

/// The bytes to decode: perhaps an instruction, and whatever follows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Probe(pub [u32; PROBE_BYTES / 4]);

impl Probe {
    /// As many of these bytes as fit, followed by filler.
    pub fn from_bytes(start: &[u8]) -> Probe {
        let bytes: [u8; PROBE_BYTES] = std::array::from_fn(|at| *start.get(at).unwrap_or(&0xff));
        Probe(std::array::from_fn(|dword| u32::from_le_bytes(bytes.as_chunks().0[dword])))
    }

    pub fn from_hex(text: &str) -> Result<Probe> {
        ensure!(text.len() <= 2 * PROBE_BYTES, "`{text}` is longer than any instruction");
        let byte = |at: usize| u8::from_str_radix(text.get(at..at + 2)?, 16).ok();
        let bytes: Option<Vec<u8>> = (0..text.len()).step_by(2).map(byte).collect();
        Ok(Probe::from_bytes(&bytes.with_context(|| format!("`{text}` is not hex bytes"))?))
    }

    pub fn bytes(self) -> [u8; PROBE_BYTES] {
        std::array::from_fn(|at| self.0[at / 4].to_le_bytes()[at % 4])
    }

    /// The length without the filler at the end.
    pub fn unfilled_length(self) -> usize {
        4 * self.0.iter().rposition(|&dword| dword != FILLER).map_or(1, |last| last + 1)
    }

    /// Keeps `length` bytes, and replaces the rest by filler.
    pub fn cut(self, length: usize) -> Probe {
        Probe::from_bytes(&self.bytes()[..length])
    }

    /// The highest `count` bits of the first dword.
    pub fn top_bits(self, count: u32) -> u32 {
        self.0[0] >> (32 - count)
    }

    /// Sets `width` bits from `low` upward, as far as the end of their dword.
    pub fn with_bits(mut self, low: usize, width: usize, value: u32) -> Probe {
        let mask = (u32::MAX >> (32 - width)) << (low % 32);
        let dword = &mut self.0[low / 32];
        *dword = *dword & !mask | value << (low % 32) & mask;
        self
    }

    pub fn bit(self, bit: usize) -> bool {
        self.0[bit / 32] >> (bit % 32) & 1 == 1
    }

    pub fn flipped(mut self, bit: usize) -> Probe {
        self.0[bit / 32] ^= 1 << (bit % 32);
        self
    }
}

pub fn hex(bytes: &[u8]) -> String {
    let digits = bytes.iter().flat_map(|byte| [byte >> 4, byte & 15]);
    digits.map(|digit| char::from(b"0123456789abcdef"[usize::from(digit)])).collect()
}

/// The instruction at the start of a probe.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    /// Without padding and trailing comments.
    pub text: String,
    /// The bytes consumed.
    pub length: usize,
    /// The canonical bytes, whose length can differ.
    pub encoding: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tier {
    /// LLVM decodes it, and assembles the text back to the same bytes.
    Legal,
    /// LLVM decodes it, in spite of stray bits, bad registers or broken constraints.
    Odd,
    /// LLVM refuses it.
    Invalid,
}

/// A probe with what LLVM says of it.
#[derive(Clone, Debug)]
pub struct Case {
    pub probe: Probe,
    pub tier: Tier,
    /// Absent in the invalid tier.
    pub reading: Option<Reading>,
    /// What the text assembles to, if it does.
    pub assembled: Option<Probe>,
}

impl Case {
    /// The instruction's bytes or, where there is none, all but the filler.
    pub fn code(&self) -> Vec<u8> {
        let length = self.reading.as_ref().map(|reading| reading.length);
        self.probe.bytes()[..length.unwrap_or(self.probe.unfilled_length())].to_vec()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hex_is_in_memory_order_and_filled() {
        let probe = Probe::from_hex("01050a06").unwrap();
        assert_eq!(probe.0, [0x060a0501, FILLER, FILLER, FILLER, FILLER]);
        assert_eq!(hex(&probe.bytes()[..probe.unfilled_length()]), "01050a06");
        assert!(Probe::from_hex("01050").is_err());
    }

    #[test]
    fn setting_bits_leaves_the_others() {
        let probe = Probe([0; 5]).with_bits(36, 4, 0xff).with_bits(28, 9, 0x1ff);
        assert_eq!(probe.0, [0xf000_0000, 0xf0, 0, 0, 0]);
    }
}
