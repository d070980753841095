//! The part of the "All GPUs" tab that ports the selected instruction.

use super::open_instruction;
use super::targets::{cpu_buttons, cpu_of};
use crate::components::{assembly::coloured_text, count};
use crate::model::explore::ports::{Outcome, movement, outcomes, target_on};
use crate::model::{hex, listing::Row};
use crate::state::State;
use gfxlens_decoder::{Context, Cpu, port::Port};
use leptos::{ev::MouseEvent, prelude::*};

pub fn same_instruction(state: State, row: &Row) -> AnyView {
    let instruction = row.instruction;
    if !instruction.is_valid() {
        return ().into_any();
    }
    let current = state.listing().code().regions()[row.region].target(state.target());
    let open = move |event: MouseEvent| {
        let Some(cpu) = cpu_of(&event).filter(|&cpu| cpu != current.cpu()) else { return };
        let target = target_on(current, cpu);
        if let Ok(port) = instruction.port(target) {
            let what = format!("This instruction for {}", cpu.name());
            open_instruction(state, target, port.instruction.bytes(), &what);
        }
    };
    let outcomes = outcomes(&instruction, current);
    view! {
        <section on:click=open>
            <div class="pane-head">
                <h2 class="pane-title">"This instruction on every GPU"</h2>
                <span>{count(outcomes.len(), "result")}</span>
            </div>
            <ul class="readings">{outcomes.iter().map(|each| outcome(each, row, current.cpu())).collect_view()}</ul>
        </section>
    }
    .into_any()
}

fn outcome(Outcome { port, cpus }: &Outcome, row: &Row, current: Cpu) -> AnyView {
    let is_current = cpus.contains(&current);
    let result = match port {
        Ok(port) => ported(port, row, is_current),
        Err(reason) => {
            view! { <p><span class="invalid"><strong>"No equivalent. "</strong>{reason.clone()}</span></p> }
                .into_any()
        }
    };
    view! {
        <li data-testid="gpu-port" class=if is_current { "current" } else { "" }>
            {result}
            {cpu_buttons(cpus, current, port.is_ok())}
        </li>
    }
    .into_any()
}

fn ported(port: &Port, row: &Row, is_current: bool) -> AnyView {
    let row = Row { instruction: port.instruction, context: Context::default(), ..*row };
    let item = |class: &'static str, name: &'static str, text: String| {
        view! { <li class=class><strong>{name}</strong>" "{text}</li> }
    };
    let caveats = port.caveats.iter().map(|caveat| item("caveat", "Note:", caveat.clone()));
    let moves = port.moves.iter().map(|field| item("move", field.name, movement(field)));
    view! {
        <p>
            <code>{coloured_text(&row)}</code>
            <span class="badge" hidden=!is_current>{is_current.then_some("current")}</span>
            <span class="length dwords">{hex::dwords(port.instruction.bytes())}</span>
        </p>
        <ul class="differences">{caveats.chain(moves).collect_view()}</ul>
    }
    .into_any()
}
