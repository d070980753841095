//! Above the listing: where its target came from, a better one, and the ranking of them all.

use super::numbers::with_commas;
use crate::model::advice::{Advice, advice};
use crate::state::State;
use gfxlens_decoder::Target;
use gfxlens_input::Candidate;
use leptos::prelude::*;
use std::sync::Arc;

#[component]
pub fn TargetAdvice() -> impl IntoView {
    let state = State::get();
    let judged = StoredValue::new(None);
    let advice = Memo::new(move |old: Option<&Option<Advice>>| {
        let (source, target, basis) = (state.source(), state.target(), state.basis());
        let subject = Some((Arc::as_ptr(&source.code).addr(), target, basis));
        let is_same = std::mem::replace(&mut *judged.write_value(), subject) == subject;
        // Judging the code that stands in for a long text would slow each key.
        match old.filter(|_| is_same && source.pending.is_some()) {
            Some(old) => old.clone(),
            None => advice(&source, target, basis),
        }
    });
    let is_ranking = RwSignal::new(false);
    let offer = move |target: Target| {
        let text = format!("Switch to {} {}", target.cpu().name(), target.mattr());
        view! {
            <button class="small-button" on:click=move |_| state.choose_target(target)>
                {text}
            </button>
        }
    };
    move || {
        let Advice { sentence, offer: other, is_doubt } = advice.get()?;
        Some(view! {
            <div class="advice" class:doubt=is_doubt data-testid="advice">
                <p>{sentence}</p>
                {other.map(offer)}
                <button
                    class="quiet-button disclosure"
                    hidden=!is_doubt
                    aria-expanded=move || is_ranking.get().to_string()
                    on:click=move |_| is_ranking.update(|is_open| *is_open = !*is_open)
                >
                    "Ranking"
                </button>
                <Show when=move || is_doubt && is_ranking.get()>
                    <Ranking />
                </Show>
            </div>
        })
    }
}

#[component]
fn Ranking() -> impl IntoView {
    let state = State::get();
    let button = move |&Candidate { cpu, target, fit, .. }: &Candidate| {
        let invalid = (fit.invalid > 0).then(|| format!(" {} invalid", with_commas(fit.invalid)));
        view! {
            <button
                class="small-button"
                title=cpu.products()
                aria-current=move || (cpu == state.target().cpu()).then_some("true")
                on:click=move |_| state.choose_target(target)
            >
                {cpu.name()}
                <span>{invalid}</span>
            </button>
        }
    };
    let rank = move |tied: &[Candidate]| {
        let place = format!("{}{}", tied[0].rank, if tied.len() > 1 { " (tie)" } else { "" });
        view! {
            <li>
                <span>{place}</span>
                <div>{tied.iter().map(button).collect_view()}</div>
            </li>
        }
    };
    let ranks = move || {
        let candidates = state.source().code.input.detect();
        candidates.chunk_by(|a, b| a.rank == b.rank).map(rank).collect_view()
    };
    view! { <ul class="ranking" data-testid="ranking">{ranks}</ul> }
}
