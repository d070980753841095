//! The part of the "All GPUs" tab that ports the selected instruction.

use super::open_instruction;
use super::targets::{cpu_buttons, cpu_of};
use crate::components::{assembly::coloured_text, count};
use crate::markup::*;
use crate::model::explore::ports::{Outcome, movement, outcomes, target_on};
use crate::model::{hex, listing::Row};
use crate::state::State;
use gfxlens_decoder::{Context, Cpu, port::Port};
use leptos::{ev::MouseEvent, prelude::*};

pub fn same_instruction(state: State, row: &Row) -> AnyView {
    let instruction = row.instruction;
    if !instruction.is_valid() {
        return ().view();
    }
    let current = state.listing().code().target_at(row.offset, state.target());
    let open = move |event: MouseEvent| {
        let Some(cpu) = cpu_of(&event).filter(|&cpu| cpu != current.cpu()) else { return };
        let target = target_on(current, cpu);
        if let Ok(port) = instruction.port(target) {
            let what = format!("This instruction for {}", cpu.name());
            open_instruction(state, target, port.instruction.bytes(), &what);
        }
    };
    let outcomes = outcomes(&instruction, current);
    tag("section")
        .on(ev::click, open)
        .child(
            tag("div.pane-head")
                .child(tag("h2.pane-title").child("This instruction on every GPU"))
                .child(tag("span").child(count(outcomes.len(), "result"))),
        )
        .child(
            tag("ul.readings")
                .child(outcomes.iter().map(|each| outcome(each, row, current.cpu())).listed()),
        )
        .view()
}

fn outcome(Outcome { port, cpus }: &Outcome, row: &Row, current: Cpu) -> AnyView {
    let is_current = cpus.contains(&current);
    let result = match port {
        Ok(port) => ported(port, row, is_current),
        Err(reason) => tag("p")
            .child(
                tag("span.invalid")
                    .child(tag("strong").child("No equivalent. "))
                    .child(reason.clone()),
            )
            .view(),
    };
    tag("li")
        .test_id("gpu-port")
        .class("current", is_current)
        .child(result)
        .child(cpu_buttons(cpus, current, port.is_ok()))
        .view()
}

fn ported(port: &Port, row: &Row, is_current: bool) -> AnyView {
    let row = Row { instruction: port.instruction, context: Context::default(), ..*row };
    let item = |class: &'static str, name: &'static str, text: String| {
        tag("li").attr("class", class).child(tag("strong").child(name)).child(" ").child(text)
    };
    let caveats = port.caveats.iter().map(|caveat| item("caveat", "Note:", caveat.clone()));
    let moves = port.moves.iter().map(|field| item("move", field.name, movement(field)));
    fragment()
        .child(
            tag("p")
                .child(tag("code").child(coloured_text(&row)))
                .child(is_current.then(|| tag("span.badge").child("current")))
                .child(tag("span.length.dwords").child(hex::dwords(port.instruction.bytes()))),
        )
        .child(tag("ul.differences").child(caveats.chain(moves).listed()))
        .view()
}
