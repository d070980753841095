//! The two ways to open a file: the picker, and a drop anywhere on the page.

use crate::browser::files::{MAX_FILE_MIB, carries_files};
use crate::browser::focus::release_focus;
use crate::state::State;
use leptos::{ev, prelude::*};
use web_sys::{FileList, HtmlInputElement};

#[component]
pub fn FilePicker() -> impl IntoView {
    let state = State::get();
    let pick = move |event| {
        let picker: HtmlInputElement = event_target(&event);
        open_first(state, picker.files());
        // Or picking the same file again, after a rebuild, would be no change.
        picker.set_value("");
    };
    view! {
        <label class="small-button file-picker">
            "Open file"
            <input type="file" on:change=pick />
        </label>
    }
}

#[component]
pub fn DropHint() -> impl IntoView {
    let state = State::get();
    // Each element that the drag crosses is entered before the last one is left.
    let depth = RwSignal::new(0_u32);
    window_event_listener(ev::dragenter, move |event| {
        *depth.write() += u32::from(carries_files(&event));
    });
    window_event_listener(ev::dragleave, move |_| depth.update(|n| *n = n.saturating_sub(1)));
    window_event_listener(ev::dragover, |event| {
        if carries_files(&event) {
            event.prevent_default();
        }
    });
    window_event_listener(ev::drop, move |event| {
        depth.set(0);
        if carries_files(&event) {
            event.prevent_default();
            // The input box has the focus from the start, and a key there would replace the file.
            release_focus();
            open_first(state, event.data_transfer().and_then(|data| data.files()));
        }
    });
    let kinds = format!(
        "A code object, a bundle, a HIP program, raw code or text, up to {MAX_FILE_MIB} MiB"
    );
    view! {
        <div class="drop-hint" hidden=move || depth.get() == 0>
            <strong>"Drop to open"</strong>
            {kinds}
        </div>
    }
}

fn open_first(state: State, files: Option<FileList>) {
    let Some((file, count)) = files.and_then(|files| Some((files.get(0)?, files.length()))) else {
        return;
    };
    let remark = format!("The page takes one file at a time, and took “{}”.", file.name());
    state.open_file(file, (count > 1).then_some(remark));
}
