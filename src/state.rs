//! The page's state: three signals that a link restores, and what follows from them.

use crate::browser::history::{Change, History};
use crate::link::Omission;
use crate::model::listing::{Listing, Row};
use crate::model::{Snapshot, edit::Edit, field_id::FieldId, source::Source};
use gfxlens_decoder::{Explanation, Target};
use gfxlens_input::ByteOrder;
use leptos::{ev, prelude::*};
use std::sync::Arc;

/// Components read the signals and call the actions, each of which records itself in the history.
#[derive(Clone, Copy)]
pub struct State {
    source: RwSignal<Arc<Source>>,
    target: RwSignal<Target>,
    selection: RwSignal<usize>,
    history: History,
    listing: Memo<Arc<Listing>>,
    selected: Memo<Option<Row>>,
    explanation: Memo<Option<Arc<Explanation>>>,
    /// Messages about the link, shown until dismissed or until the next change.
    pub link_messages: RwSignal<Vec<String>>,
    /// The fields and sub-fields of the selected instruction that the pointer or the focus is on.
    pub pointed_fields: RwSignal<Vec<FieldId>>,
}

impl State {
    /// Opens the link in the address bar, and offers the state to all components below.
    pub fn provide() -> State {
        let history = History::new();
        let (snapshot, problems) = history.open();
        let source = RwSignal::new(snapshot.source);
        let target = RwSignal::new(snapshot.target);
        let selection = RwSignal::new(snapshot.selection);
        let listing = Memo::new_with_compare(
            move |_| Arc::new(Listing::new(source.read().code.clone(), target.get())),
            |_, _| true,
        );
        let selected_row = move || listing.read().row_at_offset(selection.get());
        // Not from `selected`: equal rows are explained differently if other bytes follow them.
        let explanation = Memo::new(move |_| {
            selected_row().map(|row| Arc::new(row.instruction.explain(row.context)))
        });
        let state = State {
            source,
            target,
            selection,
            history,
            listing,
            selected: Memo::new(move |_| selected_row()),
            explanation,
            link_messages: RwSignal::new(problems),
            pointed_fields: RwSignal::default(),
        };
        // An element that is replaced under the pointer never hears it leave.
        Effect::new(move || {
            state.selected.track();
            state.explanation.track();
            state.pointed_fields.set(Vec::new());
        });
        window_event_listener(ev::popstate, move |_| state.open_link());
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

    pub fn url(self) -> String {
        self.history.url_of(&self.snapshot())
    }

    pub fn edit_text(self, text: String) {
        let old = self.source.get_untracked();
        let edit = Edit::between(&old.text, &text);
        let starts_afresh = edit == Edit::Replacement || text.is_empty();
        if starts_afresh {
            self.selection.set(0);
        }
        self.source.set(Arc::new(Source::read(text, old.byte_order.filter(|_| !starts_afresh))));
        self.record(if edit == Edit::Keystroke { Change::Keystroke } else { Change::Step });
    }

    pub fn choose_byte_order(self, byte_order: ByteOrder) {
        let text = self.source.read_untracked().text.clone();
        self.source.set(Arc::new(Source::read(text, Some(byte_order))));
        self.record(Change::Step);
    }

    pub fn choose_target(self, target: Target) {
        self.target.set(target);
        self.record(Change::Step);
    }

    pub fn select(self, row: &Row) {
        self.selection.set(row.offset);
        self.history.record(self.snapshot(), Change::Selection);
    }

    fn open_link(self) {
        let (snapshot, problems) = self.history.open();
        self.source.set(snapshot.source);
        self.target.set(snapshot.target);
        self.selection.set(snapshot.selection);
        self.link_messages.set(problems);
    }

    fn record(self, change: Change) {
        self.link_messages.set(Vec::new());
        self.history.record(self.snapshot(), change);
    }

    fn snapshot(self) -> Snapshot {
        Snapshot {
            source: self.source.get_untracked(),
            target: self.target.get_untracked(),
            selection: self.selection.get_untracked(),
        }
    }
}
