//! One line of the listing.

use super::assembly::{coloured_text, linked_text};
use super::count;
use crate::model::hex;
use crate::model::listing::{Line, Row};
use crate::state::State;
use leptos::prelude::*;

/// Past this, the address that follows a gap says more than its size.
const MAX_COUNTED_GAP: u64 = 4096;

pub fn listing_line(line: Line, address_digits: usize) -> AnyView {
    let (class, text) = match line {
        Line::Instruction(row) => return instruction(row, address_digits),
        Line::Descriptor(region) => return descriptor(region),
        Line::LocalLabel(name) => ("line local-label", format!("{name}:")),
        Line::Label(name) => ("line label", format!("{name}:")),
        Line::Region { address, gap, attributes } => {
            let place = match gap {
                Some(gap @ ..=MAX_COUNTED_GAP) => format!("Gap of {}", count(gap as usize, "byte")),
                _ => format!("Code at {address:#x}"),
            };
            let separator = if attributes.is_empty() { "" } else { " · " };
            ("line region", format!("{place}{separator}{attributes}"))
        }
    };
    view! { <div class=class role="presentation">{text}</div> }.into_any()
}

/// The element id of a row, by which the listing tells screen readers of the selection.
pub fn row_id(row: &Row) -> String {
    format!("line-{}", row.line)
}

fn descriptor(region: usize) -> AnyView {
    let state = State::get();
    let summary = untrack(|| state.listing()).descriptor(region).map(|found| found.summary);
    view! {
        <div
            class="line kernel"
            class:shown=move || state.shown_descriptor.get() == Some(region)
            role="presentation"
            data-testid="descriptor-line"
            on:click=move |_| state.shown_descriptor.set(Some(region))
        >
            <span>"Kernel descriptor"</span>
            {summary}
        </div>
    }
    .into_any()
}

/// Where a branch goes. A click follows it.
fn destination((name, offset): (String, Option<usize>)) -> AnyView {
    let state = State::get();
    let follow = move |event: leptos::ev::MouseEvent| {
        if let Some(offset) = offset {
            event.stop_propagation();
            state.select(offset);
        }
    };
    view! {
        <span class="destination" class:reachable=offset.is_some() data-testid="destination" on:click=follow>
            {format!("→ {name}")}
        </span>
    }
    .into_any()
}

fn instruction(row: Row, address_digits: usize) -> AnyView {
    let state = State::get();
    let is_selected = Memo::new(move |_| state.selected() == Some(row));
    let text = move || match row.instruction.problem() {
        Some(problem) => view! { <span class="refusal">{problem.message}</span> }.into_any(),
        // The explanation is of the text alone, without what earlier instructions add to it.
        None if is_selected.get()
            && row.instruction.tokens_in(row.context) == row.instruction.tokens() =>
        {
            state.explanation().map(|explanation| linked_text(&explanation)).into_any()
        }
        None => coloured_text(&row),
    };
    view! {
        <div
            class="line instruction"
            class:invalid=!row.instruction.is_valid()
            id=row_id(&row)
            role="option"
            aria-selected=move || if is_selected.get() { "true" } else { "false" }
            data-testid="instruction"
            on:click=move |_| state.select(row.offset)
        >
            <span class="address">{format!("{:0address_digits$x}", row.context.address())}</span>
            <span class="dwords">{hex::dwords(row.instruction.bytes())}</span>
            <span class="text">
                {row.holds_pc.then(|| view! { <span class="pc">"PC"</span> })}
                <span data-testid="asm">{text}</span>
                {untrack(|| state.listing()).destination(&row).map(destination)}
            </span>
        </div>
    }
    .into_any()
}
