//! Waiting for the extension, the part of the module that comes after the first decode.
//!
//! A call into it before it has arrived freezes the page for the whole download. So views ask
//! whether it is there, and actions line up for it.

use super::State;
use crate::browser::runtime;
use leptos::{prelude::*, task::spawn_local};

type Action = Box<dyn FnOnce()>;

#[derive(Clone, Copy)]
pub(super) struct Extension {
    /// Says nothing but that it has arrived.
    arrival: RwSignal<()>,
    /// Why the last try did not bring it.
    failure: RwSignal<Option<String>>,
    waiting: RwSignal<Vec<Action>, LocalStorage>,
}

impl Extension {
    pub fn new() -> Extension {
        let (arrival, failure) = Default::default();
        Extension { arrival, failure, waiting: RwSignal::new_local(Vec::new()) }
    }

    pub fn is_awaited(self) -> bool {
        !self.waiting.read().is_empty()
    }

    pub fn announce_if_there(self) {
        if runtime::has_extension() {
            self.arrival.notify();
        }
    }

    /// Drops the actions that wait, as when what they were meant for is gone.
    pub fn forget_actions(self) {
        self.waiting.write().clear();
    }
}

impl State {
    /// If it is not there, this sends for it, and the caller reruns when it has come.
    pub fn has_extension(self) -> bool {
        let is_there = runtime::has_extension();
        if !is_there {
            self.extension.arrival.track();
            self.send_for_extension();
        }
        is_there
    }

    /// Does `action` as soon as the extension is there, unless the page has moved on by then.
    pub fn with_extension(self, action: impl FnOnce() + 'static) {
        self.line_up(Box::new(action));
    }

    fn line_up(self, action: Action) {
        // It may have come a moment ago, and those that waited for it go first.
        if runtime::has_extension() && self.extension.waiting.read_untracked().is_empty() {
            return action();
        }
        self.extension.waiting.write().push(action);
        self.send_for_extension();
    }

    /// A sentence, if the last try failed.
    pub fn extension_failure(self) -> Option<String> {
        self.extension.failure.get()
    }

    pub fn send_for_extension(self) {
        let Extension { failure, waiting, .. } = self.extension;
        spawn_local(async move {
            failure.set(None);
            let loaded = runtime::extension().await;
            let actions = std::mem::take(&mut *waiting.write());
            let Err(cause) = loaded else {
                self.extension.announce_if_there();
                return actions.into_iter().for_each(|action| action());
            };
            let sentence = format!("This needs a part of gfxlens that did not load ({cause}).");
            if !actions.is_empty() {
                self.messages.set(vec![sentence.clone()]);
            }
            failure.set(Some(sentence));
        });
    }
}
