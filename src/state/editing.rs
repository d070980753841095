//! The actions that edit the selected instruction, and that undo and redo those edits.

use super::{Progress, State};
use crate::browser::history::Change;
use crate::browser::worker::WORKER;
use crate::model::analysis::Cure;
use crate::model::editing::{Remarks, Replacement, Step, Trail, Typist, apply, cured, obstacle};
use crate::model::listing::{Listing, Row};
use crate::model::text_edit::Edit;
use futures::FutureExt;
use gfxlens_decoder::Draft;
use leptos::prelude::*;
use std::{collections::VecDeque, sync::Arc};

/// An edit, with all that it needs to wait for the worker.
#[derive(Clone)]
pub(super) enum Order {
    Draft(Draft),
    Typed(String, Vec<u8>),
    Cure(Cure),
}

/// The edits of a long program that have yet to show, each with the offset of its instruction. The first
/// may be under way. It is `None` unless the page is busy with an edit.
pub(super) type Backlog = StoredValue<Option<VecDeque<(usize, Order)>>>;

const DROPPED: &str = "An edit was not made, since the code changed before its turn came.";

impl Order {
    async fn carry_out(
        self,
        from: &Step,
        listing: &Listing,
        row: &Row,
    ) -> Result<Step, &'static str> {
        let new = match &self {
            Order::Draft(draft) => Replacement::Draft(draft),
            Order::Typed(text, bytes) => Replacement::Typed(text, bytes),
            Order::Cure(cure) => return cured(from, row, cure, WORKER).await,
        };
        apply(from, listing, row, new, WORKER).await
    }
}

impl State {
    /// Edits belong to a text or a file, so the trail starts afresh when the user changes that.
    pub(super) fn follow_source(self) {
        Effect::new(move || {
            let new = self.source.get();
            let Step { snapshot, remarks, .. } = self.trail.read_untracked().current.clone();
            let old = snapshot.source;
            if !new.has_file_of(&old) || old.text != new.text {
                let remarks = if new.follows_on(&old) { remarks } else { Remarks::default() };
                self.trail.set(Trail::new(Step { remarks, ..Step::unedited(self.snapshot()) }));
            }
        });
    }

    /// The selected instruction, ready for an edit that reaches up to the bit with this number.
    pub fn draft(self, highest_bit: usize) -> Option<Draft> {
        let row = self.selected.get_untracked()?;
        // Bits past its own are drawn from the code that follows, which only a fresh draft has.
        let backlog = self.backlog.read_value();
        let last = match backlog.iter().flatten().rfind(|(offset, _)| *offset == row.offset) {
            Some((_, Order::Draft(draft))) => Some(*draft),
            _ => self.last_draft(&row),
        };
        let last = last.filter(|draft| highest_bit < 8 * draft.bytes().len());
        Some(last.unwrap_or_else(|| row.instruction.draft()))
    }

    fn last_draft(self, row: &Row) -> Option<Draft> {
        let (trail, now) = (self.trail.read_untracked(), self.snapshot());
        let Step { snapshot, draft, .. } = &trail.current;
        let is_same = Arc::ptr_eq(&snapshot.source, &now.source)
            && (snapshot.target, snapshot.selection) == (now.target, row.offset);
        draft.filter(|_| is_same)
    }

    /// Why the selected instruction cannot be edited, as a sentence.
    pub fn obstacle_to_editing(self) -> Option<&'static str> {
        let is_program = self.source.read().read.input.is_assembly();
        let row = self.selected().filter(|_| is_program && self.progress().is_none())?;
        obstacle(&self.snapshot(), &row)
    }

    /// Puts an edit of [`draft`](Self::draft) in the place of the selected instruction.
    pub fn commit(self, draft: Draft) {
        if self.backlog.read_value().is_some() || self.changes_code(Replacement::Draft(&draft)) {
            self.edit(Order::Draft(draft));
        }
    }

    /// What assembles text in the place of the selected instruction, and the text to start from.
    pub fn typist(self) -> Option<(Typist, String)> {
        let row = self.selected()?;
        let typist = Typist::new(self.snapshot(), self.listing(), row, WORKER);
        let opening = typist.opening();
        Some((typist, opening))
    }

    /// Puts `text`, which the [`typist`](Self::typist) made into `bytes`, in the place of the selected instruction.
    pub fn commit_text(self, text: String, bytes: Vec<u8>) {
        // The opening text may say less than the bytes do, and leaving it alone is no edit.
        let is_new = untrack(|| self.typist()).is_some_and(|(_, opening)| opening != text);
        let is_reworded = self.listing.read_untracked().code().input.is_assembly();
        if is_new && (is_reworded || self.changes_code(Replacement::Typed(&text, &bytes))) {
            self.edit(Order::Typed(text, bytes));
        }
    }

    pub fn cure(self, offset: usize, cure: Cure) {
        self.select(offset);
        self.edit(Order::Cure(cure));
    }

    fn changes_code(self, new: Replacement) -> bool {
        self.selected.get_untracked().is_some_and(|row| {
            let ((bytes, replaces), listing) = (new.bytes(&row), self.listing.get_untracked());
            !listing.code().bytes().skip(row.offset).take(replaces).eq(bytes.iter().copied())
        })
    }

    /// Takes the step that `order` asks for at the selected instruction, or says why it makes none.
    /// Only that of a long program is not done when this returns.
    fn edit(self, order: Order) {
        let Some(row) = self.selected.get_untracked() else { return };
        let mut backlog = self.backlog.get_value();
        // A listing that lags is of other code than the source's. After an edit, it differs in known ways.
        let is_sound = match &backlog {
            Some(earlier) => earlier.iter().all(|(_, order)| matches!(order, Order::Draft(_))),
            None => !self.catching_up.is_running(),
        };
        if !is_sound {
            return self.say("That edit was not made, since the code was still being read.");
        }
        backlog.get_or_insert_default().push_back((row.offset, order));
        self.backlog.set_value(backlog);
        self.work_on_backlog();
    }

    /// Starts the next edit, once the page is not busy.
    pub(super) fn work_on_backlog(self) {
        if self.editing.is_running() || self.catching_up.is_running() {
            return;
        }
        let next = self.backlog.get_value().and_then(|mut all| all.pop_front());
        let listing = self.listing.get_untracked();
        let next = next.and_then(|(offset, order)| Some((listing.row_at_offset(offset)?, order)));
        let Some((row, order)) = next else { return self.backlog.set_value(None) };
        let (mut snapshot, last) = (self.snapshot(), self.last_draft(&row));
        snapshot.selection = row.offset;
        let from = Step { snapshot, draft: last, remarks: untrack(|| self.edit_remarks()) };
        let mut work = Box::pin(async move {
            let outcome = order.carry_out(&from, &listing, &row).await;
            self.take_step(from, outcome);
        });
        if work.as_mut().now_or_never().is_none() {
            self.editing.start(Progress::Reading, work);
        }
    }

    fn take_step(self, from: Step, outcome: Result<Step, &'static str>) {
        self.editing.stop();
        let mut rest = self.backlog.write_value().take().unwrap_or_default();
        let next = match outcome {
            Ok(next) => next,
            Err(why) => return self.say(why),
        };
        let size = |step: &Step| step.snapshot.source.code.byte_count();
        let (has_moved_code, offset) = (size(&from) != size(&next), from.snapshot.selection);
        self.trail.update(|trail| {
            trail.current = from;
            trail.push(next);
        });
        self.show_current_step();
        rest.pop_front();
        if has_moved_code && rest.iter().any(|(other, _)| *other != offset) {
            return self.say(DROPPED);
        }
        self.backlog.set_value(Some(rest));
        self.work_on_backlog();
    }

    /// For when the source or the target changes in another way. It gives a sentence if that drops an edit.
    pub(super) fn drop_backlog(self) -> Option<String> {
        self.editing.stop();
        let dropped = self.backlog.write_value().take();
        dropped.filter(|orders| !orders.is_empty()).map(|_| DROPPED.into())
    }

    /// Puts an edit of the words of a descriptor or a register in the input box, as a step that can be undone.
    pub fn rewrite(self, text: String) {
        let from = self.snapshot();
        let next = from.clone().with_text(text, Edit::Block).with_target(Some(from.target));
        self.trail.update(|trail| {
            trail.current = Step::unedited(from);
            trail.push(Step::unedited(next));
        });
        self.show_current_step();
    }

    /// Undo if `is_back`, and else Redo.
    pub fn travel(self, is_back: bool) {
        if self.trail.write().travel(is_back) {
            self.show_current_step();
        }
    }

    pub fn can_travel(self, is_back: bool) -> bool {
        let trail = self.trail.read();
        !(if is_back { &trail.earlier } else { &trail.undone }).is_empty()
    }

    pub fn edit_remarks(self) -> Remarks {
        self.trail.read().current.remarks.clone()
    }

    /// Goes back to the text or the file that an edit replaced. It can be undone in turn.
    pub fn restore_original(self) {
        if let Some(original) = untrack(|| self.edit_remarks().original) {
            self.trail.write().push(Step::unedited(original));
            self.show_current_step();
        }
    }

    fn show_current_step(self) {
        let snapshot = self.trail.read_untracked().snapshot();
        self.change(snapshot, Change::Step);
    }
}
