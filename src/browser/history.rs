//! Keeps the address bar in step with the page, and makes an entry for each step that Back undoes.

use crate::link::{self, Omission};
use crate::model::Snapshot;
use leptos::prelude::*;
use std::time::Duration;
use wasm_bindgen::JsValue;

/// A write that has to wait happens once the page has been still for this long.
const PAUSE: Duration = Duration::from_millis(300);
/// Safari refuses more than 100 writes in 10 seconds. Past this many, they wait for a pause.
const PROMPT_WRITES_PER_PERIOD: u32 = 50;
const PERIOD_MILLISECONDS: f64 = 10_000.0;
/// A link to a longer text takes long enough to write that it would slow typing.
const MAX_PROMPT_TEXT_BYTES: usize = 32 << 10;

/// What sort of change is being recorded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    waiting: Option<(Snapshot, TimeoutHandle)>,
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
        let fragment = window().location().hash().unwrap_or_default();
        let kept_text = window().history().and_then(|history| history.state()).ok();
        let opened = link::read(&fragment, kept_text.and_then(|text| text.as_string()));
        self.omission.set(link::write(&opened.snapshot).omission);
        (opened.snapshot, opened.problems)
    }

    pub fn record(self, snapshot: Snapshot, change: Change) {
        let was_typing = self.writer.read_value().is_typing;
        self.writer.write_value().is_typing = change == Change::Keystroke;
        if change == Change::Step || (change == Change::Keystroke && !was_typing) {
            self.flush();
            return self.write(&snapshot, web_sys::History::push_state_with_url);
        }

        self.take_waiting();
        let is_prompt = snapshot.source.text.len() <= MAX_PROMPT_TEXT_BYTES
            && self.writer.write_value().count_prompt_write();
        if !is_prompt && let Ok(timer) = set_timeout_with_handle(move || self.flush(), PAUSE) {
            self.writer.write_value().waiting = Some((snapshot, timer));
        } else {
            self.write(&snapshot, web_sys::History::replace_state_with_url);
        }
    }

    /// The page's whole URL for `snapshot`, which the address bar then has too.
    pub fn url_of(self, snapshot: &Snapshot) -> String {
        self.flush();
        let address = window().location().href().unwrap_or_default();
        let page = address.split('#').next().unwrap_or_default();
        format!("{page}#{}", link::write(snapshot).fragment)
    }

    fn flush(self) {
        if let Some(snapshot) = self.take_waiting() {
            self.write(&snapshot, web_sys::History::replace_state_with_url);
        }
    }

    fn take_waiting(self) -> Option<Snapshot> {
        let (snapshot, timer) = self.writer.write_value().waiting.take()?;
        timer.clear();
        Some(snapshot)
    }

    fn write(self, snapshot: &Snapshot, method: WriteMethod) {
        let link = link::write(snapshot);
        self.omission.set(link.omission);
        // Text that the link has no room for stays with the entry, so reload and Back keep it.
        let kept_text = link.omission.map_or(JsValue::NULL, |_| (&snapshot.source.text).into());
        let url = format!("#{}", link.fragment);
        let written = window().history().and_then(|history| {
            // Browsers limit the size of what an entry keeps; the address matters more.
            method(&history, &kept_text, "", Some(&url))
                .or_else(|_| method(&history, &JsValue::NULL, "", Some(&url)))
        });
        if let Err(error) = written {
            web_sys::console::warn_2(&"gfxlens could not update the address:".into(), &error);
        }
    }
}

type WriteMethod = fn(&web_sys::History, &JsValue, &str, Option<&str>) -> Result<(), JsValue>;

impl Writer {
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
