//! A run of code at an address.

use crate::line_map::LineMap;
use gfxlens_decoder::{Context, Instruction, Target};

/// Bytes that follow each other in memory, and where they came from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Region {
    pub(crate) address: u64,
    pub(crate) bytes: Vec<u8>,
    pub(crate) lines: LineMap,
}

impl Region {
    /// A region that came from no text.
    pub fn new(address: u64, bytes: Vec<u8>) -> Region {
        Region { address, bytes, lines: LineMap::default() }
    }

    /// The address of the first byte.
    pub fn address(&self) -> u64 {
        self.address
    }

    /// The bytes, in memory order.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The input line, from 1, of the byte at `offset`. `None` past the end and for binary input.
    pub fn line_of(&self, offset: usize) -> Option<usize> {
        self.bytes.get(offset).and_then(|_| self.lines.line_of(offset))
    }

    /// Decodes the region from its first byte to its last.
    pub fn instructions(&self, target: Target) -> impl Iterator<Item = (Context, Instruction)> {
        target.instructions(&self.bytes, Context::at(self.address))
    }

    /// The address that follows the last byte.
    pub(crate) fn end(&self) -> u64 {
        self.address.wrapping_add(self.bytes.len() as u64)
    }
}
