//! The "Opcode map" tab.

use super::{button_of, chosen_format, format_menu, open_example};
use crate::browser::focus::{focus_element, focus_soon};
use crate::markup::*;
use crate::model::explore::grid::{
    COLUMNS, Piece, kind, mnemonics, opcode_in, pieces, remark, title,
};
use crate::state::State;
use gfxlens_decoder::catalogue::{Opcode, OpcodeMap, Slot};
use leptos::ev::{Event, KeyboardEvent};
use leptos::prelude::*;
use web_sys::Element;

/// Below this width in pixels, the style sheet halves the columns.
const WIDE: i32 = 520;

const LEGEND: [(&str, &str); 6] = [
    ("used", "instruction"),
    ("hole", "hole"),
    ("attribute", "needs an attribute"),
    ("cpu", "on other GPUs of this generation"),
    ("documented", "documented, but not in LLVM"),
    ("format", "another format"),
];

#[inline(never)]
pub fn opcodes() -> AnyView {
    let state = State::get();
    let format = chosen_format(state);
    // The map, and the selected instruction's number in it.
    let shown = Memo::new(move |_| {
        let (name, maps) = (format.get(), state.target().opcode_maps());
        let places =
            state.selected().map(|row| row.instruction.places_in_maps()).unwrap_or_default();
        let own = places.into_iter().find(|(map, _)| name.is_empty() || map.name() == name);
        let named = maps.iter().copied().find(|map| map.name() == name).unwrap_or(maps[0]);
        own.map_or((named, None), |(map, number)| (map, Some(number)))
    });
    let contents = move || {
        let (map, marked) = shown.get();
        grid(state, map, marked)
    };
    tag("div.explore")
        .child(
            tag("div.explore-controls")
                .child(tag("span.control-name").child("Format"))
                .child(format_menu(state, "Follow the selection")),
        )
        .child(contents)
        .view()
}

fn grid(state: State, map: OpcodeMap, marked: Option<u32>) -> AnyView {
    let pointed = RwSignal::new(marked);
    let point = move |event: &Event| {
        if let Some((_, number)) = button_of(event) {
            pointed.set(Some(number));
        }
    };
    let open = move |event: &Event| match button_of(event).map(|(_, number)| map.slot(number)) {
        Some(Slot::OtherFormat(other)) => {
            state.change_view(|view| view.format = other.name());
            focus_soon("#format-menu".into());
        }
        slot => slot
            .as_ref()
            .and_then(opcode_in)
            .into_iter()
            .for_each(|opcode| open_example(state, opcode)),
    };
    let caption = move || {
        let Some(number) = pointed.get() else {
            return "Point at an opcode to name it. Choose one to open an example.".view();
        };
        let slot = map.slot(number);
        let name = tag("code").child(format!("{number} ({number:#x}): {}", mnemonics(&slot)));
        fragment()
            .child(tag("strong").child(name).child(remark(&slot)))
            .child(opcode_in(&slot).map(Opcode::summary))
            .view()
    };

    let pieces = pieces(map, marked);
    let cells = pieces.iter().filter_map(|piece| match piece {
        Piece::Cell(number, slot) => Some((*number, kind(slot))),
        Piece::Fold(..) => None,
    });
    let tab_stop = marked.or(cells.clone().next().map(|(number, _)| number));
    let used = cells.clone().filter(|&(_, kind)| kind == "used").count();
    let legend =
        LEGEND.into_iter().filter(|(name, _)| cells.clone().any(|(_, kind)| kind == *name));
    let legend = legend
        .map(|(kind, text)| tag("li").child(tag("span").attr("data-slot", kind)).child(text))
        .listed();
    let piece = |piece: &Piece| match piece {
        Piece::Cell(number, slot) => tag("button")
            .attr("value", number.to_string())
            .attr("data-slot", kind(slot))
            .attr("aria-label", format!("{number}: {}", title(slot)))
            .attr("aria-current", (marked == Some(*number)).then_some("true"))
            .attr(
                "aria-disabled",
                matches!(slot, Slot::Hole | Slot::Documented { .. }).then_some("true"),
            )
            .attr("tabindex", if tab_stop == Some(*number) { "0" } else { "-1" })
            .child(number.to_string())
            .view(),
        Piece::Fold(numbers, slot) => {
            let text = format!("{} to {}: {}", numbers.start, numbers.end - 1, title(slot));
            tag("p.fold").child(text).view()
        }
    };
    let (name, cpu) = (map.name(), state.target().cpu().name());
    let heading = match map.size() {
        1 => format!("{name} on {cpu} has no opcode field"),
        size => format!("{name} on {cpu}: {used} of {size} opcodes in use"),
    };
    fragment()
        .child(tag("h2.pane-title").child(heading))
        .child(tag("p.map-caption").test_id("opcode-caption").child(caption))
        .child(
            tag("div.opcode-map")
                .attr("role", "toolbar")
                .attr("aria-label", "Opcodes")
                .on(ev::mouseover, move |event| point(&event))
                .on(ev::focusin, move |event| {
                    point(&event);
                    move_tab_stop(&event);
                })
                .on(ev::click, move |event| open(&event))
                .on(ev::keydown, move |event| _ = move_focus(&event))
                .child(pieces.iter().map(piece).listed()),
        )
        .child(tag("ul.legend").child(legend))
        .view()
}

fn move_tab_stop(event: &Event) -> Option<()> {
    let (cell, _) = button_of(event)?;
    let old = cell.parent_element()?.query_selector("[tabindex='0']").ok()??;
    old.set_attribute("tabindex", "-1").ok()?;
    cell.set_attribute("tabindex", "0").ok()
}

/// Folds are whole rows, so stepping over them keeps the column.
fn move_focus(event: &KeyboardEvent) -> Option<()> {
    let (cell, _) = button_of(event)?;
    let row =
        if cell.parent_element()?.client_width() < WIDE { COLUMNS / 2 } else { COLUMNS } as usize;
    let (forwards, steps) = match event.key().as_str() {
        "ArrowLeft" => (false, Some(1)),
        "ArrowRight" => (true, Some(1)),
        "ArrowUp" => (false, Some(row)),
        "ArrowDown" => (true, Some(row)),
        "Home" => (false, None),
        "End" => (true, None),
        _ => return None,
    };
    event.prevent_default();
    let next = |from: &Element| {
        if forwards { from.next_element_sibling() } else { from.previous_element_sibling() }
    };
    let mut cells =
        std::iter::successors(Some(cell), next).filter(|each| each.has_attribute("value"));
    focus_element(&match steps {
        Some(steps) => cells.nth(steps)?,
        None => cells.last()?,
    });
    Some(())
}
