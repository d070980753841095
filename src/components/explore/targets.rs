//! The "All GPUs" tab.

use super::{button_of, ports::same_instruction};
use crate::browser::focus::focus_soon;
use crate::components::{assembly::coloured_text, count};
use crate::markup::*;
use crate::model::explore::readings::{Reading, readings};
use crate::model::{hex, listing::Row, target::with_cpu};
use crate::state::State;
use gfxlens_decoder::{Context, Cpu};
use leptos::{ev::MouseEvent, prelude::*};

const WITHOUT_CODE: &str = "The same bytes mean different things on different GPUs. Paste some code \
    and select an instruction to see what each GPU makes of its bytes, and how each would encode it.";

#[inline(never)]
pub fn targets() -> AnyView {
    let state = State::get();
    let sections = move || match state.selected() {
        Some(row) => tag("div.comparisons")
            .child(same_bytes(state, &row))
            .child(same_instruction(state, &row)),
        None => tag("p.explore-empty").child(WITHOUT_CODE),
    };
    tag("div.explore").child(sections).view()
}

fn same_bytes(state: State, row: &Row) -> AnyView {
    let current = state.target();
    let readings = readings(&state.listing(), row, current);
    let switch = move |event: MouseEvent| {
        let Some(cpu) = cpu_of(&event) else { return };
        state.choose_target(with_cpu(state.target(), cpu));
        focus_soon(".readings [aria-current]".into());
    };
    tag("section")
        .on(ev::click, switch)
        .child(
            tag("div.pane-head")
                .child(tag("h2.pane-title").child("These bytes on every GPU"))
                .child(tag("code").child(hex::dwords(row.instruction.bytes())))
                .child(tag("span").child(count(readings.len(), "result"))),
        )
        .child(
            tag("ul.readings")
                .child(readings.iter().map(|each| reading(each, row, current.cpu())).listed()),
        )
        .view()
}

fn reading(reading: &Reading, row: &Row, current: Cpu) -> AnyView {
    let (instruction, is_current) = (reading.instruction, reading.cpus.contains(&current));
    let result = if instruction.is_valid() {
        tag("code")
            .child(coloured_text(&Row { instruction, context: Context::default(), ..*row }))
            .view()
    } else {
        tag("span.invalid")
            .child(tag("strong").child("Invalid. "))
            .child(reading.result.clone())
            .view()
    };
    let differs = instruction.bytes().len() != row.instruction.bytes().len();
    tag("li")
        .test_id("gpu-reading")
        .class("current", is_current)
        .child(
            tag("p")
                .child(result)
                .child(is_current.then(|| tag("span.badge").child("current")))
                .child(
                    tag("span.length")
                        .class("differs", differs)
                        .child(reading.length_beside(&row.instruction)),
                ),
        )
        .child(cpu_buttons(&reading.cpus, current, true))
        .view()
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
        tag("button")
            .attr("class", class)
            .attr("disabled", !is_enabled)
            .attr("value", index)
            .attr("title", if is_cpu { cpu.products() } else { cpu.name() })
            // The first CPU's own button does the same.
            .attr("tabindex", if is_cpu { "0" } else { "-1" })
            .attr("aria-current", (is_cpu && cpu == current).then_some("true"))
            .child(text)
    };
    let family = |cpus: &[Cpu]| {
        let buttons = cpus.iter().map(|&cpu| button(cpu, cpu.name(), "")).listed();
        tag("li")
            .child(button(cpus[0], cpus[0].family(), "family"))
            .child(tag("div.cpus").child(buttons))
    };
    let families = cpus.chunk_by(|a, b| a.family() == b.family()).map(family).listed();
    tag("ul.families").child(families).view()
}
