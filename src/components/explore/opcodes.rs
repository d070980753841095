//! The "Opcode map" tab.

use super::{FormatMenu, button_of, chosen_format, open_example};
use crate::browser::focus::{focus_element, focus_soon};
use crate::model::explore::grid::{
    COLUMNS, Piece, kind, mnemonics, opcode_in, pieces, remark, title,
};
use crate::state::State;
use gfxlens_decoder::Cpu;
use gfxlens_decoder::catalogue::{Opcode, OpcodeMap, Slot};
use leptos::ev::{Event, KeyboardEvent};
use leptos::{either::Either, prelude::*};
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

#[component]
pub fn OpcodesTab() -> impl IntoView {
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
        view! { <OpcodeGrid map marked cpu=state.target().cpu() /> }
    };
    view! {
        <div class="explore">
            <div class="explore-controls">
                <span class="control-name">"Format"</span>
                <FormatMenu unset="Follow the selection" />
            </div>
            {contents}
        </div>
    }
}

#[component]
fn OpcodeGrid(
    map: OpcodeMap,
    /// The selected instruction's number in the map.
    marked: Option<u32>,
    cpu: Cpu,
) -> impl IntoView {
    let state = State::get();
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
    let on_focus = move |event: &Event| {
        point(event);
        move_tab_stop(event);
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
    let legend = legend.map(|(kind, text)| view! { <li><span data-slot=kind></span> {text}</li> });
    let piece = |piece: &Piece| match *piece {
        Piece::Cell(number, ref slot) => {
            let is_disabled = matches!(slot, Slot::Hole | Slot::Documented { .. });
            Either::Left(view! {
                <button
                    value=number
                    data-slot=kind(slot)
                    aria-label=format!("{number}: {}", title(slot))
                    aria-current=(marked == Some(number)).then_some("true")
                    aria-disabled=is_disabled.then_some("true")
                    tabindex=if tab_stop == Some(number) { "0" } else { "-1" }
                >
                    {number}
                </button>
            })
        }
        Piece::Fold(ref numbers, ref slot) => {
            let text = format!("{} to {}: {}", numbers.start, numbers.end - 1, title(slot));
            Either::Right(view! { <p class="fold">{text}</p> })
        }
    };
    let (name, cpu) = (map.name(), cpu.name());
    let heading = match map.size() {
        1 => format!("{name} on {cpu} has no opcode field"),
        size => format!("{name} on {cpu}: {used} of {size} opcodes in use"),
    };
    view! {
        <h2 class="pane-title">{heading}</h2>
        <OpcodeCaption map pointed />
        <div
            class="opcode-map"
            role="toolbar"
            aria-label="Opcodes"
            on:mouseover=move |event| point(&event)
            on:focusin=move |event| on_focus(&event)
            on:click=move |event| open(&event)
            on:keydown=move |event| _ = move_focus(&event)
        >
            {pieces.iter().map(piece).collect_view()}
        </div>
        <ul class="legend">{legend.collect_view()}</ul>
    }
}

#[component]
fn OpcodeCaption(map: OpcodeMap, pointed: RwSignal<Option<u32>>) -> impl IntoView {
    let caption = move || {
        let Some(number) = pointed.get() else {
            return Either::Left("Point at an opcode to name it. Choose one to open an example.");
        };
        let slot = map.slot(number);
        Either::Right(view! {
            <strong>
                <code>{format!("{number} ({number:#x}): {}", mnemonics(&slot))}</code>
                {remark(&slot)}
            </strong>
            {opcode_in(&slot).map(Opcode::summary)}
        })
    };
    view! { <p class="map-caption" data-testid="opcode-caption">{caption}</p> }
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
