//! Why a word does not decode, and where it would.

use super::count;
use crate::model::target::families_nearest_first;
use crate::state::State;
use gfxlens_decoder::{Cpu, Problem, Target};
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, MouseEvent};

/// Past this many, the families of CPUs get a row each.
const MAX_INLINE_CPUS: usize = 4;
/// Further families fold away, so that they do not push the bits out of view.
const MAX_OPEN_FAMILIES: usize = 3;

pub fn refusal(problem: Problem) -> AnyView {
    view! {
        <p class="remark refusal" data-testid="problem">
            <strong>"This does not decode"</strong>
            {problem.message}
        </p>
    }
    .into_any()
}

/// A button for each CPU on which the bytes decode, the families nearest to `current` first.
pub fn valid_on(cpus: &[Cpu], current: Cpu) -> AnyView {
    let families = families_nearest_first(cpus, current);
    // A fold takes a row itself, so one family is not worth folding.
    let open =
        if families.len() > MAX_OPEN_FAMILIES + 1 { MAX_OPEN_FAMILIES } else { families.len() };
    let (near, far) = families.split_at(open);
    let list = |families: &[&[Cpu]]| {
        let rows = families.iter().copied().map(family).collect_view();
        view! { <ul class="families" class:many={cpus.len() > MAX_INLINE_CPUS}>{rows}</ul> }
    };
    let fold = (!far.is_empty()).then(|| {
        let title = count(far.iter().map(|cpus| cpus.len()).sum(), "more GPU");
        view! { <details class="other-cpus"><summary>{title}</summary>{list(far)}</details> }
    });
    view! {
        <div data-testid="valid-on">
            <h3>"These bytes decode on" <span>" · choose one to switch to it"</span></h3>
            {list(near)}
            {fold}
        </div>
    }
    .into_any()
}

fn family(cpus: &[Cpu]) -> AnyView {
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
    .into_any()
}

/// Moves the focus to the pane around a button that is about to go.
fn keep_focus_near(button: &HtmlElement) {
    if let Ok(Some(pane)) = button.closest("[tabindex]") {
        _ = pane.unchecked_ref::<HtmlElement>().focus();
    }
}
