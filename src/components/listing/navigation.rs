//! What the parts of the listing share, and that no link holds.

use crate::browser::matcher::Matcher;
use crate::model::listing::{Direction, Folded, Search, Sought};
use crate::model::names::mangled_in;
use crate::state::{SLICE_MILLISECONDS, State};
use gfxlens_decoder::facts::Registers;
use leptos::{html::Div, prelude::*};
use std::{sync::Arc, time::Duration};
use web_sys::js_sys::Date;

#[derive(Clone, Copy)]
pub struct Navigation {
    state: State,
    /// The element that scrolls, and takes the keys.
    pub scroller: NodeRef<Div>,
    /// The lines as they are drawn. Padding unfolds while the selection is in it.
    pub folded: Memo<Arc<Folded>>,
    /// The region of the selected row, or of those in view if that is not.
    pub region_in_view: RwSignal<usize>,
    /// The registers whose uses are lit.
    pub traced: RwSignal<Option<Trace>>,
    /// What the search box holds.
    pub query: RwSignal<String>,
    /// The latest search, and how far it has come. Clearing this stops it.
    pub progress: RwSignal<Option<(Sought, SearchProgress)>>,
    /// The offsets from which branches were followed.
    way_back: RwSignal<Vec<usize>>,
    searches_started: StoredValue<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Trace {
    pub registers: Registers,
    /// Where they were chosen: the offset of a row, and an index among its uses.
    pub origin: (usize, usize),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SearchProgress {
    Running,
    Nothing,
    /// With which match it is and how many there are, unless the listing is too long to count.
    Found(Option<(usize, usize)>),
}

impl Navigation {
    pub fn provide() {
        let state = State::get();
        let unfolded =
            Memo::new(move |_| Some(state.listing().padding_at(state.selected()?.offset)?.offset));
        let navigation = Navigation {
            folded: Memo::new(move |_| {
                Arc::new(Folded::new(state.listing(), unfolded.get().as_slice()))
            }),
            region_in_view: RwSignal::default(),
            state,
            scroller: NodeRef::new(),
            traced: RwSignal::default(),
            query: RwSignal::default(),
            progress: RwSignal::default(),
            way_back: RwSignal::default(),
            searches_started: StoredValue::new(0),
        };
        Effect::new(move || {
            state.listing();
            navigation.traced.set(None);
            navigation.progress.set(None);
            navigation.way_back.set(Vec::new());
        });
        provide_context(navigation);
    }

    pub fn get() -> Navigation {
        expect_context()
    }

    /// Takes the keyboard back to the rows.
    pub fn focus_listing(self) {
        if let Some(element) = self.scroller.get_untracked() {
            _ = element.focus();
        }
    }

    pub fn follow(self, from: usize, to: usize) {
        self.way_back.write().push(from);
        self.state.select(to);
    }

    pub fn can_go_back(self) -> bool {
        !self.way_back.read().is_empty()
    }

    pub fn go_back(self) -> Option<()> {
        let offset = self.way_back.write().pop()?;
        self.state.select(offset);
        Some(())
    }

    pub fn trace(self, trace: Option<Trace>) {
        self.traced.set(trace);
        self.progress.update(|progress| {
            _ = progress.take_if(|(sought, _)| matches!(sought, Sought::Uses(_)))
        });
    }

    pub fn go_to_use(self, direction: Direction) -> Option<()> {
        self.search(Sought::Uses(self.traced.get()?.registers), direction)
    }

    /// Selects the nearest row that has `sought`, in place of any search that is under way.
    pub fn search(self, sought: Sought, direction: Direction) -> Option<()> {
        let (from, names) = (self.state.selected()?.offset, self.state.names());
        let matcher = Matcher::new(&self.query.read_untracked()).ok();
        let accepts = move |text: &str| {
            let readable = || mangled_in(text).map(|_| names.read_untracked().readable(text));
            matcher.as_ref().is_some_and(|own| {
                own.is_in(text) || readable().is_some_and(|name| own.is_in(&name))
            })
        };
        self.progress.set(Some((sought.clone(), SearchProgress::Running)));
        *self.searches_started.write_value() += 1;
        let search = Search::new(self.state.listing(), sought, Box::new(accepts), from, direction);
        self.run_slice(search, self.searches_started.get_value());
        Some(())
    }

    fn run_slice(self, mut search: Search, number: usize) {
        // Between two slices, the listing itself may have gone.
        let is_latest = self.searches_started.try_get_value() == Some(number);
        if !is_latest || self.progress.read_untracked().is_none() {
            return;
        }
        let (deadline, had_found) = (Date::now() + SLICE_MILLISECONDS, search.found.is_some());
        let mut has_more = true;
        while has_more && Date::now() < deadline {
            has_more = search.advance();
        }
        if let Some(offset) = search.found.filter(|_| !had_found) {
            self.state.select(offset);
        }
        if has_more {
            return set_timeout(move || self.run_slice(search, number), Duration::ZERO);
        }
        if let Some((_, progress)) = &mut *self.progress.write() {
            *progress = search
                .found
                .map_or(SearchProgress::Nothing, |_| SearchProgress::Found(search.tally()));
        }
    }
}
