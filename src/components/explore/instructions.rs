//! The "Instructions" tab.

use super::{FormatMenu, button_of, chosen_format, open_example};
use crate::browser::focus::focus_soon;
use crate::components::{code_input::takes_code, numbers::count};
use crate::model::explore::search::{Era, eras, search};
use crate::state::State;
use gfxlens_decoder::catalogue::Opcode;
use leptos::{ev::MouseEvent, prelude::*};

/// How many results show at first, and how many more each time.
const PAGE: usize = 25;
const SMALL_PRINT: &str = "Opcodes are decimal. A star marks a generation in which only some GPUs \
    have the instruction. Summaries are model-written.";

#[component]
pub fn InstructionsTab() -> impl IntoView {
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
    let results = move || {
        let result = |(index, &opcode)| view! { <SearchResult index opcode /> };
        found.read().iter().take(shown.get()).enumerate().map(result).collect_view()
    };
    let shows_all = move || found.read().len() <= shown.get();
    let set_query = move |event| state.change_view(|view| view.query = event_target_value(&event));
    view! {
        <div class="explore">
            <div class="explore-controls">
                <input
                    type="search"
                    aria-label="Search instructions"
                    placeholder="Name or meaning: fma f16"
                    {..takes_code()}
                    prop:value=move || query.get()
                    on:input=set_query
                />
                <FormatMenu unset="All formats" />
            </div>
            <p class="explore-hint" role="status">{tally}</p>
            <ul class="found" on:click=open>{results}</ul>
            <button class="small-button" hidden=shows_all on:click=show_more>"Show more"</button>
            <p class="explore-hint">{SMALL_PRINT}</p>
        </div>
    }
}

#[component]
fn SearchResult(index: usize, opcode: Opcode) -> impl IntoView {
    let era = |Era { generations, numbers, other_name, is_current }| {
        let numbers = if numbers.is_empty() { "none".into() } else { numbers };
        let name = if other_name.is_empty() { other_name } else { format!(" as {other_name}") };
        view! {
            <div aria-current=is_current.then_some("true")>
                <dt>{generations}</dt>
                <dd>{format!("{numbers}{name}")}</dd>
            </div>
        }
    };
    view! {
        <li data-testid="found">
            <button value=index>{opcode.mnemonic()}</button>
            <p>{opcode.summary()}</p>
            <dl class="eras">{eras(opcode).into_iter().map(era).collect_view()}</dl>
        </li>
    }
}
