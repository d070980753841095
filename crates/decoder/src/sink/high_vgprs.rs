//! On gfx1250, a VGPR's number has high bits that are not in the instruction.

use crate::isa::Bits;

/// For each of the four pairs of high bits, its value and the fields that take it.
#[derive(Clone, Copy, Default)]
pub(crate) struct HighVgprs {
    pub pairs: u8,
    pub fields: [u128; 4],
}

impl HighVgprs {
    pub const NONE: &HighVgprs = &HighVgprs { pairs: 0, fields: [0; 4] };

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.pairs == 0
    }

    /// What to add to the VGPR number in `field`.
    #[inline]
    pub fn offset(&self, field: Bits) -> u16 {
        if self.is_empty() {
            return 0;
        }
        let pair = self.fields.iter().position(|fields| fields & field.mask() != 0);
        pair.map_or(0, |pair| 256 * u16::from(self.pairs >> (2 * pair) & 3))
    }
}
