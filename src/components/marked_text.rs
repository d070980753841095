//! Shows which parts of the text were used, on an unseen copy of it behind the input box.

use crate::model::source::Source;
use crate::state::State;
use gfxlens_input::{Mark, MarkRole};
use leptos::prelude::*;

/// Each mark is an element, which is made anew on each keystroke.
const MAX_MARKS: usize = 2000;
const MAX_MARKED_BYTES: usize = 64 << 10;

/// `scrolled` is how far the box has scrolled, in pixels.
#[component]
pub fn Backdrop(scrolled: RwSignal<i32>) -> impl IntoView {
    let state = State::get();
    let pieces = move || {
        let source = state.source();
        let mut done = 0;
        let piece = |mark: &Mark| {
            let before = source.text.get(done..mark.span.start)?.to_owned();
            let used = source.text.get(mark.span.clone())?.to_owned();
            done = mark.span.end;
            let role = if mark.role == MarkRole::Code { "code" } else { "context" };
            Some(view! { {before} <mark class=role>{used}</mark> })
        };
        let pieces: Vec<_> = shown_marks(&source).iter().map_while(piece).collect();
        // The rest of the last word decides where that word wraps.
        let rest = source.text[done..].chars().take_while(|c| !c.is_whitespace()).take(200);
        (pieces, rest.collect::<String>())
    };
    view! {
        <div class="backdrop" aria-hidden="true" data-testid="marks">
            <div style:translate=move || format!("0 {}px", -scrolled.get())>{pieces}</div>
        </div>
    }
}

#[component]
pub fn Legend() -> impl IntoView {
    let state = State::get();
    move || {
        let source = state.source();
        let shown = shown_marks(&source);
        let end = shown.last()?.span.end;
        // Bare hex needs no legend.
        let is_marked = |at: usize| {
            let next = shown.get(shown.partition_point(|mark| mark.span.end <= at));
            next.is_some_and(|mark| mark.role == MarkRole::Code && mark.span.start <= at)
        };
        let mut text = source.text.char_indices();
        text.find(|&(at, c)| c.is_alphanumeric() && !is_marked(at))?;
        let rest = if shown.len() < source.read.input.marks().len() {
            format!("Marks stop at line {}.", source.text[..end].lines().count())
        } else {
            "The rest gave no bytes.".into()
        };
        Some(view! {
            <p class="legend">
                <mark class="code">"Code"</mark>
                <mark class="context">"Address or CPU"</mark>
                {rest}
            </p>
        })
    }
}

fn shown_marks(source: &Source) -> &[Mark] {
    let marks = source.read.input.marks();
    &marks[..marks.partition_point(|mark| mark.span.end <= MAX_MARKED_BYTES).min(MAX_MARKS)]
}
