//! Keeps the diagram under the pointer, and the focus on its control, across an edit.

use super::Editor;
use crate::browser::focus::{after_render, find, focus};
use crate::state::State;
use leptos::prelude::*;

const HEAD: &str = ".inspector-head";

impl Editor {
    /// Makes a change, and then focuses what `control` selects.
    pub(super) fn steadily(self, state: State, control: Option<String>, change: impl FnOnce()) {
        let bottom = || find(HEAD).map(|head| head.get_bounding_client_rect().bottom());
        let (before, height) = (bottom(), find(HEAD).map_or(0, |head| head.offset_height()));
        change();
        self.held.set(untrack(|| state.selected()).map(|row| (row.offset, height)));
        after_render(move || {
            // What grew above the diagram is scrolled away: by the pane, or else by the page.
            let shift = || Some(bottom()? - before?);
            if let Some((pane, shift)) = find(".detail-pane").zip(shift()) {
                pane.scroll_by_with_x_and_y(0.0, shift);
            }
            window().scroll_by_with_x_and_y(0.0, shift().unwrap_or_default());
            if control.is_some_and(|control| focus(&control).is_none()) {
                focus(".bit[tabindex='0']");
            }
        });
    }
}
