//! Explaining an instruction.
//!
//! Printing it tells which bits made which text, `places` lays out its fields, and in `describe` each
//! operand says what its bits mean. The other modules read those three, and the instruction's facts.

mod alternatives;
mod describe;
mod doubts;
mod effects;
mod fields;
mod hardware_fields;
mod operand_limits;
mod places;
mod problem;
mod reasons;
mod summary;
mod trials;
pub(crate) mod wording;
mod would_be;

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::decode::Failure;
use crate::isa::Bits;
use crate::print::Recorder;
use crate::sink::HighVgprs;
use crate::sink::Notebook;
use crate::{Context, Explanation, Instruction};
use fields::Evidence;
pub use summary::Phrase;

/// The first reason why LLVM would not assemble a valid instruction, and the bits that it is about.
pub(crate) fn objection(instruction: &Instruction) -> Option<(Bits, String)> {
    let notebook = || instruction.notebook(Context::default());
    let Notebook { objections, blamed, .. } = instruction.draws_objection().then(notebook)?;
    objections.into_iter().next().map(|reason| (blamed.unwrap_or(Bits::NONE), reason))
}

impl Instruction {
    /// The text, with everything that the text leaves out.
    pub fn explain(&self, context: Context) -> Explanation {
        let (recorder, notebook) = (Recorder::of(self, HighVgprs::NONE), self.notebook(context));
        let evidence = Evidence::new(self, &recorder, &notebook);
        let (mut fields, following_fields) = evidence.fields();
        if let Some(reached) = notebook.hardware_bits {
            hardware_fields::add(reached, self.code.target, &mut fields);
        }
        let operations = self.known_operations();
        let summary = match operations[..] {
            [] => String::new(),
            [only] => only.entry.summary().into(),
            [x, y, ..] => format!(
                "Does two operations at once. X: {} Y: {}",
                x.entry.summary(),
                y.entry.summary()
            ),
        };
        let (notes, valid_on) = match self.outcome {
            Ok(_) => (doubts::notes(&evidence), Vec::new()),
            Err(Failure::NoStart) => Default::default(),
            Err(_) => alternatives::notes_and_cpus(self),
        };
        let cpus = reasons::cpus(&operations);
        Explanation {
            format: self.layouts().first().map(|layout| layout.name.as_str()),
            effects: self.facts(context).map(|facts| effects::of(&facts, self.size)),
            reasons: reasons::of(self, &notebook, &recorder.text, &fields, &cpus),
            fields,
            following_fields,
            summary,
            cpus,
            notes,
            valid_on,
            text: recorder.text,
            tokens: recorder.tokens,
        }
    }

    /// The bytes that decoding could see, which are more than it consumed where it failed.
    fn input(&self) -> &[u8] {
        &self.code.words.0[..usize::from(self.available)]
    }
}
