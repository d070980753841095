//! What editing did to the user's text, and the way back.

use crate::browser::focus::focus;
use crate::markup::*;
use crate::state::State;
use leptos::prelude::*;

const OF_TEXT: &str = "Your text could not follow the edit, so plain hex has taken its place. ";
const OF_FILE: &str = "You are editing a copy of this part of the file. ";
const OF_LONG_TEXT: &str = "You are editing a copy of this part of the text. ";
const OF_BRANCHES: &str = "An edit changed a length, so branches across it may miss their targets.";

pub fn edit_notice() -> AnyView {
    let state = State::get();
    let restore = move |_| {
        state.restore_original();
        focus("[data-testid=listing]");
    };
    let notice = move || {
        let remarks = state.edit_remarks();
        let source = remarks.original.map(|original| original.source);
        let replaced = source.map(|source| match source.file {
            Some(_) => OF_FILE,
            None if source.is_excerpted() => OF_LONG_TEXT,
            None => OF_TEXT,
        });
        let branches = remarks.has_stale_branches.then_some(OF_BRANCHES);
        replaced.or(branches).map(|_| {
            tag("div.remark.edit-notice")
                .test_id("edit-notice")
                .child(tag("p").child(replaced).child(branches))
                .child(
                    tag("button.small-button")
                        .attr("hidden", replaced.is_none())
                        .on(ev::click, restore)
                        .child("Restore the original"),
                )
        })
    };
    tag("div").attr("aria-live", "polite").child(notice).view()
}
