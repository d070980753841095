//! A walk through an input's records that borrows nothing, so that an object of another language can hold it.

use super::{Detail, Record, Subject};
use crate::{Annotation, Input, Severity};
use gfxlens_decoder::{Context, Instruction, Target};

/// A place among the [records](Input::records) of one input.
#[derive(Clone, Copy, Debug)]
pub struct Cursor {
    target: Target,
    notice: usize,
    region: usize,
    /// Once that region is entered: its own target, and the context of its next instruction.
    within: Option<(Target, Context)>,
}

/// What a record is about, before anything else is worked out.
#[derive(Clone, Copy, Debug)]
pub enum Entry {
    /// An instruction, or a word that is not one.
    Code {
        /// The index of its region.
        region: usize,
        /// Where it stands.
        context: Context,
        /// What it decoded to.
        instruction: Instruction,
    },
    /// Text that was not understood, by the index of its notice.
    BadText(usize),
}

impl Cursor {
    /// The place before the first record.
    pub fn new(target: Target) -> Cursor {
        Cursor::before(0, target)
    }

    /// The place before the region with this index.
    pub(super) fn before(region: usize, target: Target) -> Cursor {
        Cursor { target, notice: 0, region, within: None }
    }

    /// Steps over the next record. `input` must be the same at every step.
    pub fn advance(&mut self, input: &Input) -> Option<Entry> {
        self.advance_until(input.regions.len(), input)
    }

    /// The same, as if the code ended before the region with the index `end`.
    pub(super) fn advance_until(&mut self, end: usize, input: &Input) -> Option<Entry> {
        // Only a region that a program has made itself can be empty.
        while input.regions[..end].get(self.region).is_some_and(|region| region.bytes.is_empty()) {
            self.region += 1;
        }
        let code = input.regions[..end].get(self.region).map(|region| {
            let start = || (region.target(self.target), region.start());
            (region, *self.within.get_or_insert_with(start))
        });
        while input.notices.get(self.notice).is_some_and(|each| each.severity != Severity::Error) {
            self.notice += 1;
        }
        let address = code.map_or(u64::MAX, |(_, (_, context))| context.address());
        if input.notices.get(self.notice).is_some_and(|error| error.address <= address) {
            self.notice += 1;
            return Some(Entry::BadText(self.notice - 1));
        }
        let (region, (target, context)) = code?;
        let rest = &region.bytes[region.offset_of(address)?..];
        let (_, instruction) = target.instructions(rest, context).next()?;
        let entry = Entry::Code { region: self.region, context, instruction };
        let is_last = instruction.bytes().len() == rest.len();
        self.region += usize::from(is_last);
        self.within = (!is_last).then(|| (target, context.after(&instruction)));
        Some(entry)
    }
}

impl Entry {
    /// Its record, in the input that it came from. `annotations_of` gives [those](Input::annotations) of a region.
    pub fn record<'a, 'b>(
        self,
        input: &'a Input,
        target: Target,
        detail: Detail,
        annotations_of: impl FnOnce(usize) -> &'b [Annotation],
    ) -> Record<'a> {
        let subject = match self {
            Entry::BadText(index) => Subject::BadText(&input.notices[index]),
            Entry::Code { region, context, instruction } => {
                let offset = input.regions[region].offset_of(context.address());
                let all = annotations_of(region);
                let rest = &all[all.partition_point(|each| Some(each.offset) < offset)..];
                let own = rest.iter().take_while(|each| Some(each.offset) == offset);
                let is_pc = input.pcs.binary_search(&context.address()).is_ok();
                let annotations = own.cloned().collect();
                Subject::Code { input, region, context, instruction, is_pc, annotations }
            }
        };
        Record { subject, detail, target, is_guess: false, demangler: None }
    }
}
