//! What stands in the inspector's place while there is no code.

use super::assembly::coloured_text;
use crate::link;
use crate::markup::*;
use crate::model::examples::{EXAMPLES, Example};
use crate::model::listing::Listing;
use leptos::prelude::*;

const LEAD: &str = "Paste hex from a hang dump, a listing or a test, or drop a code object. \
    gfxlens prints each instruction as LLVM does and shows which bits made every part of it. \
    The link in the address bar shares exactly what you see.";
const SMALL_PRINT: &str = "Everything runs in your browser. Your code is sent nowhere.";

pub fn welcome() -> AnyView {
    tag("div.welcome")
        .child(tag("h2").child("AMD GPU machine code, bit by bit"))
        .child(tag("p.lead").child(LEAD))
        .child(tag("h3").child("Try an example"))
        .child(tag("ul.examples").child(EXAMPLES.iter().map(example).listed()))
        .child(tag("p.small-print").child(SMALL_PRINT))
        .view()
}

fn example(example: &'static Example) -> AnyView {
    let snapshot = example.snapshot();
    let listing = Listing::new(snapshot.source.code.clone(), snapshot.target);
    let preview = listing.row_at_offset(snapshot.selection);
    tag("li")
        .child(
            tag("a")
                .attr("href", format!("#{}", link::write(&snapshot).fragment))
                .test_id("example")
                .child(tag("strong").child(example.title))
                .child(tag("span.example-target").child(example.cpu))
                .child(tag("code").child(preview.map(|row| coloured_text(&row)))),
        )
        .view()
}
