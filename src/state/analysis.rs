//! Asks the worker about the function in view.

use super::State;
use crate::browser::runtime::{Running, wait};
use crate::browser::worker::inquire;
use crate::model::analysis::{Answer, Inquiry, MOST_ANALYSED_BYTES, Question, Report};
use crate::model::editing::has_statement;
use leptos::prelude::*;
use std::{ops::Range, sync::Arc};

/// Typing and scrolling are given this long to go on before the worker is asked.
const PAUSE_MILLISECONDS: u32 = 150;

/// The same for what follows a click, and so should seem to come at once.
const SHORT_PAUSE_MILLISECONDS: u32 = 25;

/// The answer, or why there is none, as a phrase. `None` while it is awaited, or nothing is asked.
pub type Reply = Option<Result<Arc<Answer>, String>>;

/// A question, and the bytes that travel beside it.
pub type Asking = (Question, Arc<Vec<u8>>);

/// Replies of which each stays until the next comes, so that what shows them does not flicker.
#[derive(Clone, Copy)]
pub struct KeptReply {
    pub latest: Memo<Reply>,
    current: ReadSignal<Reply>,
}

impl KeptReply {
    /// Whether the latest is to an earlier question.
    pub fn is_stale(self) -> bool {
        self.current.read().is_none()
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Analysis {
    /// The offsets of the function in view.
    function: RwSignal<Option<Range<usize>>>,
    has_other_functions: RwSignal<bool>,
    report: RwSignal<Reply>,
}

impl State {
    pub(super) fn follow_function(self) {
        let functions = Memo::new(move |_| {
            let listing = self.listing();
            listing.code().functions(listing.target())
        });
        Effect::new(move || self.analysis.has_other_functions.set(functions.read().len() > 1));
        Effect::new(move |was: Option<Option<Range<usize>>>| {
            let function = self.selected().and_then(|row| {
                let all = functions.read();
                all.get(all.partition_point(|each| each.end <= row.offset)).cloned()
            });
            if was.flatten() != function {
                self.analysis.function.set(function.clone());
            }
            function
        });
        // One instruction has nothing to clash with, and should not cost the worker's download.
        let is_wanted =
            Memo::new(move |_| self.listing().totals.valid > 1 || self.view().pane.is_analysis());
        self.keep_asking(
            self.analysis.report,
            Box::new(move || is_wanted.get().then(|| (Question::Report, Arc::default()))),
        );
    }

    /// The reply to whatever `question` gives, about the function in view. It is never a stale one.
    pub fn ask(self, question: impl Fn() -> Option<Asking> + 'static) -> ReadSignal<Reply> {
        let reply = RwSignal::default();
        self.keep_asking(reply, Box::new(question));
        reply.read_only()
    }

    pub fn ask_keeping(self, question: impl Fn() -> Option<Question> + 'static) -> KeptReply {
        let current = self.ask(move || Some((question()?, Arc::default())));
        let latest = Memo::new(move |last: Option<&Reply>| current.get().or_else(|| last?.clone()));
        KeptReply { latest, current }
    }

    pub(super) fn keep_asking(
        self,
        reply: RwSignal<Reply>,
        question: Box<dyn Fn() -> Option<Asking>>,
    ) {
        Effect::new(move |earlier: Option<Option<Running>>| {
            drop(earlier);
            if reply.read_untracked().is_some() {
                reply.set(None);
            }
            let (listing, (question, other)) = (self.listing(), question()?);
            let (code, is_of_dump) = (listing.code(), matches!(question, Question::Dump(_)));
            let offsets =
                if is_of_dump { 0..code.byte_count() } else { self.analysis.function.get()? };
            (offsets.end <= code.byte_count()).then_some(())?;
            let refusal = if is_of_dump {
                None
            } else if offsets.len() > MOST_ANALYSED_BYTES {
                Some(format!(
                    "it is larger than {} MiB, which only the gfxlens command takes",
                    MOST_ANALYSED_BYTES >> 20
                ))
            } else {
                // The instructions that are missing would make faults of their own.
                let needs_all = !question.is_about_one_instruction();
                code.input
                    .first_error()
                    .filter(|_| needs_all)
                    .map(|_| "the input has errors".into())
            };
            if let Some(why) = refusal {
                reply.set(Some(Err(why)));
                return None;
            }
            Some(Running::start(async move {
                let is_direct =
                    question.is_about_one_instruction() || matches!(question, Question::Run { .. });
                wait(if is_direct { SHORT_PAUSE_MILLISECONDS } else { PAUSE_MILLISECONDS }).await;
                let inquiry = Inquiry::new(listing.code(), offsets, listing.target(), question);
                reply.try_set(Some(inquire(inquiry, &other).await.map(Arc::new)));
            }))
        });
    }

    /// Whether there is code beside the function in view, of which the report says nothing.
    pub fn has_other_functions(self) -> bool {
        self.analysis.has_other_functions.get()
    }

    pub fn report_reply(self) -> Reply {
        self.analysis.report.get()
    }

    /// What `look` makes of the report on the function in view, once there is one.
    pub fn with_report<T>(self, look: impl FnOnce(&Report) -> Option<T>) -> Option<T> {
        match &*self.report_reply()?.ok()? {
            Answer::Report(report) => look(report),
            _ => None,
        }
    }

    /// Whether the instruction at `offset` has text of its own in the user's program.
    pub fn can_cure(self, offset: usize) -> bool {
        let row = self.listing().row_at_offset(offset);
        row.is_some_and(|row| has_statement(&self.snapshot(), &row))
    }
}
