//! The "All GPUs" tab.

use super::{button_of, focus_soon, ports::same_instruction};
use crate::components::{assembly::coloured_text, count};
use crate::model::explore::readings::{Reading, readings};
use crate::model::{hex, listing::Row, target::with_cpu};
use crate::state::State;
use gfxlens_decoder::{Context, Cpu};
use leptos::{ev::MouseEvent, prelude::*};

pub fn targets() -> AnyView {
    let state = State::get();
    let sections = move || {
        match state.selected() {
        Some(row) => view! { <div class="comparisons">{same_bytes(state, &row)}{same_instruction(state, &row)}</div> }.into_any(),
        None => view! {
            <p class="explore-empty">
                "The same bytes mean different things on different GPUs. Paste some code and select an \
                 instruction to see what each GPU makes of its bytes, and how each would encode it."
            </p>
        }
        .into_any(),
    }
    };
    view! { <div class="explore">{sections}</div> }.into_any()
}

fn same_bytes(state: State, row: &Row) -> AnyView {
    let current = state.target();
    let readings = readings(&state.listing(), row, current);
    let switch = move |event: MouseEvent| {
        let Some(cpu) = cpu_of(&event) else { return };
        state.choose_target(with_cpu(state.target(), cpu));
        focus_soon(".readings [aria-current]".into());
    };
    view! {
        <section on:click=switch>
            <div class="pane-head">
                <h2 class="pane-title">"These bytes on every GPU"</h2>
                <code>{hex::dwords(row.instruction.bytes())}</code>
                <span>{count(readings.len(), "result")}</span>
            </div>
            <ul class="readings">{readings.iter().map(|each| reading(each, row, current.cpu())).collect_view()}</ul>
        </section>
    }
    .into_any()
}

fn reading(reading: &Reading, row: &Row, current: Cpu) -> AnyView {
    let (instruction, is_current) = (reading.instruction, reading.cpus.contains(&current));
    let result = if instruction.is_valid() {
        view! { <code>{coloured_text(&Row { instruction, context: Context::default(), ..*row })}</code> }.into_any()
    } else {
        view! { <span class="invalid"><strong>"Invalid. "</strong>{reading.result.clone()}</span> }
            .into_any()
    };
    let differs = instruction.bytes().len() != row.instruction.bytes().len();
    view! {
        <li data-testid="gpu-reading" class=if is_current { "current" } else { "" }>
            <p>
                {result}
                <span class="badge" hidden=!is_current>{is_current.then_some("current")}</span>
                <span class=if differs { "length differs" } else { "length" }>{reading.length_beside(&row.instruction)}</span>
            </p>
            {cpu_buttons(&reading.cpus, current, true)}
        </li>
    }
    .into_any()
}

/// The CPU of one of the [`cpu_buttons`].
pub fn cpu_of(event: &MouseEvent) -> Option<Cpu> {
    Cpu::all().nth(button_of(event)?.1 as usize)
}

/// By family. A family's name stands for the first of its CPUs here.
pub fn cpu_buttons(cpus: &[Cpu], current: Cpu, is_enabled: bool) -> AnyView {
    let button = |cpu: Cpu, text: &'static str, class: &'static str| {
        let index = Cpu::all().take_while(|&other| other != cpu).count();
        let is_cpu = class.is_empty();
        view! {
            <button
                class=class
                disabled=!is_enabled
                value=index.to_string()
                title=if is_cpu { cpu.products() } else { cpu.name() }
                // The first CPU's own button does the same.
                tabindex=if is_cpu { "0" } else { "-1" }
                aria-current=(is_cpu && cpu == current).then_some("true")
            >
                {text}
            </button>
        }
    };
    let family = |cpus: &[Cpu]| {
        let buttons = cpus.iter().map(|&cpu| button(cpu, cpu.name(), "")).collect_view();
        view! { <li>{button(cpus[0], cpus[0].family(), "family")}<div class="cpus">{buttons}</div></li> }
    };
    let families = cpus.chunk_by(|a, b| a.family() == b.family()).map(family).collect_view();
    view! { <ul class="families">{families}</ul> }.into_any()
}
