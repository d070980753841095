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

fn instruction(row: Row, address_digits: usize) -> AnyView {
    let state = State::get();
    let is_selected = Memo::new(move |_| state.selected() == Some(row));
    let text = move || match row.instruction.problem() {
        Some(problem) => view! { <span class="refusal">{problem.message}</span> }.into_any(),
        None if is_selected.get() => {
            state.explanation().map(|explanation| linked_text(&explanation)).into_any()
        }
        None => coloured_text(&row.instruction),
    };
    view! {
        <div
            class="line instruction"
            class:invalid=!row.instruction.is_valid()
            id=row_id(&row)
            role="option"
            aria-selected=move || if is_selected.get() { "true" } else { "false" }
            data-testid="instruction"
            on:click=move |_| state.select(&row)
        >
            <span class="address">{format!("{:0address_digits$x}", row.context.address())}</span>
            <span class="dwords">{hex::dwords(row.instruction.bytes())}</span>
            <span class="text">
                {row.holds_pc.then(|| view! { <span class="pc">"PC"</span> })}
                <span data-testid="asm">{text}</span>
            </span>
        </div>
    }
    .into_any()
}
