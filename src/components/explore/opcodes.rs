//! The "Opcode map" tab.

use super::{FormatMenu, button_of, chosen_format, open_example};
use crate::browser::download::save;
use crate::browser::focus::{after_render, focus_element, focus_soon};
use crate::browser::size::measured;
use crate::browser::worker::in_worker;
use crate::components::popups::centre;
use crate::model::explore::grid::{
    COLUMNS, Piece, kind, mnemonics, opcode_in, pieces, remark, title,
};
use crate::model::job::{Job, Outcome, Subject};
use crate::model::source::Adjustments;
use crate::state::State;
use gfxlens_decoder::Cpu;
use gfxlens_decoder::catalogue::{Opcode, OpcodeMap, Slot, Topic};
use leptos::ev::{Event, KeyboardEvent, MouseEvent, PointerEvent};
use leptos::{either::Either, prelude::*, task::spawn_local};
use web_sys::Element;

/// A cell has at least this many pixels for its mnemonic.
const NARROWEST_CELL: f64 = 112.0;

const LEGEND: [(&str, &str); 5] = [
    ("hole", "no instruction"),
    ("attribute", "needs an attribute"),
    ("cpu", "on other GPUs of this generation"),
    ("documented", "documented, but not in LLVM"),
    ("format", "another format"),
];

#[component]
pub fn OpcodesTab() -> impl IntoView {
    let state = State::get();
    let format = chosen_format(state, |view| &mut view.map);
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
                <FormatMenu unset="Follow the selection" setting=|view| &mut view.map />
                <TableDownload />
            </div>
            {contents}
        </div>
    }
}

#[component]
fn TableDownload() -> impl IntoView {
    let (state, is_busy) = (State::get(), RwSignal::new(false));
    let download = move |_| {
        let target = untrack(|| state.target());
        let job = Job {
            subject: Subject::Opcodes,
            options: Adjustments::default().options(Some(target)),
        };
        is_busy.set(true);
        spawn_local(async move {
            let Outcome { text, input, .. } = in_worker(&job, &[]).await;
            is_busy.try_set(false);
            match (text, input) {
                (Some(table), _) => save(
                    &format!("{}-wave{}-opcodes.jsonl", target.cpu().name(), target.wave_size()),
                    "application/jsonl",
                    &table,
                ),
                (None, input) => state
                    .messages
                    .write()
                    .extend(input.err().map(|why| format!("There is no table: {why}."))),
            }
        });
    };
    view! {
        <button
            class="small-button"
            title="Every format and opcode of this GPU, with fields, operands and summaries"
            disabled=move || is_busy.get()
            on:click=download
        >
            "Download as JSON"
        </button>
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
    // A finger cannot point, so its first tap on a cell only says what is there.
    let (is_touch, tapped) = (StoredValue::new(false), StoredValue::new(None));
    let on_click = move |event: MouseEvent| {
        let Some((_, number)) = button_of(&event) else { return };
        pointed.set(Some(number));
        let is_first_tap = tapped.write_value().replace(number) != Some(number);
        match map.slot(number) {
            _ if is_first_tap && is_touch.get_value() && event.detail() > 0 => {}
            Slot::OtherFormat(other) => {
                state.change_view(|view| view.map = other.name());
                focus_soon("#format-menu".into());
            }
            slot => opcode_in(&slot).into_iter().for_each(|opcode| open_example(state, opcode)),
        }
    };
    let grid = NodeRef::new();
    let width = measured(grid, 600.0, |grid| grid.client_width().into());
    let fits = move |columns: &u32| f64::from(*columns) * NARROWEST_CELL <= width.get();
    let columns =
        move || [COLUMNS, COLUMNS / 2].into_iter().find(fits).unwrap_or(COLUMNS / 4) as usize;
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
    let topic_of =
        |slot: &Slot| opcode_in(slot).filter(|_| kind(slot) == "used").map(Opcode::topic);
    let has_topic = |topic: &Topic| {
        pieces
            .iter()
            .any(|piece| matches!(piece, Piece::Cell(_, slot) if topic_of(slot) == Some(*topic)))
    };
    let topics = Topic::ALL.into_iter().filter(has_topic).map(Topic::name);
    let topics =
        topics.map(|name| view! { <li><span data-slot="used" data-topic=name></span> {name}</li> });
    let piece = |piece: &Piece| match *piece {
        Piece::Cell(number, ref slot) => {
            let is_disabled = matches!(slot, Slot::Hole | Slot::Documented { .. });
            Either::Left(view! {
                <button
                    value=number
                    data-slot=kind(slot)
                    data-topic=topic_of(slot).map(Topic::name)
                    aria-label=format!("{number}: {}", title(slot))
                    aria-current=(marked == Some(number)).then_some("true")
                    aria-disabled=is_disabled.then_some("true")
                    tabindex=if tab_stop == Some(number) { "0" } else { "-1" }
                >
                    <span>{number}</span>
                    <code>{breakable(slot)}</code>
                </button>
            })
        }
        Piece::Fold(ref numbers, ref slot) => {
            let text = format!("{} to {}: {}", numbers.start, numbers.end - 1, title(slot));
            Either::Right(view! { <p class="fold">{text}</p> })
        }
    };
    after_render(|| _ = centre("#details", ".opcode-map [aria-current]"));
    let (name, cpu) = (map.name(), cpu.name());
    let heading = match map.size() {
        1 => format!("{name} on {cpu} has no opcode field"),
        size => format!("{name} on {cpu}: {used} of {size} opcodes in use"),
    };
    view! {
        <h2 class="pane-title">{heading}</h2>
        <ul class="legend">{topics.collect_view()} {legend.collect_view()}</ul>
        <OpcodeCaption map pointed />
        <div
            class="opcode-map"
            node_ref=grid
            style=("--columns", move || columns().to_string())
            role="toolbar"
            aria-label="Opcodes"
            on:mouseover=move |event| point(&event)
            on:focusin=move |event| on_focus(&event)
            on:pointerdown=move |event: PointerEvent| is_touch.set_value(event.pointer_type() == "touch")
            on:click=on_click
            on:keydown=move |event| _ = move_focus(&event, columns())
        >
            {pieces.iter().map(piece).collect_view()}
        </div>
    }
}

#[component]
fn OpcodeCaption(map: OpcodeMap, pointed: RwSignal<Option<u32>>) -> impl IntoView {
    let state = State::get();
    let caption = move || {
        let Some(number) = pointed.get() else {
            return Either::Left(
                "Point at an opcode to see what it does. Choose one to open an example.",
            );
        };
        let slot = map.slot(number);
        // From the keyboard, Enter on the cell does the same.
        let button = opcode_in(&slot).map(|opcode| {
            view! { <button class="small-button" tabindex="-1" on:click=move |_| open_example(state, opcode)>"Open an example"</button> }
        });
        Either::Right(view! {
            {button}
            <strong>
                <code>{format!("{number} ({number:#x}): {}", mnemonics(&slot))}</code>
                {remark(&slot)}
            </strong>
            {opcode_in(&slot).map(Opcode::summary)}
        })
    };
    view! { <p class="map-caption" data-testid="opcode-caption">{caption}</p> }
}

/// A cell's mnemonic, whose line may break after any part.
fn breakable(slot: &Slot) -> impl IntoView + use<> {
    let name = if let Slot::OtherFormat(map) = slot { map.name() } else { mnemonics(slot) };
    name.split_inclusive('_').map(|part| view! { {part.to_owned()} <wbr /> }).collect_view()
}

fn move_tab_stop(event: &Event) -> Option<()> {
    let (cell, _) = button_of(event)?;
    let old = cell.parent_element()?.query_selector("[tabindex='0']").ok()??;
    old.set_attribute("tabindex", "-1").ok()?;
    cell.set_attribute("tabindex", "0").ok()
}

/// Folds are whole rows, so stepping over them keeps the column.
fn move_focus(event: &KeyboardEvent, row: usize) -> Option<()> {
    let (cell, _) = button_of(event)?;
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
