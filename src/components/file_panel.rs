//! The open file: its code objects, and its functions to jump to.

use super::code_input::takes_code;
use super::copy_link::WhatTheLinkHolds;
use super::numbers::{count, with_commas};
use super::object_select::CodeObjectSelect;
use crate::model::source::OpenFile;
use crate::state::State;
use gfxlens_input::Function;
use leptos::prelude::*;
use std::{ops::Range, sync::Arc};

/// A file may have tens of thousands. The filter reaches the rest.
const MAX_LISTED_FUNCTIONS: usize = 200;

#[component]
pub fn FilePanel(file: Arc<OpenFile>) -> impl IntoView {
    let state = State::get();
    let objects = &file.objects[..];
    let has_functions = Memo::new(move |_| state.source().code.input.functions().next().is_some());
    let kind = match objects {
        [] => "raw code".into(),
        [only] => format!("code object for {}", only.target_id()),
        _ => count(objects.len(), "code object"),
    };
    let has_choice = objects.len() > 1;
    view! {
        <div class="file" data-testid="file">
            <p class="file-name">
                <strong>{file.name.clone()}</strong>
                <span>{format!("{} · {kind}", count(file.bytes.len(), "byte"))}</span>
            </p>
            {has_choice.then(|| view! { <CodeObjectSelect objects=objects.to_vec() /> })}
            <Show when=move || has_functions.get()>
                <FunctionList />
            </Show>
            <WhatTheLinkHolds />
        </div>
    }
}

#[component]
fn FunctionList() -> impl IntoView {
    let state = State::get();
    let filter = RwSignal::new(String::new());
    let items = move || {
        let (source, filter) = (state.source(), filter.read().trim().to_ascii_lowercase());
        let is_match = |f: &Function| f.name.to_ascii_lowercase().contains(&filter);
        let item = |Function { name, regions, size, is_kernel, .. }: Function| {
            let offset = source.code.start_of(regions.start);
            view! { <FunctionItem name=name.to_owned() offset regions size is_kernel /> }
        };
        let mut matches = source.code.input.functions().filter(is_match);
        let items: Vec<_> = matches.by_ref().take(MAX_LISTED_FUNCTIONS).map(item).collect();
        let remark = match matches.count() {
            0 if items.is_empty() => Some("No function has that in its name.".into()),
            0 => None,
            more => Some(format!("{} more. Type part of a name to find them.", with_commas(more))),
        };
        view! {
            {items}
            {remark.map(|remark| view! { <li class="more">{remark}</li> })}
        }
    };
    let placeholder = move || {
        format!("Filter {}", count(state.source().code.input.functions().count(), "function"))
    };
    view! {
        <div class="functions">
            <input
                type="search"
                placeholder=placeholder
                aria-label="Filter functions"
                {..takes_code()}
                on:input=move |event| filter.set(event_target_value(&event))
            />
            <ul data-testid="functions">{items}</ul>
        </div>
    }
}

#[component]
fn FunctionItem(
    name: String,
    offset: usize,
    regions: Range<usize>,
    size: usize,
    is_kernel: bool,
) -> impl IntoView {
    let state = State::get();
    let is_current = move || state.selected().is_some_and(|row| regions.contains(&row.region));
    let kind = if is_kernel { "kernel · " } else { "" };
    let title = name.clone();
    view! {
        <li>
            <button
                title=title
                aria-current=move || is_current().then_some("true")
                on:click=move |_| state.select(offset)
            >
                <code>{name}</code>
                <span>{format!("{kind}{}", count(size, "byte"))}</span>
            </button>
        </li>
    }
}
