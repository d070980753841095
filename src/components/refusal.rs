//! Why a word does not decode, and where it would.

use super::numbers::count;
use crate::browser::focus::focus_element;
use crate::model::target::families_nearest_first;
use crate::state::State;
use gfxlens_decoder::{Cpu, Problem, Target};
use leptos::prelude::*;
use web_sys::{HtmlElement, MouseEvent};

/// Past this many, the families of CPUs get a row each.
const MAX_INLINE_CPUS: usize = 4;
/// Further families fold away, so that they do not push the bits out of view.
const MAX_OPEN_FAMILIES: usize = 3;

#[component]
pub fn Refusal(problem: Problem, would_be: Option<String>) -> impl IntoView {
    view! {
        <p class="remark refusal" data-testid="problem">
            <strong>"This does not decode"</strong>
            {problem.message}
            {would_be.map(|text| view! { <WouldBe text /> })}
        </p>
    }
}

/// What a refused instruction would be but for its problem.
#[component]
pub fn WouldBe(text: String) -> impl IntoView {
    view! { <span class="would-be" data-testid="would-be">"would be " <code>{text}</code></span> }
}

/// A button for each CPU on which the bytes decode, the families nearest to `current` first.
#[component]
pub fn ValidOn(cpus: Vec<Cpu>, current: Cpu) -> impl IntoView {
    let families = families_nearest_first(&cpus, current);
    // A fold takes a row itself, so one family is not worth folding.
    let open =
        if families.len() > MAX_OPEN_FAMILIES + 1 { MAX_OPEN_FAMILIES } else { families.len() };
    let (near, far) = families.split_at(open);
    let are_many = cpus.len() > MAX_INLINE_CPUS;
    let list = |families: &[&[Cpu]]| {
        let rows = families.iter().map(|cpus| view! { <Family cpus=cpus.to_vec() /> });
        view! { <ul class="families" class:many=are_many>{rows.collect_view()}</ul> }
    };
    let fold = (!far.is_empty()).then(|| {
        view! {
            <details class="other-cpus">
                <summary>{count(far.iter().map(|cpus| cpus.len()).sum(), "more GPU")}</summary>
                {list(far)}
            </details>
        }
    });
    view! {
        <div data-testid="valid-on">
            <h3>"These bytes decode on" <span>" · choose one to switch to it"</span></h3>
            {list(near)}
            {fold}
        </div>
    }
}

#[component]
fn Family(cpus: Vec<Cpu>) -> impl IntoView {
    let state = State::get();
    let button = |&cpu: &Cpu| {
        let switch = move |event: MouseEvent| {
            keep_focus_near(&event_target(&event));
            // Default attributes, since those are what the bytes were tried with.
            state.choose_target(Target::new(cpu));
        };
        view! { <button type="button" title=cpu.products() on:click=switch>{cpu.name()}</button> }
    };
    view! {
        <li>
            <span class="family">{cpus[0].family()}</span>
            <span class="cpus">{cpus.iter().map(button).collect_view()}</span>
        </li>
    }
}

/// Moves the focus to the pane around a button that is about to go.
fn keep_focus_near(button: &HtmlElement) {
    if let Ok(Some(pane)) = button.closest("[tabindex]") {
        focus_element(&pane);
    }
}
