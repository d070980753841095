//! Work that takes too long to do between two frames: reading in the worker, and indexing in slices.
//!
//! The source and the target change at once. The listing and the history follow when the work is done.

use super::State;
use crate::browser::files::bytes_of;
use crate::browser::history::Change;
use crate::browser::runtime::{Running, take_a_break, wait};
use crate::browser::worker::in_worker;
use crate::link;
use crate::model::job::{Job, Outcome, Subject};
use crate::model::listing::{Indexer, Listing};
use crate::model::{Snapshot, source::MAX_PROMPT_TEXT_BYTES, view::Pane};
use gfxlens_dump::is_dump;
use gfxlens_input::Input;
use js_sys::Date;
use leptos::prelude::*;
use std::{pin::Pin, sync::Arc};

/// More code than this takes long enough to index that the page would stall.
const MAX_PROMPT_CODE_BYTES: usize = 128 << 10;
/// A text whose links hold only a part takes long to hand to the worker, so typing in it is
/// given this long to go on.
const TYPING_PAUSE_MILLISECONDS: u32 = 300;
/// How long work may run before the page gets a turn.
pub const SLICE_MILLISECONDS: f64 = 12.0;

#[derive(Clone, Debug, PartialEq)]
pub enum Progress {
    /// The file with this name, which has not yet taken the place of the source.
    Opening(String),
    Reading,
    /// From 0 to 1.
    Decoding(f64),
}

/// One piece of work at a time.
#[derive(Clone, Copy, Default)]
pub(super) struct Task {
    progress: RwSignal<Option<Progress>>,
    running: StoredValue<Option<Running>>,
}

impl Task {
    pub fn start(self, progress: Progress, work: Pin<Box<dyn Future<Output = ()>>>) {
        self.stop();
        self.running.set_value(Some(Running::start(work)));
        self.progress.set(Some(progress));
    }

    /// Work that calls this on itself runs on to its next `await`.
    pub fn stop(self) {
        if self.running.write_value().take().is_some() {
            self.progress.set(None);
        }
    }

    pub fn is_running(self) -> bool {
        self.progress.read_untracked().is_some()
    }
}

impl State {
    pub fn progress(self) -> Option<Progress> {
        [self.opening, self.editing, self.catching_up].iter().find_map(|task| task.progress.get())
    }

    /// A file that does not open changes nothing. `remark` is shown with whatever comes of it.
    pub fn open_file(self, file: web_sys::File, remark: Option<String>) {
        let name = file.name();
        let progress = Progress::Opening(name.clone());
        let work = async move {
            let opened = self.snapshot_of_file(&file).await;
            self.opening.stop();
            match opened {
                Ok(snapshot) if self.is_dump_of_open_file(&snapshot) => {
                    self.give_dump(Some((name, snapshot.source.text.as_bytes().into())));
                }
                Ok(snapshot) => {
                    // A dump in the input box goes on beside the file that takes its place.
                    let old = self.source.get_untracked();
                    let dump = (snapshot.source.file.is_some() && is_dump(&old.text))
                        .then(|| old.text.as_bytes().into());
                    let has_functions = snapshot.source.file.is_some()
                        && snapshot.source.code.input.functions().next().is_some();
                    if has_functions && self.view.read_untracked().pane == Pane::Encoding {
                        self.view.write().pane = Pane::Analysis;
                    }
                    self.change(snapshot, Change::Step);
                    dump.into_iter()
                        .for_each(|dump| self.give_dump(Some(("The pasted dump".into(), dump))));
                }
                Err(why) => self.messages.set(vec![format!("“{name}” was not opened: {why}.")]),
            }
            self.messages.write().extend(remark);
        };
        self.opening.start(progress, Box::pin(work));
    }

    fn is_dump_of_open_file(self, opened: &Snapshot) -> bool {
        self.source.read_untracked().file.is_some() && is_dump(&opened.source.text)
    }

    async fn snapshot_of_file(self, file: &web_sys::File) -> Result<Snapshot, String> {
        let bytes = Arc::new(bytes_of(file).await?);
        loop {
            let job = self.snapshot().file_job();
            let outcome = in_worker(&job, &bytes).await;
            // The user may have chosen a target in the meantime.
            if job == self.snapshot().file_job() {
                return self.snapshot().with_file(file.name(), bytes, outcome);
            }
        }
    }

    /// Stops the work. A text or a file that had taken its place stays, unread.
    pub fn cancel(self) {
        if self.opening.is_running() {
            return self.opening.stop();
        }
        self.drop_backlog();
        if self.catching_up.is_running() {
            self.adopt(Outcome::new(Err(CANCELLED)));
            self.catch_up(false);
        }
    }

    /// Whether the source is unread because the user said so.
    pub fn is_cancelled(self) -> bool {
        self.source.read().refusal.as_deref() == Some(CANCELLED)
    }

    /// Brings the listing up to date with the source and the target, and then the history.
    /// Until then it stays as it is if it `may_linger`, and is empty if not.
    pub(super) fn catch_up(self, may_linger: bool) {
        self.catching_up.stop();
        self.assemble_if_prompt();
        let Snapshot { source, target, .. } = self.snapshot();
        let code = &source.code;
        let is_listed = self.listing.read_untracked().is_of(code, target);
        let is_prompt = is_listed || code.byte_count() <= MAX_PROMPT_CODE_BYTES;
        if !is_listed && (is_prompt || !may_linger) {
            let code = if is_prompt { code.clone() } else { Arc::default() };
            self.listing.set(Arc::new(Listing::new(code, target)));
        }
        match &source.pending {
            None if is_prompt => {
                self.record_unrecorded();
                self.work_on_backlog();
            }
            None => self.catching_up.start(Progress::Decoding(0.0), Box::pin(self.index())),
            Some(_) => self.catching_up.start(Progress::Reading, Box::pin(self.read())),
        }
    }

    /// Short assembly is done here and now, so that typing it does not wait for a worker.
    fn assemble_if_prompt(self) {
        let source = self.source.get_untracked();
        if let Some(Job { subject: Subject::Text(when), options }) = &source.pending
            && source.text.len() < MAX_PROMPT_TEXT_BYTES
        {
            let outcome = Outcome::of_text(&source.text, options, *when);
            // Only the worker can read a kernel's metadata.
            if !outcome.input.as_ref().is_ok_and(Input::has_unread_metadata) {
                self.adopt(outcome);
            }
        }
    }

    async fn read(self) {
        let source = self.source.get_untracked();
        if source.is_excerpted() && self.unrecorded.get_value() == Some(Change::Keystroke) {
            wait(TYPING_PAUSE_MILLISECONDS).await;
        }
        if let Some(job) = &source.pending {
            self.adopt(in_worker(job, source.bytes()).await);
        }
        self.catch_up(true);
    }

    fn adopt(self, outcome: Outcome) {
        let old = self.snapshot();
        let Snapshot { source, target, basis, selection, view } = old.with_outcome(outcome);
        if old.source.awaits_text_of_link() {
            self.messages.write().extend(link::disagreement(&source));
        }
        if selection != old.selection {
            self.selection.set(selection);
        }
        self.view.set(view);
        self.source.set(source);
        self.target.set(target);
        self.basis.set(basis);
    }

    async fn index(self) {
        let Snapshot { source, target, .. } = self.snapshot();
        let (mut indexer, mut has_more) = (Indexer::new(source.code.clone(), target), true);
        while has_more {
            let deadline = Date::now() + SLICE_MILLISECONDS;
            while has_more && Date::now() < deadline {
                has_more = indexer.advance();
            }
            self.catching_up.progress.set(Some(Progress::Decoding(indexer.progress())));
            take_a_break().await;
        }
        self.listing.set(Arc::new(indexer.finish()));
        self.catch_up(true);
    }
}

const CANCELLED: &str = "you cancelled";
