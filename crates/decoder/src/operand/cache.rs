//! The temporal hint of gfx12, whose names depend on the kind of access and on the scope.

use alloc::format;
use alloc::vec::Vec;

use super::{Kind, Policy};
use crate::isa::Bits;
use crate::isa::Code;
use crate::sink::Encoder;
use crate::sink::Notebook;
use crate::sink::Objections;
use crate::sink::{Printer, Sink};
use crate::syntax::{Cursor, Mistake};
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
    /// A write-back or an invalidation, whose hints have the names of a load's.
    Upkeep,
}

pub(super) mod vocabulary {
    use super::*;

    pub const LOAD: MemoryAccess = MemoryAccess::Load;
    pub const STORE: MemoryAccess = MemoryAccess::Store;
    pub const ATOMIC: MemoryAccess = MemoryAccess::Atomic;
    pub const UPKEEP: MemoryAccess = MemoryAccess::Upkeep;

    pub const fn temporal_hint(access: MemoryAccess, hint: Bits, scope: Bits) -> TemporalHint {
        TemporalHint { access, hint, scope }
    }
}

const DEVICE_SCOPE: u32 = 2;
const SYSTEM_SCOPE: u32 = 3;

impl MemoryAccess {
    fn prefix(self) -> &'static str {
        match self {
            MemoryAccess::Load | MemoryAccess::Upkeep => "TH_LOAD_",
            MemoryAccess::Store => "TH_STORE_",
            MemoryAccess::Atomic => "TH_ATOMIC_",
        }
    }

    fn read_hint(self, scope: u32, text: &mut Cursor<'_>) -> Result<u32, Mistake> {
        let mut names: Vec<(u32, &str)> =
            (0..8).filter_map(|hint| Some((hint, self.hint_name(hint, scope)?))).collect();
        names.dedup_by_key(|(_, name)| *name);
        let written = match text.ahead(0).strip_prefix(self.prefix()) {
            Some("RT_RETURN") => "RETURN",
            Some(name) => name,
            None if text.ahead(0) == "TH_DEFAULT" => "RT",
            None => "",
        };
        if let Some(&(hint, _)) = names.iter().find(|(_, name)| *name == written) {
            text.advance();
            return Ok(hint);
        }
        let names: Vec<&str> = names.into_iter().map(|(_, name)| name).collect();
        let message =
            format!("at this scope th takes {} and one of {}", self.prefix(), names.join(", "));
        Err(Mistake::new(text.here(), message))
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
            (Load | Upkeep, 3) => "LU",
            (Load | Upkeep, 7) => return None,
            _ => ["RT", "NT", "HT", "WB", "NT_RT", "RT_NT", "NT_HT", "NT_WB"][hint as usize],
        })
    }
}

fn policy_meaning(name: &str) -> &'static str {
    match name {
        "RT" => "regular: the caches expect the data to be used again",
        "NT" => "non-temporal: the caches expect no reuse",
        "HT" => "high priority: the caches keep the data in preference to other data",
        "LU" => "last use: the caches may drop the data after this read",
        "WB" => "write-back: the data stays in the cache, with high priority",
        "NT_RT" => "non-temporal in the near caches, regular in the far ones",
        "RT_NT" => "regular in the near caches, non-temporal in the far ones",
        "NT_HT" => "non-temporal in the near caches, high priority in the far ones",
        "NT_WB" => "non-temporal in the near caches, write-back in the far ones",
        _ => "bypasses the caches",
    }
}

/// The name of each bit of an atomic's hint, and its meanings when clear and when set.
const ATOMIC_BITS: [(&str, [&str; 2]); 3] = [
    ("RETURN", ["nothing is returned", "returns the value that was in memory before"]),
    ("NT", ["regular caching", "non-temporal: the caches expect no reuse"]),
    (
        "CASCADE",
        [
            "done at its scope at once",
            "unless it returns a value, it may be done in a near cache and passed on later",
        ],
    ),
];

impl TemporalHint {
    /// What the names of its values start with.
    pub fn prefix(&self) -> &'static str {
        self.access.prefix()
    }

    pub fn policy(&self, code: &Code) -> Policy {
        if self.is_atomic() && code.get(self.hint) == 1 {
            Policy::Returning
        } else {
            Policy::Caching
        }
    }

    pub fn is_atomic(&self) -> bool {
        self.access == MemoryAccess::Atomic
    }
}

impl Kind for TemporalHint {
    fn assemble_modifier(&self, encoder: &mut Encoder<'_>) -> Result<(), Mistake> {
        let is_system_scope = encoder.has_tokens(&["scope", ":", "SCOPE_SYS"]);
        let scope = if is_system_scope { SYSTEM_SCOPE } else { DEVICE_SCOPE };
        let read = |text: &mut Cursor<'_>| self.access.read_hint(scope, text);
        let Some((hint, span)) = encoder.modifier("th", read)? else {
            let must_return = encoder.code.is_set(self.hint);
            return if must_return { Err(encoder.missing("th:TH_ATOMIC_RETURN")) } else { Ok(()) };
        };
        encoder.set(self.hint, hint, span)
    }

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

    fn object(&self, code: &Code, objections: &mut Objections<'_>) {
        let hint = code.get(self.hint);
        let name = self.access.hint_name(hint, code.get(self.scope));
        if name.is_none() {
            objections.add(format!("TH = {hint} is a reserved value for this access and scope"));
        }
        if self.access != MemoryAccess::Atomic {
            return;
        }
        if hint == 3 && code.get(self.scope) == SYSTEM_SCOPE {
            objections.add(
                "it takes TH = 3 at system scope for a bypass, which an atomic cannot ask for",
            );
        }
        if name.is_some() && matches!(hint, 5 | 7) {
            objections.add("an atomic cannot both cascade and return a value; the text leaves out the RETURN bit");
        }
    }

    fn describe(&self, code: &Code, notebook: &mut Notebook) {
        let hint = code.get(self.hint);
        let name = self.access.hint_name(hint, code.get(self.scope));
        if self.access == MemoryAccess::Upkeep {
            return notebook.say(self.hint, "no documented effect, as no data is fetched".into());
        }
        if self.access != MemoryAccess::Atomic {
            return notebook.say(self.hint, name.map_or("a reserved value", policy_meaning).into());
        }
        for (index, (name, meanings)) in (0..self.hint.width).zip(ATOMIC_BITS) {
            let bit = self.hint.part(index, 1);
            let meaning = meanings[code.get(bit) as usize];
            notebook.part(name, bit, meaning.into(), index == 0 || code.is_set(bit));
        }
    }
}
