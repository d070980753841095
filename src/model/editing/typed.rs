//! The text typed for the selected instruction: what it assembles to, and how it may go on.

use super::program::{Place, Trial};
use super::splice::Splice;
use crate::model::Snapshot;
use crate::model::job::Worker;
use crate::model::listing::{Listing, Row};
use futures::FutureExt;
use gfxlens_decoder::assemble::{Assembled, Assembler, Mistake, Symbol};
use gfxlens_decoder::{Instruction, Target};
use gfxlens_input::{Destination, Severity};
use std::{cell::Cell, ops::Range, sync::Arc};

/// Assembles text in the place of one row.
pub struct Typist {
    assembler: Assembler,
    target: Target,
    snapshot: Snapshot,
    listing: Arc<Listing>,
    row: Row,
    worker: Worker,
}

/// What typed text would put in the place of the row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Preview {
    pub instruction: Instruction,
    pub warnings: Vec<Remark>,
    pub notes: Vec<String>,
}

/// A part of the typed text, and what is wrong there.
pub type Remark = (Range<usize>, String);

/// The mnemonics that the word at the caret may become, each with its summary.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Completions {
    pub word: Range<usize>,
    pub mnemonics: Vec<(&'static str, &'static str)>,
}

impl Typist {
    pub fn new(snapshot: Snapshot, listing: Arc<Listing>, row: Row, worker: Worker) -> Typist {
        let listed = listing.code().target_at(row.offset, snapshot.target);
        let target = place_of(&snapshot, &row).map_or(listed, |place| place.target);
        Typist { assembler: Assembler::new(target), target, snapshot, listing, row, worker }
    }

    /// The text to start from: the user's own, or else the printed text with a branch's label.
    pub fn opening(&self) -> String {
        let place = place_of(&self.snapshot, &self.row);
        if let Some(written) = place.and_then(|place| place.statement()) {
            return written.into();
        }
        let printed = self.row.instruction.text();
        let destination = self.listing.destination(&self.row);
        let labelled = destination.map(|(name, _)| with_last_operand(&printed, &name));
        let gives_the_row = |text: &String| {
            self.assemble(text).now_or_never().and_then(Result::ok).is_some_and(|new| {
                new.warnings.is_empty() && new.instruction.bytes() == self.row.instruction.bytes()
            })
        };
        labelled.filter(gives_the_row).unwrap_or(printed)
    }

    pub async fn assemble(&self, text: &str) -> Result<Preview, Remark> {
        let has_names = Cell::new(false);
        let alone = self.assemble_alone(text, &has_names);
        // Only the whole program knows what its names mean here, and where its labels then are.
        let place = place_of(&self.snapshot, &self.row).filter(|_| has_names.get());
        let trial = match place {
            Some(place) => place.trying(text, self.worker).await,
            None => None,
        };
        let mut new = match trial {
            Some(trial) => preview_of(&trial, self.target)?,
            None => {
                let Assembled { instruction, warnings, notes, .. } =
                    alone.map_err(|mistake| (mistake.span, mistake.message))?;
                Preview { instruction, warnings, notes }
            }
        };
        new.instruction = new.instruction.with_filler_of(&self.row.instruction);
        Ok(new)
    }

    /// With the listing's labels for its only names. It sets `has_names` if it looks any up.
    fn assemble_alone(&self, text: &str, has_names: &Cell<bool>) -> Result<Assembled, Mistake> {
        let (code, Row { offset, context, instruction, .. }) = (self.listing.code(), self.row);
        let with_labels = |place: &dyn Fn(u64) -> u64| {
            let symbols = |name: &str| {
                has_names.set(true);
                self.address_of(name).map(place).map(Symbol::Address)
            };
            self.assembler.instruction(text, context.address(), &symbols)
        };
        // A change of length moves the labels that follow.
        let sized = with_labels(&|address| address)?.instruction;
        let splice = Splice::new(code, offset, instruction.bytes().len(), sized.bytes());
        let moved = splice.moved(code);
        with_labels(&|at| {
            at.wrapping_add_signed(if moved.contains(&at) { splice.growth() } else { 0 })
        })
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

fn place_of<'a>(snapshot: &'a Snapshot, row: &'a Row) -> Option<Place<'a>> {
    Place::of(snapshot, row, row.instruction.bytes().len())?.ok()
}

fn preview_of(trial: &Trial, target: Target) -> Result<Preview, Remark> {
    let (input, Range { start, end }) = (&trial.source.read.input, trial.span.clone());
    let remarks = |severity: Severity| {
        let notices = input.notices().iter().filter(move |notice| {
            notice.severity() == severity && (start..=end).contains(&notice.span().start)
        });
        notices.map(move |notice| {
            let span = notice.span();
            (span.start - start..span.end.min(end) - start, notice.message().to_owned())
        })
    };
    let Some((instruction, address)) = trial.instruction(target).zip(trial.address()) else {
        let why = trial.source.refusal.as_deref().unwrap_or("this is not one instruction");
        return Err(remarks(Severity::Error)
            .next()
            .unwrap_or_else(|| (0..end - start, why.into())));
    };
    let notes = input.notes_at(address).to_vec();
    Ok(Preview { instruction, warnings: remarks(Severity::Warning).collect(), notes })
}

/// Where the last operand starts, which in a branch is the place that it goes to.
pub(super) fn last_operand_start(text: &str) -> usize {
    let separator = text.rfind(',').or_else(|| text.find([' ', '\t']));
    separator.map_or(text.len(), |at| text.len() - text[at + 1..].trim_start().len())
}

fn with_last_operand(text: &str, operand: &str) -> String {
    [&text[..last_operand_start(text)], operand].concat()
}
