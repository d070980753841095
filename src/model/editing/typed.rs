//! The text typed for the selected instruction: what it assembles to, and how it may go on.

use super::splice::Splice;
use crate::model::listing::{Listing, Row};
use gfxlens_decoder::Target;
use gfxlens_decoder::assemble::{Assembled, Assembler, Mistake, Symbol};
use gfxlens_input::Destination;
use std::{ops::Range, sync::Arc};

/// Assembles text in the place of one row.
pub struct Typist {
    assembler: Assembler,
    listing: Arc<Listing>,
    row: Row,
}

/// The mnemonics that the word at the caret may become, each with its summary.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Completions {
    pub word: Range<usize>,
    pub mnemonics: Vec<(&'static str, &'static str)>,
}

impl Typist {
    pub fn new(listing: Arc<Listing>, row: Row, target: Target) -> Typist {
        let target = listing.code().regions()[row.region].target(target);
        Typist { assembler: Assembler::new(target), listing, row }
    }

    /// The text to start from: `written`, or else the printed text with a branch's label.
    pub fn opening(&self, written: Option<&str>) -> String {
        let printed = self.row.instruction.text();
        let destination = self.listing.destination(&self.row);
        let labelled = destination.map(|(name, _)| with_last_operand(&printed, &name));
        let gives_the_row = |text: &&str| {
            self.assemble(text).is_ok_and(|new| {
                new.warnings.is_empty() && new.instruction.bytes() == self.row.instruction.bytes()
            })
        };
        written
            .into_iter()
            .chain(labelled.as_deref())
            .find(gives_the_row)
            .unwrap_or(&printed)
            .into()
    }

    pub fn assemble(&self, text: &str) -> Result<Assembled, Mistake> {
        let (code, Row { offset, context, instruction, .. }) = (self.listing.code(), self.row);
        let with_labels = |place: &dyn Fn(u64) -> u64| {
            let symbols = |name: &str| self.address_of(name).map(place).map(Symbol::Address);
            self.assembler.instruction(text, context.address(), &symbols)
        };
        // A change of length moves the labels that follow.
        let sized = with_labels(&|address| address)?.instruction;
        let splice = Splice::new(code, offset, instruction.bytes().len(), sized.bytes());
        let moved = splice.moved(code);
        let mut new = with_labels(&|at| {
            at.wrapping_add_signed(if moved.contains(&at) { splice.growth() } else { 0 })
        })?;
        new.instruction = new.instruction.with_filler_of(&instruction);
        Ok(new)
    }

    /// A label of the input, or one that the listing makes from an address.
    fn address_of(&self, name: &str) -> Option<u64> {
        let code = self.listing.code();
        let own = &code.regions()[self.row.region];
        let labelled = [own].into_iter().chain(code.regions()).find_map(|region| {
            let label = region.labels().iter().find(|label| label.name == name)?;
            Some(region.address().wrapping_add(label.offset as u64))
        });
        labelled.or_else(|| {
            let address = u64::from_str_radix(name.strip_prefix(".L")?, 16).ok()?;
            let place = code.input.destination(self.row.region, address);
            (place == Destination::Local(address)).then_some(address)
        })
    }

    /// None unless `caret` is in the mnemonic of the instruction, or of the second half of a dual one.
    pub fn completions(&self, text: &str, caret: usize) -> Option<Completions> {
        /// The list does not scroll, and this many fit under the box on a phone.
        const MOST_SHOWN: usize = 8;
        let is_outside = |c: char| !c.is_ascii_alphanumeric() && c != '_';
        let (before, after) = text.split_at_checked(caret)?;
        let lead = before.trim_end_matches(|c| !is_outside(c));
        let word = lead.len()..caret + after.find(is_outside).unwrap_or(after.len());
        let is_mnemonic = lead.trim().is_empty() || lead.trim_end().ends_with("::");
        (is_mnemonic && !word.is_empty()).then(|| Completions {
            mnemonics: self
                .assembler
                .completions(&text[word.clone()])
                .into_iter()
                .take(MOST_SHOWN)
                .collect(),
            word,
        })
    }
}

/// Where the last operand starts, which in a branch is the place that it goes to.
pub(super) fn last_operand_start(text: &str) -> usize {
    let separator = text.rfind(',').or_else(|| text.find([' ', '\t']));
    separator.map_or(text.len(), |at| text.len() - text[at + 1..].trim_start().len())
}

pub(super) fn with_last_operand(text: &str, operand: &str) -> String {
    [&text[..last_operand_start(text)], operand].concat()
}
