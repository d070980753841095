//! Above the listing: where its target came from, a better one, and the ranking of them all.

use super::with_commas;
use crate::markup::*;
use crate::model::advice::{Advice, advice};
use crate::state::State;
use gfxlens_decoder::Target;
use gfxlens_input::Candidate;
use leptos::prelude::*;
use std::sync::Arc;

pub fn target_advice() -> AnyView {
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
        tag("button.small-button").on(ev::click, move |_| state.choose_target(target)).child(text)
    };
    live(move || {
        let Advice { sentence, offer: other, is_doubt } = advice.get()?;
        Some(
            tag("div.advice")
                .class("doubt", is_doubt)
                .test_id("advice")
                .child(tag("p").child(sentence))
                .child(other.map(offer))
                .child(
                    tag("button.quiet-button.disclosure")
                        .attr("hidden", !is_doubt)
                        .attr("aria-expanded", move || is_ranking.get().to_string())
                        .on(ev::click, move |_| {
                            state.with_extension(move || {
                                is_ranking.update(|is_open| *is_open = !*is_open)
                            })
                        })
                        .child("Ranking"),
                )
                .child(move || (is_doubt && is_ranking.get()).then(|| ranking(state))),
        )
    })
}

#[inline(never)]
fn ranking(state: State) -> AnyView {
    let candidates = state.source().code.input.detect();
    let button = move |&Candidate { cpu, target, fit, .. }: &Candidate| {
        let is_in_effect = cpu == state.target().cpu();
        let invalid = (fit.invalid > 0).then(|| format!(" {} invalid", with_commas(fit.invalid)));
        tag("button.small-button")
            .attr("title", cpu.products())
            .attr("aria-current", is_in_effect.then_some("true"))
            .on(ev::click, move |_| state.choose_target(target))
            .child(cpu.name())
            .child(tag("span").child(invalid))
    };
    let rank = |tied: &[Candidate]| {
        let place = format!("{}{}", tied[0].rank, if tied.len() > 1 { " (tie)" } else { "" });
        tag("li")
            .child(tag("span").child(place))
            .child(tag("div").child(tied.iter().map(button).listed()))
    };
    let ranks = candidates.chunk_by(|a, b| a.rank == b.rank).map(rank).listed();
    tag("ul.ranking").test_id("ranking").child(ranks).view()
}
