//! Keeps the address bar in step with the page, and makes an entry for each step that Back undoes.

use crate::link::{self, Omission, Opened};
use crate::model::{Snapshot, excerpt::Excerpt, text_part::MAX_WHOLE_BYTES};
use js_sys::Array;
use leptos::prelude::*;
use std::{sync::Arc, time::Duration};
use wasm_bindgen::{JsCast, JsValue};

/// A write that has to wait happens once the page has been still for this long.
const PAUSE: Duration = Duration::from_millis(300);
/// The browser itself takes some 20 ms for each megabyte of an entry. So a move within a long text
/// waits until the user has more likely stopped than paused. Typing does not, as a reload would lose it.
const LONG_PAUSE: Duration = Duration::from_millis(1500);
/// Safari refuses more than 100 writes in 10 seconds. Past this many, they wait for a pause.
const PROMPT_WRITES_PER_PERIOD: u32 = 50;
const PERIOD_MILLISECONDS: f64 = 10_000.0;
/// A link to a longer text takes long enough to write that it would slow typing.
const MAX_PROMPT_TEXT_BYTES: usize = 32 << 10;
/// How many entries can go back to the whole of a file, rather than to the part in their link.
const MAX_FILE_ENTRIES: usize = 16;

/// What is recorded.
pub struct Entry {
    pub snapshot: Snapshot,
    /// The part of an open file or a long text that the link holds.
    pub excerpt: Option<Arc<Excerpt>>,
}

impl Entry {
    fn link(&self) -> link::Written {
        match &self.excerpt {
            Some(excerpt) => link::write_excerpt(&self.snapshot, excerpt),
            None => link::write(&self.snapshot),
        }
    }

    fn is_short(&self) -> bool {
        let code = self.excerpt.as_ref().map_or(0, |excerpt| excerpt.code.byte_count());
        self.snapshot.source.text.len() + 2 * code <= MAX_PROMPT_TEXT_BYTES
    }
}

/// What sort of change is being recorded, from the largest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    /// Gets an entry of its own.
    Step,
    /// Shares an entry with the keystrokes just before it.
    Keystroke,
    /// Amends the present entry.
    Selection,
}

#[derive(Clone, Copy)]
pub struct History {
    writer: StoredValue<Writer>,
    /// What the link in the address bar lacks.
    pub omission: RwSignal<Option<Omission>>,
}

#[derive(Default)]
struct Writer {
    is_typing: bool,
    waiting: Option<(Entry, TimeoutHandle)>,
    waits_with_typing: bool,
    /// The entries of the last file, by the random number that the browser keeps with each.
    file_entries: Vec<(f64, Snapshot)>,
    period_start: f64,
    writes_in_period: u32,
}

impl History {
    pub fn new() -> History {
        History { writer: StoredValue::default(), omission: RwSignal::new(None) }
    }

    /// Opens the present entry, at start-up and after Back, Forward or a change to the address.
    pub fn open(self) -> (Snapshot, Vec<String>) {
        self.take_waiting();
        self.writer.write_value().is_typing = false;
        let kept = kept_with_entry();
        let writer = self.writer.read_value();
        if let Some((_, snapshot)) = writer.file_entries.iter().find(|e| Some(e.0) == kept.as_f64())
        {
            self.omission.set(None);
            return (snapshot.clone(), Vec::new());
        }
        let (fragment, text) = match kept.dyn_ref::<Array>() {
            Some(pair) => (pair.get(0).as_string(), pair.get(1).as_string()),
            None => (window().location().hash().ok(), kept.as_string()),
        };
        let Opened { snapshot, problems } = link::read(&fragment.unwrap_or_default(), text);
        // An entry keeps a text by itself only if its link had no room for that.
        let has_code = !snapshot.source.code.regions().is_empty();
        let omission = if has_code { Omission::Text } else { Omission::Code };
        self.omission.set(kept.is_string().then_some(omission));
        (snapshot, problems)
    }

    pub fn record(self, entry: Entry, change: Change) {
        let was_typing = self.writer.read_value().is_typing;
        self.writer.write_value().is_typing = change == Change::Keystroke;
        if change == Change::Step || (change == Change::Keystroke && !was_typing) {
            self.flush();
            return self.write(&entry, Method::Push);
        }

        let was_waiting = self.take_waiting().is_some();
        let has_typing = change == Change::Keystroke
            || was_waiting && self.writer.read_value().waits_with_typing;
        self.writer.write_value().waits_with_typing = has_typing;
        let is_prompt = entry.is_short() && self.writer.write_value().count_prompt_write();
        let is_long = entry.snapshot.source.text.len() > MAX_WHOLE_BYTES;
        let pause = if is_long && !has_typing { LONG_PAUSE } else { PAUSE };
        if !is_prompt && let Ok(timer) = set_timeout_with_handle(move || self.flush(), pause) {
            self.writer.write_value().waiting = Some((entry, timer));
        } else {
            self.write(&entry, Method::Replace);
        }
    }

    /// The page's whole URL for `entry`, which the address bar then has too.
    pub fn url_of(self, entry: &Entry) -> String {
        self.flush();
        let address = window().location().href().unwrap_or_default();
        let page = address.split('#').next().unwrap_or_default();
        let link = entry.link();
        self.omission.set(link.omission);
        format!("{page}#{}", link.fragment)
    }

    fn flush(self) {
        if let Some(entry) = self.take_waiting() {
            self.write(&entry, Method::Replace);
        }
    }

    fn take_waiting(self) -> Option<Entry> {
        let (entry, timer) = self.writer.write_value().waiting.take()?;
        timer.clear();
        Some(entry)
    }

    fn write(self, entry: &Entry, method: Method) {
        let (link, source) = (entry.link(), &entry.snapshot.source);
        self.omission.set(link.omission);
        let kept = if source.file.is_some() {
            let replaced = kept_with_entry().as_f64().filter(|_| method == Method::Replace);
            self.writer.write_value().keep_file(&entry.snapshot, replaced).into()
        } else if entry.excerpt.is_some() {
            // The address is about the excerpt, so the whole text needs a link of its own.
            Array::of2(&link::write_bare(&entry.snapshot).into(), &(&source.text).into()).into()
        } else {
            // Text that the link has no room for stays with the entry, so reload and Back keep it.
            link.omission.map_or(JsValue::NULL, |_| (&source.text).into())
        };
        let method = match method {
            Method::Push => web_sys::History::push_state_with_url,
            Method::Replace => web_sys::History::replace_state_with_url,
        };
        let url = format!("#{}", link.fragment);
        let written = window().history().and_then(|history| {
            // Browsers limit the size of what an entry keeps; the address matters more.
            method(&history, &kept, "", Some(&url))
                .or_else(|_| method(&history, &JsValue::NULL, "", Some(&url)))
        });
        if let Err(error) = written {
            web_sys::console::warn_2(&"gfxlens could not update the address:".into(), &error);
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Method {
    Push,
    Replace,
}

fn kept_with_entry() -> JsValue {
    window().history().and_then(|history| history.state()).unwrap_or(JsValue::NULL)
}

impl Writer {
    /// Returns the snapshot's number. Only one file is kept, since each may be large.
    fn keep_file(&mut self, snapshot: &Snapshot, replaced: Option<f64>) -> f64 {
        let file = |snapshot: &Snapshot| snapshot.source.file.as_ref().map(Arc::as_ptr);
        let entries = &mut self.file_entries;
        entries
            .retain(|(number, other)| Some(*number) != replaced && file(other) == file(snapshot));
        if entries.len() == MAX_FILE_ENTRIES {
            entries.remove(0);
        }
        let number = js_sys::Math::random();
        entries.push((number, snapshot.clone()));
        number
    }

    /// Whether the period has room for one more.
    fn count_prompt_write(&mut self) -> bool {
        let now = js_sys::Date::now();
        if (now - self.period_start).abs() > PERIOD_MILLISECONDS {
            (self.period_start, self.writes_in_period) = (now, 0);
        }
        self.writes_in_period += 1;
        self.writes_in_period <= PROMPT_WRITES_PER_PERIOD
    }
}
