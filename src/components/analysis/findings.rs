//! The list of what is wrong.

use super::Place;
use crate::components::numbers::count;
use crate::model::analysis::{Cure, Finding};
use crate::state::State;
use leptos::prelude::*;

/// The listing marks all the rest, and the list has that of the selected row too.
const MOST_LISTED: usize = 50;

#[component]
pub fn Findings() -> impl IntoView {
    let state = State::get();
    let listed = Memo::new(move |_| {
        let selected = state.selected()?.offset;
        state.with_report(|report| {
            let notes = report.findings.iter().filter(|finding| !finding.is_error);
            let all = report.errors().chain(notes).enumerate();
            let listed =
                all.filter(|(index, finding)| *index < MOST_LISTED || finding.offset == selected);
            let listed: Vec<Finding> = listed.map(|(_, finding)| finding.clone()).collect();
            Some((listed, report.errors().count(), report.findings.len()))
        })
    });
    move || {
        let (listed, errors, total) = listed.get()?;
        let (name, blind_spot) =
            state.with_report(|report| Some((report.name.clone(), report.blind_spot.clone())))?;
        let mut title = match errors {
            0 if blind_spot.is_some() => "No missing wait found".into(),
            0 => "No missing wait or hazard found".into(),
            _ => count(errors, "error"),
        };
        let scope = state.has_other_functions().then(|| {
            title += " in this function";
            let name = name.map_or("the code in view".into(), |name| state.readable(&name));
            format!("Only {name} was checked. The other functions were not, so select a row of each to check it.")
        });
        let limits =
            scope.into_iter().chain(blind_spot).map(|text| view! { <p class="aside">{text}</p> });
        let more = (total > listed.len()).then(|| {
            view! { <p class="aside">{format!("The listing marks {} more.", total - listed.len())}</p> }
        });
        Some(view! {
            <section data-testid="findings">
                <h2>{title}</h2>
                {limits.collect_view()}
                <ul class="findings">{listed.into_iter().map(|finding| view! { <Item finding /> }).collect_view()}</ul>
                {more}
            </section>
        })
    }
}

#[component]
fn Item(finding: Finding) -> impl IntoView {
    let state = State::get();
    let Finding { offset, is_error, message, cause, path, cure, is_cure_partial, source, .. } =
        finding;
    let place = |lead: &'static str, offset: usize| view! { {lead} <Place offset /> };
    let taken = path.into_iter().enumerate().map(|(index, offset)| {
        place(if index == 0 { ", by the branch at " } else { " and " }, offset)
    });
    view! {
        <li class:error=is_error class:current=move || state.selected().is_some_and(|row| row.offset == offset)>
            <p><Place offset /> " " {message}</p>
            <p class="aside">
                {cause.map(|offset| place("From ", offset))}
                {taken.collect_view()}
                {source.map(|source| format!(". Source: {source}."))}
            </p>
            {cure.map(|cure| view! { <CureButton offset cure is_partial=is_cure_partial /> })}
        </li>
    }
}

/// Only assembly can take the cure. Other code would need its branches mended.
#[component]
fn CureButton(offset: usize, cure: Cure, is_partial: bool) -> impl IntoView {
    let state = State::get();
    let verb = if cure.replaces { "Replace with " } else { "Insert " };
    let text = cure.text.replace('\n', "; ");
    let refusal = match untrack(|| state.can_cure(offset)) {
        _ if is_partial => Some("The code around it has to change too, so put this in by hand"),
        false => Some("This instruction has no line of assembly of its own in the input box"),
        true => None,
    };
    view! {
        <button
            class="small-button cure"
            disabled=refusal.is_some()
            title=refusal
            on:click=move |_| state.cure(offset, cure.clone())
        >
            {verb} <code>{text}</code>
        </button>
    }
}
