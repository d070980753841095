//! The open file: its code objects, and its functions to jump to.

use super::object_select::code_object_select;
use super::{copy_link::what_the_link_holds, count, with_commas};
use crate::markup::*;
use crate::model::{code::Code, source::OpenFile};
use crate::state::State;
use gfxlens_input::Function;
use leptos::prelude::*;

/// A file may have tens of thousands. The filter reaches the rest.
const MAX_LISTED_FUNCTIONS: usize = 200;

#[inline(never)]
pub fn file_panel(file: &OpenFile) -> AnyView {
    let state = State::get();
    let objects = &file.objects[..];
    let has_functions = Memo::new(move |_| state.source().code.input.functions().next().is_some());
    let kind = match objects {
        [] => "raw code".into(),
        [only] => format!("code object for {}", only.target_id()),
        _ => count(objects.len(), "code object"),
    };
    tag("div.file")
        .test_id("file")
        .child(
            tag("p.file-name")
                .child(tag("strong").child(file.name.clone()))
                .child(tag("span").child(format!("{} · {kind}", count(file.bytes.len(), "byte")))),
        )
        .child((objects.len() > 1).then(|| code_object_select(objects)))
        .child(move || has_functions.get().then(functions))
        .child(what_the_link_holds(state))
        .view()
}

fn functions() -> AnyView {
    let state = State::get();
    let filter = RwSignal::new(String::new());
    let items = move || {
        let (source, filter) = (state.source(), filter.read().trim().to_ascii_lowercase());
        let is_match = |f: &Function| f.name.to_ascii_lowercase().contains(&filter);
        let mut matches = source.code.input.functions().filter(is_match);
        let listed = matches.by_ref().take(MAX_LISTED_FUNCTIONS);
        let mut items: Vec<AnyView> = listed.map(|f| function_item(f, &source.code)).collect();
        let remark = match matches.count() {
            0 if items.is_empty() => "No function has that in its name.".into(),
            0 => return items,
            more => format!("{} more. Type part of a name to find them.", with_commas(more)),
        };
        items.push(tag("li.more").child(remark).view());
        items
    };
    let placeholder = move || {
        format!("Filter {}", count(state.source().code.input.functions().count(), "function"))
    };
    tag("div.functions")
        .child(
            tag("input")
                .attr("type", "search")
                .attr("aria-label", "Filter functions")
                .attr("placeholder", placeholder)
                .takes_code()
                .on(ev::input, move |event| filter.set(event_target_value(&event))),
        )
        .child(tag("ul").test_id("functions").child(items))
        .view()
}

fn function_item(function: Function, code: &Code) -> AnyView {
    let state = State::get();
    let (offset, regions) = (code.start_of(function.regions.start), function.regions);
    let is_current = move || state.selected().is_some_and(|row| regions.contains(&row.region));
    let kind = if function.is_kernel { "kernel · " } else { "" };
    tag("li")
        .child(
            tag("button")
                .attr("title", function.name.to_owned())
                .attr("aria-current", move || is_current().then_some("true"))
                .on(ev::click, move |_| state.select(offset))
                .child(tag("code").child(function.name.to_owned()))
                .child(tag("span").child(format!("{kind}{}", count(function.size, "byte")))),
        )
        .view()
}
