//! The part of the "All GPUs" tab that ports the selected instruction.

use super::cpu_buttons::{CpuButtons, cpu_of};
use super::open_instruction;
use crate::components::{assembly::ColouredText, numbers::count};
use crate::model::explore::ports::{Outcome, movement, outcomes, target_on};
use crate::model::{hex, listing::Row};
use crate::state::State;
use gfxlens_decoder::{Context, Cpu, Target, port::Port};
use leptos::{either::Either, ev::MouseEvent, prelude::*};

/// `row` is a valid instruction of the target `current`.
#[component]
pub fn SameInstruction(row: Row, current: Target) -> impl IntoView {
    let (state, instruction) = (State::get(), row.instruction);
    let open = move |event: MouseEvent| {
        let Some(cpu) = cpu_of(&event).filter(|&cpu| cpu != current.cpu()) else { return };
        let target = target_on(current, cpu);
        if let Ok(port) = instruction.port(target) {
            let what = format!("This instruction for {}", cpu.name());
            open_instruction(state, target, port.instruction.bytes(), &what);
        }
    };
    let outcomes = outcomes(&instruction, current);
    let tally = count(outcomes.len(), "result");
    let item = |outcome| view! { <PortOutcome outcome row current=current.cpu() /> };
    view! {
        <section on:click=open>
            <div class="pane-head">
                <h2 class="pane-title">"This instruction on every GPU"</h2>
                <span>{tally}</span>
            </div>
            <ul class="readings">{outcomes.into_iter().map(item).collect_view()}</ul>
        </section>
    }
}

#[component]
fn PortOutcome(outcome: Outcome, row: Row, current: Cpu) -> impl IntoView {
    let Outcome { port, cpus } = outcome;
    let (is_current, is_enabled) = (cpus.contains(&current), port.is_ok());
    let result = match port {
        Ok(port) => Either::Left(view! { <Ported port row is_current /> }),
        Err(reason) => Either::Right(view! {
            <p><span class="invalid"><strong>"No equivalent. "</strong> {reason}</span></p>
        }),
    };
    view! {
        <li class:current=is_current data-testid="gpu-port">
            {result}
            <CpuButtons cpus current is_enabled />
        </li>
    }
}

#[component]
fn Ported(port: Port, row: Row, is_current: bool) -> impl IntoView {
    let row = Row { instruction: port.instruction, context: Context::default(), ..row };
    let item = |class: &'static str, name: &'static str, text: String| {
        view! { <li class=class><strong>{name}</strong> " " {text}</li> }
    };
    let caveats = port.caveats.iter().map(|caveat| item("caveat", "Note:", caveat.clone()));
    let moves = port.moves.iter().map(|field| item("move", field.name, movement(field)));
    view! {
        <p>
            <code><ColouredText row /></code>
            {is_current.then(|| view! { <span class="badge">"current"</span> })}
            <span class="length dwords">{hex::dwords(port.instruction.bytes())}</span>
        </p>
        <ul class="differences">{caveats.chain(moves).collect_view()}</ul>
    }
}
