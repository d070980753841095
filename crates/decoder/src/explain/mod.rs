//! Explaining an instruction.
//!
//! `recorder` prints it and learns which bits made which text; `places` lays out its fields; each
//! operand says what its bits mean in a `notebook`; and the other modules read those three.

mod alternatives;
mod doubts;
mod effects;
mod fields;
mod notebook;
mod places;
mod problem;
mod reasons;
mod recorder;
mod registers;
mod rules;
mod trials;
pub(crate) mod wording;
mod would_be;

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

pub(crate) use notebook::{Access, Notebook, Used};

use crate::bits::Bits;
use crate::decode::Failure;
use crate::high_vgprs::HighVgprs;
use crate::{Context, Explanation, Instruction, Token};
use fields::Evidence;
use recorder::Recorder;

/// The first reason why LLVM would not assemble a valid instruction, and the bits that it is about.
pub(crate) fn objection(instruction: &Instruction) -> Option<(Bits, String)> {
    let Notebook { objections, blamed, .. } = Notebook::of(instruction, Context::default());
    objections.into_iter().next().map(|reason| (blamed.unwrap_or(Bits::NONE), reason))
}

impl Instruction {
    /// The text and its tokens, for colouring. Far cheaper than [`explain`](Self::explain).
    pub fn tokens(&self) -> (String, Vec<Token>) {
        self.tokens_in(Context::default())
    }

    /// The text of [`write_text_in`](Self::write_text_in), and its tokens.
    pub fn tokens_in(&self, context: Context) -> (String, Vec<Token>) {
        let recorder = Recorder::of(self, &HighVgprs::of(self, context));
        (recorder.text, recorder.tokens)
    }

    /// The text, with everything that the text leaves out.
    pub fn explain(&self, context: Context) -> Explanation {
        let (recorder, notebook) =
            (Recorder::of(self, HighVgprs::NONE), Notebook::of(self, context));
        let evidence = Evidence::new(self, &recorder, &notebook);
        let (fields, following_fields) = evidence.fields();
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
            effects: effects::of(self, &notebook),
            reasons: reasons::of(self, &fields, &cpus),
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
