//! The "Instructions" tab.

use super::{button_of, chosen_format, format_menu, open_example};
use crate::browser::focus::focus_soon;
use crate::components::count;
use crate::markup::*;
use crate::model::explore::search::{Era, eras, search};
use crate::state::State;
use gfxlens_decoder::catalogue::Opcode;
use leptos::{ev::MouseEvent, prelude::*};

/// How many results show at first, and how many more each time.
const PAGE: usize = 25;
const SMALL_PRINT: &str = "Opcodes are decimal. A star marks a generation in which only some GPUs \
    have the instruction. Summaries are model-written.";

#[inline(never)]
pub fn instructions() -> AnyView {
    let state = State::get();
    let (query, format) = (Memo::new(move |_| state.view().query), chosen_format(state));
    let shown = RwSignal::new(PAGE);
    let found = Memo::new(move |_| search(state.target(), &query.read(), &format.read()));
    Effect::new(move || {
        found.track();
        shown.set(PAGE);
    });
    let open = move |event: MouseEvent| {
        let opcode =
            button_of(&event).and_then(|(_, index)| found.read().get(index as usize).copied());
        if let Some(opcode) = opcode {
            open_example(state, opcode);
        }
    };
    let show_more = move |_| {
        focus_soon(format!(".found button[value='{}']", shown.get()));
        shown.set(shown.get() + PAGE);
    };
    let tally = move || match (found.read().len(), state.target().cpu().name()) {
        (0, cpu) => {
            format!("No instruction of {cpu} matches. Try fewer words, or another format or GPU.")
        }
        (number, cpu) => {
            format!("{} on {cpu}. Choose one to open an example.", count(number, "instruction"))
        }
    };
    let results = move || found.read().iter().take(shown.get()).enumerate().map(result).listed();
    let set_query = move |event| state.change_view(|view| view.query = event_target_value(&event));
    let search_box = tag("input")
        .attr("type", "search")
        .attr("aria-label", "Search instructions")
        .attr("placeholder", "Name or meaning: fma f16")
        .takes_code()
        .prop("value", move || query.get())
        .on(ev::input, set_query);
    let more = tag("button.small-button")
        .attr("hidden", move || found.read().len() <= shown.get())
        .on(ev::click, show_more)
        .child("Show more");
    tag("div.explore")
        .child(
            tag("div.explore-controls").child(search_box).child(format_menu(state, "All formats")),
        )
        .child(tag("p.explore-hint").attr("role", "status").child(tally))
        .child(tag("ul.found").on(ev::click, open).child(results))
        .child(more)
        .child(tag("p.explore-hint").child(SMALL_PRINT))
        .view()
}

fn result((index, &opcode): (usize, &Opcode)) -> AnyView {
    let era = |Era { generations, numbers, other_name, is_current }| {
        let numbers = if numbers.is_empty() { "none".into() } else { numbers };
        let name = if other_name.is_empty() { other_name } else { format!(" as {other_name}") };
        tag("div")
            .attr("aria-current", is_current.then_some("true"))
            .child(tag("dt").child(generations))
            .child(tag("dd").child(numbers + &name))
    };
    tag("li")
        .test_id("found")
        .child(tag("button").attr("value", index).child(opcode.mnemonic()))
        .child(tag("p").child(opcode.summary()))
        .child(tag("dl.eras").child(eras(opcode).into_iter().map(era).listed()))
        .view()
}
