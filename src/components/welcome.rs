//! What stands in the inspector's place while there is no code.

use super::assembly::coloured_text;
use crate::link;
use crate::model::examples::{EXAMPLES, Example};
use crate::model::listing::Listing;
use leptos::prelude::*;

#[component]
pub fn Welcome() -> impl IntoView {
    view! {
        <div class="welcome">
            <h2>"AMD GPU machine code, bit by bit"</h2>
            <p class="lead">
                "Paste hex from a hang dump, a listing or a test, or drop a code object. \
                 gfxlens prints each instruction as LLVM does and shows which bits made every part of it. \
                 The link in the address bar shares exactly what you see."
            </p>
            <h3>"Try an example"</h3>
            <ul class="examples">{EXAMPLES.iter().map(example).collect_view()}</ul>
            <p class="small-print">"Everything runs in your browser. Your code is sent nowhere."</p>
        </div>
    }
}

fn example(example: &'static Example) -> impl IntoView {
    let snapshot = example.snapshot();
    let listing = Listing::new(snapshot.source.code.clone(), snapshot.target);
    let preview = listing.row_at_offset(snapshot.selection);
    view! {
        <li>
            <a href=format!("#{}", link::write(&snapshot).fragment) data-testid="example">
                <strong>{example.title}</strong>
                <span class="example-target">{example.cpu}</span>
                <code>{preview.map(|row| coloured_text(&row))}</code>
            </a>
        </li>
    }
}
