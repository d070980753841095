//! The gutter, with an arrow from each branch to its destination.

use super::navigation::Navigation;
use crate::markup::*;
use crate::model::listing::{Arrow, SHARED_LANE};
use crate::state::State;
use leptos::prelude::*;
use std::ops::Range;

/// Screen readers skip it, as each branch names its destination in its own row.
pub fn gutter(drawn: Memo<Range<usize>>) -> AnyView {
    let state = State::get();
    let arrows = move || state.listing().arrows(drawn.get(), state.selected());
    tag("div.arrows")
        .attr("aria-hidden", "true")
        .child(move || arrows().into_iter().map(arrow).collect::<Vec<_>>())
        .view()
}

fn arrow(Arrow { from_line, to_line, lane, from, to, is_emphasised }: Arrow) -> AnyView {
    let (state, navigation) = (State::get(), Navigation::get());
    let follow = move |_| {
        if let Some(from) = from.or_else(|| Some(state.selected()?.offset)) {
            navigation.follow(from, to);
        }
    };
    tag("div.arrow")
        .class("up", to_line < from_line)
        .class("shared", lane == SHARED_LANE)
        .class("emphasised", is_emphasised)
        .test_id("arrow")
        .style("--top", from_line.min(to_line).to_string())
        .style("--lines", from_line.abs_diff(to_line).to_string())
        .style("--lane", lane.to_string())
        .on(ev::click, follow)
        .view()
}
