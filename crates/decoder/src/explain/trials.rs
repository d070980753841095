//! The parts of an explanation that editing needs of each value that it tries.

use alloc::string::String;

use super::fields::Evidence;
use crate::print::Recorder;
use crate::sink::HighVgprs;
use crate::{Context, Field, Instruction};

impl Instruction {
    /// How many reasons the assembler would have to refuse its text.
    pub(crate) fn objection_count(&self) -> usize {
        self.notebook(Context::default()).objections.len()
    }

    /// The bytes that its fields cover, which for a word with an unknown opcode are more than it consumed.
    pub(crate) fn size_by_format(&self) -> usize {
        let places = self.notebook(Context::default()).places;
        let ends = places.iter().flat_map(|place| place.bits.runs()).map(|run| run.end());
        usize::from(ends.max().unwrap_or(0)).div_ceil(8)
    }

    /// The meaning here of the bits that `field` has in another instruction.
    pub(crate) fn meaning_of(&self, field: &Field, context: Context) -> Option<String> {
        let (recorder, notebook) = (Recorder::of(self, HighVgprs::NONE), self.notebook(context));
        let (fields, _) = Evidence::new(self, &recorder, &notebook).fields();
        let mut all = fields.iter().flat_map(|whole| whole.parts.iter().chain([whole]));
        let same =
            all.clone().rfind(|other| (other.name, &other.bits) == (field.name, &field.bits));
        // A sub-field may be gone with its new value, and then its field tells what that means.
        let &(high, low) = field.bits.first()?;
        let holds = |other: &&Field| other.bits.iter().any(|run| run.0 >= high && run.1 <= low);
        Some(same.or_else(|| all.find(holds))?.meaning.clone())
    }
}
