//! Why a word does not decode, and where it would.

use super::count;
use crate::browser::focus::focus_element;
use crate::markup::*;
use crate::model::target::families_nearest_first;
use crate::state::State;
use gfxlens_decoder::{Cpu, Problem, Target};
use leptos::prelude::*;
use web_sys::{HtmlElement, MouseEvent};

/// Past this many, the families of CPUs get a row each.
const MAX_INLINE_CPUS: usize = 4;
/// Further families fold away, so that they do not push the bits out of view.
const MAX_OPEN_FAMILIES: usize = 3;

pub fn refusal(problem: Problem, would_be: Option<String>) -> AnyView {
    tag("p.remark.refusal")
        .test_id("problem")
        .child(tag("strong").child("This does not decode"))
        .child(problem.message)
        .child(would_be.map(nearest_text))
        .view()
}

/// What a refused instruction would be but for its problem.
pub fn nearest_text(text: String) -> AnyView {
    tag("span.would-be")
        .test_id("would-be")
        .child("would be ")
        .child(tag("code").child(text))
        .view()
}

/// A button for each CPU on which the bytes decode, the families nearest to `current` first.
pub fn valid_on(cpus: &[Cpu], current: Cpu) -> AnyView {
    let families = families_nearest_first(cpus, current);
    // A fold takes a row itself, so one family is not worth folding.
    let open =
        if families.len() > MAX_OPEN_FAMILIES + 1 { MAX_OPEN_FAMILIES } else { families.len() };
    let (near, far) = families.split_at(open);
    let list = |families: &[&[Cpu]]| {
        let rows = families.iter().copied().map(family).listed();
        tag("ul.families").class("many", cpus.len() > MAX_INLINE_CPUS).child(rows)
    };
    let fold = (!far.is_empty()).then(|| {
        let title = count(far.iter().map(|cpus| cpus.len()).sum(), "more GPU");
        tag("details.other-cpus").child(tag("summary").child(title)).child(list(far))
    });
    tag("div")
        .test_id("valid-on")
        .child(
            tag("h3")
                .child("These bytes decode on")
                .child(tag("span").child(" · choose one to switch to it")),
        )
        .child(list(near))
        .child(fold)
        .view()
}

fn family(cpus: &[Cpu]) -> AnyView {
    let state = State::get();
    let button = |&cpu: &Cpu| {
        let switch = move |event: MouseEvent| {
            keep_focus_near(&event_target(&event));
            // Default attributes, since those are what the bytes were tried with.
            state.choose_target(Target::new(cpu));
        };
        tag("button")
            .attr("type", "button")
            .attr("title", cpu.products())
            .on(ev::click, switch)
            .child(cpu.name())
    };
    tag("li")
        .child(tag("span.family").child(cpus[0].family()))
        .child(tag("span.cpus").child(cpus.iter().map(button).listed()))
        .view()
}

/// Moves the focus to the pane around a button that is about to go.
fn keep_focus_near(button: &HtmlElement) {
    if let Ok(Some(pane)) = button.closest("[tabindex]") {
        focus_element(&pane);
    }
}
