//! Where operands say why LLVM would not assemble their text.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::Place;
use crate::isa::Bits;

/// It allocates nothing until there is an objection.
#[derive(Default)]
pub(crate) struct Objections<'a> {
    /// For the names of the fields. Whoever only asks whether there is an objection may leave it empty.
    pub places: &'a [Place],
    /// Clauses, each once.
    pub reasons: Vec<String>,
}

impl Objections<'_> {
    pub fn name_of(&self, bits: Bits) -> &'static str {
        Place::of(self.places, bits).map_or("", |place| place.name)
    }

    pub fn add(&mut self, reason: impl Into<String>) {
        let reason = reason.into();
        if !self.reasons.contains(&reason) {
            self.reasons.push(reason);
        }
    }

    /// Adds a clause that starts with the name of the field that has these bits.
    pub fn about_field(&mut self, bits: Bits, predicate: &str) {
        self.add(format!("{} {predicate}", self.name_of(bits)));
    }

    /// Objects to a 64-bit literal whose text LLVM's assembler would take for a shorter one.
    pub fn doubt_f64_literal(&mut self, literal: u64) {
        if (i32::MIN.into()..0).contains(&(literal as i64)) {
            self.add(format!(
                "it takes {literal:#x} for a 32-bit integer, and so for the high half of an f64"
            ));
        }
    }
}
