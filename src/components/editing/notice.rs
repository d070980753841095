//! What editing did to the user's text, and the way back.

use crate::browser::focus::focus;
use crate::state::State;
use leptos::prelude::*;

const OF_TEXT: &str = "Your text could not follow the edit, so plain hex has taken its place. ";
const OF_FILE: &str = "You are editing a copy of this part of the file. ";
const OF_LONG_TEXT: &str = "You are editing a copy of this part of the text. ";
const OF_BRANCHES: &str = "An edit changed a length, so branches across it may miss their targets.";

#[component]
pub fn EditNotice() -> impl IntoView {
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
            view! {
                <div class="remark edit-notice" data-testid="edit-notice">
                    <p>{replaced} {branches}</p>
                    <button class="small-button" hidden=replaced.is_none() on:click=restore>
                        "Restore the original"
                    </button>
                </div>
            }
        })
    };
    view! { <div aria-live="polite">{notice}</div> }
}
