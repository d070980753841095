//! The rows that only an instruction that does not decode has a use for.

use super::{DOCUMENTED, EXTENSIONS, Format, LAYOUTS, Layout, NEEDS, Name, PATTERNS, Pattern};
use crate::target::Features;

/// Dwords that may follow those of a format, such as DPP16.
#[derive(Debug)]
pub(crate) struct Extension {
    pub(super) announcement: u16,
    pub(super) layout: u16,
}

impl Extension {
    /// The field and the value that say that they follow.
    pub fn announcement(&self) -> &'static Pattern {
        &PATTERNS[usize::from(self.announcement)]
    }

    /// That of some form that has them.
    pub fn layout(&self) -> &'static Layout {
        &LAYOUTS[usize::from(self.layout)]
    }
}

/// An opcode that a document names and LLVM does not decode.
#[derive(Debug)]
pub(crate) struct Documented {
    pub mnemonic: Name,
    pub source: Name,
    pub(super) opcode: u16,
    pub(super) needs: u8,
}

impl Format {
    pub fn has_opcode_within(&self, bytes: u8) -> bool {
        self.opcode.high.end().max(self.opcode.low.end()) <= 8 * bytes
    }

    pub fn extensions(&self) -> &'static [Extension] {
        &EXTENSIONS[self.extensions.range()]
    }

    pub fn documented(&self, opcode: u32, features: Features) -> Option<&'static Documented> {
        DOCUMENTED[self.documented.range()].iter().find(|row| {
            u32::from(row.opcode) == opcode && NEEDS[usize::from(row.needs)].are_met_by(features)
        })
    }
}
