//! When SDWA leaves some of the destination as it was.

use super::Kind;
use crate::isa::Bits;
use crate::isa::Code;
use crate::model::Access;
use crate::sink::FactSheet;
use crate::sink::Notebook;
use crate::sink::{Printer, Sink};

/// Prints nothing, as other slots spell its fields.
#[derive(Debug)]
pub(crate) struct KeptBits {
    written_part: Bits,
    other_bits: Bits,
}

pub(super) mod vocabulary {
    use super::*;

    pub const fn kept_bits(written_part: Bits, other_bits: Bits) -> KeptBits {
        KeptBits { written_part, other_bits }
    }
}

const WHOLE_DWORD: u32 = 6;
const PRESERVE: u32 = 2;

impl Kind for KeptBits {
    fn gather(&self, code: &Code, sheet: &mut FactSheet<'_>) {
        if code.get(self.other_bits) == PRESERVE && code.get(self.written_part) != WHOLE_DWORD {
            sheet.weaken_vgpr_writes(Access::PartialWrite);
        }
    }

    fn print(&self, _code: &Code, _out: &mut Printer<impl Sink>) {}

    fn describe(&self, _code: &Code, _notebook: &mut Notebook) {}
}
