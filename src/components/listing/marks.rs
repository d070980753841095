//! What is drawn on and after a row's text: uses of the traced registers, matches and waits.

use super::navigation::{Navigation, Trace};
use crate::markup::*;
use crate::model::listing::{Row, Sought};
use gfxlens_decoder::flow::RegisterUse;
use leptos::{ev::MouseEvent, prelude::*};
use std::{iter::successors, ops::Range};
use web_sys::Element;

/// The text is ASCII in a monospaced font, so a mark lies over it by column and leaves it as it is.
pub fn marks(row: &Row, navigation: Navigation) -> Vec<AnyView> {
    let (mut marks, mut tags) = (Vec::new(), Vec::new());
    if let Some(Trace { registers, origin }) = navigation.traced.get() {
        let uses = row.instruction.register_uses(row.context).into_iter().enumerate();
        for (index, each) in uses.filter(|(_, each)| each.registers.overlaps(registers)) {
            let is_origin = origin == (row.offset, index);
            let access = access(&each);
            if let Some(span) = each.span {
                marks.push(over(
                    if is_origin { "mark origin" } else { "mark" },
                    Some(access),
                    span,
                ));
            } else {
                let text = format!("{access} {}", each.registers);
                tags.push(chip(if is_origin { "tag origin" } else { "tag" }, Some(access), text));
            }
        }
    }
    if let Some(Sought::Text(sought)) = Sought::text(&navigation.query.read()) {
        let text = row.instruction.tokens_in(row.context).0.to_ascii_lowercase();
        let starts = text.match_indices(&sought).map(|(start, _)| start);
        marks.extend(starts.map(|start| over("mark match", None, start..start + sought.len())));
    }
    if !tags.is_empty() {
        marks.push(tag("span.tags").child(tags).view());
    }
    marks
}

/// Those of the selected delay's labels that are for this row.
pub fn wait_tags(row: &Row, labels: &[(usize, String)]) -> Vec<AnyView> {
    let own = labels.iter().filter(|(offset, _)| *offset == row.offset);
    own.map(|(_, label)| chip("tag wait", None, label.clone())).collect()
}

/// The registers that a click on a row's text hit.
pub fn clicked_registers(row: &Row, event: &MouseEvent) -> Option<Trace> {
    let piece = event_target::<Element>(event);
    piece.parent_element().filter(|parent| parent.class_name() == "asm")?;
    let earlier = successors(piece.previous_element_sibling(), Element::previous_element_sibling);
    let column: usize =
        earlier.filter_map(|piece| piece.text_content()).map(|text| text.len()).sum();
    let uses = row.instruction.register_uses(row.context);
    let index = uses
        .iter()
        .position(|each| each.span.as_ref().is_some_and(|span| span.contains(&column)))?;
    Some(Trace { registers: uses[index].registers, origin: (row.offset, index) })
}

fn access(usage: &RegisterUse) -> &'static str {
    match (usage.reads, usage.writes) {
        (true, true) => "reads and writes",
        (true, false) => "reads",
        (false, true) => "writes",
        (false, false) => "names",
    }
}

fn over(class: &'static str, access: Option<&'static str>, span: Range<usize>) -> AnyView {
    tag("span")
        .attr("class", class)
        .attr("data-access", access)
        .style("--column", span.start.to_string())
        .style("--columns", span.len().to_string())
        .view()
}

fn chip(class: &'static str, access: Option<&'static str>, text: String) -> AnyView {
    tag("span").attr("class", class).attr("data-access", access).child(text).view()
}
