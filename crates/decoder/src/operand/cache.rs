//! The temporal hint of gfx12, whose names depend on the kind of access and on the scope.

use super::Kind;
use crate::bits::Bits;
use crate::code::Code;
use crate::print::{Printer, Sink};
use crate::{FieldRole, TokenKind};

#[derive(Debug)]
pub(crate) struct TemporalHint {
    access: MemoryAccess,
    hint: Bits,
    scope: Bits,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MemoryAccess {
    Load,
    Store,
    Atomic,
}

pub(super) mod vocabulary {
    use super::*;

    pub const LOAD: MemoryAccess = MemoryAccess::Load;
    pub const STORE: MemoryAccess = MemoryAccess::Store;
    pub const ATOMIC: MemoryAccess = MemoryAccess::Atomic;

    pub const fn temporal_hint(access: MemoryAccess, hint: Bits, scope: Bits) -> TemporalHint {
        TemporalHint { access, hint, scope }
    }
}

const DEVICE_SCOPE: u32 = 2;
const SYSTEM_SCOPE: u32 = 3;

impl MemoryAccess {
    fn prefix(self) -> &'static str {
        match self {
            MemoryAccess::Load => "TH_LOAD_",
            MemoryAccess::Store => "TH_STORE_",
            MemoryAccess::Atomic => "TH_ATOMIC_",
        }
    }

    /// `None` for a combination that has no name.
    fn hint_name(self, hint: u32, scope: u32) -> Option<&'static str> {
        use MemoryAccess::*;
        Some(match (self, hint) {
            (Atomic, 4..) if scope < DEVICE_SCOPE => return None,
            (Atomic, _) => [
                "RT",
                "RETURN",
                "NT",
                "NT_RETURN",
                "CASCADE_RT",
                "CASCADE_RT",
                "CASCADE_NT",
                "CASCADE_NT",
            ][hint as usize],
            (_, 3) if scope == SYSTEM_SCOPE => "BYPASS",
            (Load, 3) => "LU",
            (Load, 7) => return None,
            _ => ["RT", "NT", "HT", "WB", "NT_RT", "RT_NT", "NT_HT", "NT_WB"][hint as usize],
        })
    }
}

impl Kind for TemporalHint {
    #[inline]
    fn print(&self, code: &Code, out: &mut Printer<impl Sink>) {
        let hint = code.get(self.hint);
        if hint == 0 {
            return out.link_silent(self.hint, FieldRole::Modifier);
        }
        let start = out.start_modifier("th:");
        let name = self.access.hint_name(hint, code.get(self.scope));
        if name.is_some() || self.access == MemoryAccess::Atomic {
            out.word(self.access.prefix());
        }
        match name {
            Some(name) => out.word(name),
            None => out.hex(TokenKind::Modifier, hint.into()),
        }
        out.link(self.hint, FieldRole::Modifier, start);
    }
}
