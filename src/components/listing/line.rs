//! One line of the listing.

use super::keys::select;
use super::marks::{clicked_registers, marks, wait_tags};
use super::navigation::Navigation;
use crate::components::assembly::{coloured_text, linked_text};
use crate::components::count;
use crate::components::refusal::nearest_text;
use crate::markup::*;
use crate::model::hex;
use crate::model::listing::{Line, Row};
use crate::state::State;
use leptos::{ev::MouseEvent, prelude::*};
use std::ops::RangeInclusive;

/// Past this, the address that follows a gap says more than its size.
const MAX_COUNTED_GAP: u64 = 4096;

/// What follows from the selection, worked out once for all rows.
#[derive(Clone, Copy)]
pub struct Selection {
    offsets: Memo<Option<RangeInclusive<usize>>>,
    wait_labels: Memo<Vec<(usize, String)>>,
}

impl Selection {
    pub fn of(state: State) -> Selection {
        let labels = move |row| state.listing().wait_labels(&row);
        Selection {
            offsets: Memo::new(move |_| state.selected_range()),
            wait_labels: Memo::new(move |_| state.selected().map(labels).unwrap_or_default()),
        }
    }
}

pub fn listing_line(line: Line, address_digits: usize, selection: Selection) -> AnyView {
    let (class, text) = match line {
        Line::Instruction(row) => return instruction(row, address_digits, selection),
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
    tag("div").attr("class", class).attr("role", "presentation").child(text).view()
}

/// The element id of a row, by which the listing tells screen readers of the selection.
pub fn row_id(row: &Row) -> String {
    format!("line-{}", row.line)
}

fn descriptor(region: usize) -> AnyView {
    let state = State::get();
    let listing = untrack(|| state.listing());
    let summary = move || Some(state.has_extension().then(|| listing.descriptor(region))??.summary);
    tag("div.line.kernel")
        .class("shown", move || state.shown_descriptor.get() == Some(region))
        .attr("role", "presentation")
        .test_id("descriptor-line")
        .on(ev::click, move |_| state.shown_descriptor.set(Some(region)))
        .child(tag("span").child("Kernel descriptor"))
        .child(summary)
        .view()
}

/// Where a branch goes. A click follows it.
fn destination(row: &Row) -> Option<AnyView> {
    let (listing, navigation) = (untrack(|| State::get().listing()), Navigation::get());
    let ((name, offset), from) = (listing.destination(row)?, row.offset);
    let follow = move |event: MouseEvent| {
        if let Some(offset) = offset.filter(|_| !event.shift_key()) {
            event.stop_propagation();
            navigation.follow(from, offset);
        }
    };
    let view = fragment()
        .child(
            tag("span.destination")
                .class("reachable", offset.is_some())
                .test_id("destination")
                .on(ev::click, follow)
                .child(format!("→ {name}")),
        )
        .child(listing.landing_note(offset).map(|note| tag("span.landing").child(note)));
    Some(view.view())
}

fn relocation(row: &Row) -> Option<AnyView> {
    let expression = untrack(|| State::get().listing()).relocation(row)?.to_owned();
    let view = tag("span.relocation").child("relocation ").child(tag("code").child(expression));
    Some(view.test_id("relocation").view())
}

fn instruction(row: Row, address_digits: usize, selection: Selection) -> AnyView {
    let (state, navigation) = (State::get(), Navigation::get());
    let is_current = Memo::new(move |_| state.selected() == Some(row));
    let is_selected = move || selection.offsets.get().is_some_and(|all| all.contains(&row.offset));
    let on_click = move |event: MouseEvent| {
        if let Some(trace) = clicked_registers(&row, &event).filter(|_| !event.shift_key()) {
            navigation.trace(Some(trace));
        }
        select(state, row.offset, event.shift_key());
    };
    let text = move || match row.instruction.problem() {
        Some(problem) => fragment()
            .child(row.instruction.would_be(row.context).map(nearest_text))
            .child(tag("span.refusal").child(problem.message))
            .view(),
        // The explanation is of the text alone, without what earlier instructions add to it.
        None if is_current.get()
            && row.instruction.tokens_in(row.context) == row.instruction.tokens() =>
        {
            state.explanation().map(|explanation| linked_text(&explanation)).view()
        }
        None => coloured_text(&row),
    };
    tag("div.line.instruction")
        .class("invalid", !row.instruction.is_valid())
        .class("current", move || is_current.get())
        .attr("id", row_id(&row))
        .attr("role", "option")
        .attr("aria-selected", move || if is_selected() { "true" } else { "false" })
        .test_id("instruction")
        .on(ev::click, on_click)
        .child(tag("span.address").child(format!("{:0address_digits$x}", row.context.address())))
        .child(
            tag("span.dwords")
                .child(tag("span.digits").child(hex::dwords(row.instruction.bytes())))
                .child(move || wait_tags(&row, &selection.wait_labels.read())),
        )
        .child(
            tag("span.text").child(row.holds_pc.then(|| tag("span.pc").child("PC"))).child(
                tag("span.marked")
                    .child(tag("span.asm").test_id("asm").child(text))
                    .child(destination(&row))
                    .child(relocation(&row))
                    .child(move || marks(&row, navigation)),
            ),
        )
        .view()
}
