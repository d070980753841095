//! Names in expressions: what they stand for, and their relocations.

use alloc::format;
use alloc::string::String;

/// What a name stands for in an expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Symbol {
    /// As from `.set`.
    Constant(i64),
    /// A label. In a literal, it is its distance from that literal.
    Address(u64),
    /// A number that was not known in time for an inline constant, such as one that is set later.
    Late(i64),
    /// A label that is left to a linker, as a global one is. Only its distance from another label
    /// of its section is known.
    Relocatable {
        /// Any number that tells sections apart, of which 0 is that of an [`Address`](Self::Address).
        section: u32,
        /// Its address within the section.
        offset: u64,
    },
    /// A symbol that is defined in another file.
    External,
}

/// For each kind of register, one more than the highest number that is named.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RegisterCounts {
    /// Of SGPRs.
    pub sgprs: u16,
    /// Of VGPRs.
    pub vgprs: u16,
    /// Of AGPRs.
    pub agprs: u16,
}

/// Looks up a name. One that it does not know is left 0, with a warning. Only the value of a
/// [`Constant`](Symbol::Constant) decides the size of an instruction.
pub type Symbols<'a> = &'a dyn Fn(&str) -> Option<Symbol>;

/// What may follow a symbol's `@`, and whether the linker then gives a distance from the PC.
const RELOCATIONS: [(&str, bool); 9] = [
    ("abs32@lo", false),
    ("abs32@hi", false),
    ("abs64", false),
    ("rel32@lo", true),
    ("rel32@hi", true),
    ("rel64", true),
    ("gotpcrel", true),
    ("gotpcrel32@lo", true),
    ("gotpcrel32@hi", true),
];

/// A symbol, and the row of its relocation if it has one.
type Relocated<'a> = (&'a str, Option<(&'static str, bool)>);

pub(crate) fn split_relocation(text: &str) -> Result<Relocated<'_>, String> {
    let start = if text.starts_with('"') { text.rfind('"').unwrap_or(0) } else { 0 };
    let Some(at) = text[start..].find('@').map(|at| start + at) else { return Ok((text, None)) };
    match RELOCATIONS.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(&text[at + 1..])) {
        None => Err(format!("the relocations are @{}", RELOCATIONS.map(|row| row.0).join(", @"))),
        known => Ok((&text[..at], known)),
    }
}
