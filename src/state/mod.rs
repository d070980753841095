//! The page's state: the signals that a link restores, and what follows from them.

mod analysis;
mod dump;
mod editing;
mod layout;
mod messages;
mod names;
mod work;

pub use work::{Progress, SLICE_MILLISECONDS};

use crate::browser::history::{Change, Entry, History};
use crate::browser::runtime::after_first_decode;
use crate::link::Omission;
use crate::model::editing::{Step, Trail};
use crate::model::explore::search::named;
use crate::model::layout::Layout;
use crate::model::listing::{Listing, Row};
use crate::model::source::{Adjustments, Source};
use crate::model::structure::StructureView;
use crate::model::{
    Snapshot, excerpt::Excerpt, field_id::FieldId, target::Basis, target::Switches,
};
use crate::model::{modes::Mode, text_edit::Edit, view::Pane, view::View};
use analysis::Analysis;
use dump::Dumps;
use editing::Backlog;
use gfxlens_decoder::{Cpu, Explanation, Target, catalogue::Opcode};
use gfxlens_dump::is_dump;
use gfxlens_input::Reading;
use leptos::{ev, prelude::*};
use names::Demangler;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;
use work::Task;

/// Components read the signals and call the actions, each of which records itself in the history.
#[derive(Clone, Copy)]
pub struct State {
    source: RwSignal<Arc<Source>>,
    target: RwSignal<Target>,
    basis: RwSignal<Basis>,
    selection: RwSignal<usize>,
    view: RwSignal<View>,
    history: History,
    trail: RwSignal<Trail>,
    /// It lags behind the source and the target while `catching_up` runs.
    listing: RwSignal<Arc<Listing>>,
    catching_up: Task,
    opening: Task,
    /// An edit of a long program, which the worker is assembling.
    editing: Task,
    backlog: Backlog,
    /// The largest change that the history has not yet heard of.
    unrecorded: StoredValue<Option<Change>>,
    selected: Memo<Option<Row>>,
    explanation: Memo<Option<Arc<Explanation>>>,
    excerpt: Memo<Option<Arc<Excerpt>>>,
    bare_mnemonic: Memo<Option<Opcode>>,
    demangler: Demangler,
    analysis: Analysis,
    dumps: Dumps,
    switches: StoredValue<Switches>,
    layout: RwSignal<Layout>,
    /// Of the messages, the one that the user's next action takes back.
    passing_message: StoredValue<Option<String>>,
    /// Messages about a link or a file, shown until dismissed or until the next change.
    pub messages: RwSignal<Vec<String>>,
    /// The fields and sub-fields of the selected instruction that the pointer or the focus is on.
    pub pointed_fields: RwSignal<Vec<FieldId>>,
    /// The name and the bytes of a file that the code is compared with.
    pub earlier_file: RwSignal<Option<(String, Arc<Vec<u8>>)>>,
}

impl State {
    /// Opens the link in the address bar, and offers the state to all components below.
    pub fn provide() -> State {
        let history = History::new();
        let (snapshot, problems) = history.open();
        let trail = RwSignal::new(Trail::new(Step::unedited(snapshot.clone())));
        let source = RwSignal::new(snapshot.source);
        let target = RwSignal::new(snapshot.target);
        let selection = RwSignal::new(snapshot.selection);
        let listing = RwSignal::new(Arc::new(Listing::new(Arc::default(), snapshot.target)));
        let selected_row = move || listing.read().row_at_offset(selection.get());
        // Not from `selected`: equal rows are explained differently if other bytes follow them.
        let explanation = Memo::new(move |_| {
            let Row { instruction, context, .. } = selected_row()?;
            Some(Arc::new(listing.read().code().input.explain(&instruction, context)))
        });
        let excerpt = Memo::new(move |_| {
            source.read().is_excerpted().then_some(())?;
            Some(Arc::new(Excerpt::around(&selected_row()?, &listing.read())))
        });
        let bare_mnemonic = Memo::new(move |_| {
            let source = source.read();
            source.code.regions().is_empty().then(|| named(target.get(), &source.text))?
        });
        let state = State {
            source,
            target,
            basis: RwSignal::new(snapshot.basis),
            selection,
            view: RwSignal::new(snapshot.view),
            history,
            trail,
            listing,
            catching_up: Task::default(),
            opening: Task::default(),
            editing: Task::default(),
            backlog: Backlog::default(),
            unrecorded: StoredValue::default(),
            selected: Memo::new(move |_| selected_row()),
            explanation,
            excerpt,
            bare_mnemonic,
            demangler: Demangler::default(),
            analysis: Analysis::default(),
            dumps: Dumps::default(),
            switches: StoredValue::default(),
            layout: RwSignal::new(layout::stored()),
            passing_message: StoredValue::default(),
            messages: RwSignal::new(problems),
            pointed_fields: RwSignal::default(),
            earlier_file: RwSignal::default(),
        };
        // An element that is replaced under the pointer never hears it leave.
        Effect::new(move || {
            state.selected.track();
            state.explanation.track();
            state.pointed_fields.set(Vec::new());
        });
        Effect::new(move || _ = state.selected.read().is_some().then(after_first_decode));
        state.catch_up(false);
        window_event_listener(ev::popstate, move |_| state.open_link());
        state.follow_source();
        state.follow_names();
        state.follow_function();
        state.follow_dump();
        provide_context(state);
        state
    }

    pub fn get() -> State {
        expect_context()
    }

    pub fn source(self) -> Arc<Source> {
        self.source.get()
    }

    pub fn target(self) -> Target {
        self.target.get()
    }

    /// The target with the selected code's own modes on top.
    pub fn selected_target(self) -> Target {
        self.source.read().code.target_at(self.selection.get(), self.target())
    }

    pub fn basis(self) -> Basis {
        self.basis.get()
    }

    pub fn listing(self) -> Arc<Listing> {
        self.listing.get()
    }

    pub fn selected(self) -> Option<Row> {
        self.selected.get()
    }

    /// The selected instruction's explanation. It is costly, so no other row is explained.
    pub fn explanation(self) -> Option<Arc<Explanation>> {
        self.explanation.get()
    }

    /// Reruns the caller whenever an instruction is selected, even the one that already was.
    pub fn track_selecting(self) {
        self.selection.track();
    }

    /// What the link has no room for.
    pub fn link_omission(self) -> Option<Omission> {
        self.history.omission.get()
    }

    /// The part of an open file or a long text that the link holds.
    pub fn excerpt(self) -> Option<Arc<Excerpt>> {
        self.excerpt.get()
    }

    pub fn url(self) -> String {
        self.history.url_of(&self.entry())
    }

    /// The instruction that the text names, if it says no more than that and so gives no code.
    pub fn bare_mnemonic(self) -> Option<Opcode> {
        self.bare_mnemonic.get()
    }

    /// `selected` is what the user had selected of the old text. Only typing shares a step with earlier edits.
    pub fn edit_text(self, text: String, selected: Range<usize>, is_typed: bool) {
        let edit = self.source.read_untracked().edit_to(&text, selected);
        self.take_text(text, if edit == Edit::Keystroke && !is_typed { Edit::Block } else { edit });
    }

    /// Puts code for `target` in the place of the input, and shows its encoding, all in one step.
    pub fn open_code(self, text: String, target: Target) {
        self.opening.stop();
        let source = Source::of_text(text, Adjustments::default(), Some(target));
        let view = View { pane: Pane::Encoding, anchor: None, ..self.view.get_untracked() };
        self.note(Change::Step);
        self.show(Snapshot { view, ..Snapshot::new(source, Some(target), 0) }, Vec::new());
    }

    /// Puts new input in the place of the text or the file.
    pub fn replace_text(self, text: String) {
        self.take_text(text, Edit::Replacement);
    }

    fn take_text(self, text: String, edit: Edit) {
        self.opening.stop();
        let old = self.snapshot();
        // A dump is about the file that is open, and so does not take its place.
        if old.source.file.is_some() && is_dump(&text) {
            self.give_dump(Some(("The pasted dump".into(), text.into_bytes())));
            return self.source.notify();
        }
        let is_typing = edit == Edit::Keystroke && old.source.file.is_none();
        self.change(
            old.with_text(text, edit),
            if is_typing { Change::Keystroke } else { Change::Step },
        );
    }

    pub fn choose_object(self, index: usize) {
        self.change(self.snapshot().with_object(index), Change::Step);
    }

    pub fn choose_function(self, object: usize, name: String) {
        self.change(self.snapshot().with_function(object, name), Change::Step);
    }

    pub fn choose_reading(self, reading: Reading) {
        let chosen = self.source.read_untracked().adjustments_for(reading);
        self.adjust(|adjustments| *adjustments = chosen);
    }

    pub fn adjust(self, change: impl FnOnce(&mut Adjustments)) {
        let old = self.snapshot();
        let mut adjustments = old.source.adjustments;
        change(&mut adjustments);
        self.change(old.with_adjustments(adjustments), Change::Step);
    }

    pub fn choose_target(self, target: Target) {
        self.retarget(self.snapshot().with_target(Some(target)));
    }

    /// Keeps the switches that the user changed.
    pub fn choose_cpu(self, cpu: Cpu) {
        let target = self.switches.write_value().move_to(self.target.get_untracked(), cpu);
        self.choose_target(target);
    }

    pub fn choose_mode(self, mode: Mode, is_on: bool) {
        self.retarget(self.snapshot().with_mode(mode, is_on));
    }

    pub fn choose_auto(self) {
        self.switches.set_value(Switches::default());
        self.retarget(self.snapshot().with_target(None));
    }

    fn retarget(self, snapshot: Snapshot) {
        self.trail.write_untracked().choice = Some(snapshot.chosen());
        self.change(snapshot, Change::Step);
    }

    /// Selects the instruction that holds the byte at `offset`.
    pub fn select(self, offset: usize) {
        self.selection.set(offset);
        self.change_view(|view| view.anchor = None);
    }

    /// Moves the selected instruction, and selects all between it and where the selection started.
    pub fn extend_selection(self, offset: usize) {
        let start = self.selection.get_untracked();
        self.selection.set(offset);
        self.change_view(|view| _ = view.anchor.get_or_insert(start));
    }

    pub fn view(self) -> View {
        self.view.get()
    }

    /// What the input box is read as, if that is not code.
    pub fn structure_view(self) -> Option<StructureView> {
        self.view
            .read()
            .structure
            .filter(|_| self.source.read().file.is_none() && !self.source.read().is_blank())
    }

    pub fn change_view(self, change: impl FnOnce(&mut View)) {
        self.view.update(change);
        self.retract();
        self.record(Change::Selection);
    }

    /// The offsets at which the selected instructions start, from the first to the last.
    pub fn selected_range(self) -> Option<RangeInclusive<usize>> {
        let (row, anchor) = (self.selected()?, self.view.read().anchor);
        let anchor = anchor.and_then(|offset| self.listing().row_at_offset(offset));
        let other = anchor.map_or(row.offset, |anchor| anchor.offset);
        Some(row.offset.min(other)..=row.offset.max(other))
    }

    fn open_link(self) {
        let (mut snapshot, problems) = self.history.open();
        self.keep_dump_for(&mut snapshot.view.dump);
        self.opening.stop();
        self.unrecorded.set_value(None);
        self.earlier_file.set(None);
        let now = self.snapshot();
        if self.trail.read_untracked().choice.is_some() {
            self.trail.write_untracked().choice = Some(snapshot.chosen());
        }
        // An entry keeps a file unread, which is needless work where it is open just so.
        let is_open = snapshot.source.file.is_some()
            && snapshot.source.has_file_of(&now.source)
            && (snapshot.source.adjustments, snapshot.chosen())
                == (now.source.adjustments, now.chosen());
        self.show(
            if is_open { Snapshot { source: now.source, ..snapshot } } else { snapshot },
            problems,
        );
    }

    /// Goes to another source or target, in the same view.
    fn change(self, snapshot: Snapshot, change: Change) {
        let mut view = self.view.get_untracked();
        view.anchor =
            view.anchor.filter(|_| snapshot.source.code == self.source.read_untracked().code);
        self.note(change);
        self.show(Snapshot { view, ..snapshot }, Vec::new());
    }

    fn show(self, snapshot: Snapshot, mut messages: Vec<String>) {
        messages.extend(self.drop_backlog());
        let is_akin = snapshot.source.follows_on(&self.source.read_untracked());
        self.source.set(snapshot.source);
        self.target.set(snapshot.target);
        self.basis.set(snapshot.basis);
        self.selection.set(snapshot.selection);
        self.view.set(snapshot.view);
        self.messages.set(messages);
        self.catch_up(is_akin);
    }

    fn record(self, change: Change) {
        self.note(change);
        if !self.catching_up.is_running() {
            self.record_unrecorded();
        }
    }

    fn note(self, change: Change) {
        self.unrecorded.update_value(|old| *old = Some(old.map_or(change, |old| old.min(change))));
    }

    fn record_unrecorded(self) {
        let change = self.unrecorded.write_value().take();
        if let Some(change) = change {
            self.history.record(self.entry(), change);
        }
    }

    fn entry(self) -> Entry {
        Entry { snapshot: self.snapshot(), excerpt: self.excerpt.get_untracked() }
    }

    fn snapshot(self) -> Snapshot {
        Snapshot {
            source: self.source.get_untracked(),
            target: self.target.get_untracked(),
            basis: self.basis.get_untracked(),
            selection: self.selection.get_untracked(),
            view: self.view.get_untracked(),
        }
    }
}
