//! The open file: its code objects, and its functions to jump to.

use super::{count, with_commas};
use crate::model::{code::Code, source::OpenFile};
use crate::state::State;
use gfxlens_input::{CodeObject, Function};
use leptos::prelude::*;

/// A file may have tens of thousands. The filter reaches the rest.
const MAX_LISTED_FUNCTIONS: usize = 200;

pub fn file_panel(file: &OpenFile) -> AnyView {
    let state = State::get();
    let objects = file.contents.objects();
    let has_functions = Memo::new(move |_| state.source().code.input.functions().next().is_some());
    let kind = match objects {
        [] => "raw code".into(),
        [only] => format!("code object for {}", only.target_id()),
        _ => count(objects.len(), "code object"),
    };
    view! {
        <div class="file" data-testid="file">
            <p class="file-name">
                <strong>{file.name.clone()}</strong>
                <span>{format!("{} · {kind}", count(file.size, "byte"))}</span>
            </p>
            {(objects.len() > 1).then(|| object_select(objects))}
            {move || has_functions.get().then(Functions)}
            <p class="link-holds" data-testid="link-holds">{move || what_the_link_holds(state)}</p>
        </div>
    }
    .into_any()
}

fn object_select(objects: &[CodeObject]) -> AnyView {
    let state = State::get();
    let option = |(index, object): (usize, &CodeObject)| {
        let name = if object.target_id().is_empty() { object.name() } else { object.target_id() };
        let about = object.problem().map_or_else(|| count(object.size(), "byte"), str::to_owned);
        let is_open = move || {
            let source = state.source();
            source.code.input.object().or(source.adjustments.object) == Some(index)
        };
        view! {
            <option value=index.to_string() prop:selected=is_open disabled=object.problem().is_some()>
                {format!("{}. {name} ({about})", index + 1)}
            </option>
        }
    };
    let choose =
        move |event| _ = event_target_value(&event).parse().map(|i| state.choose_object(i));
    view! {
        <div class="control">
            <label class="control-name" for="object">"Code object"</label>
            <select id="object" on:change=choose>
                {objects.iter().enumerate().map(option).collect_view()}
            </select>
        </div>
    }
    .into_any()
}

#[component]
fn Functions() -> impl IntoView {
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
        items.push(view! { <li class="more">{remark}</li> }.into_any());
        items
    };
    let placeholder = move || {
        format!("Filter {}", count(state.source().code.input.functions().count(), "function"))
    };
    view! {
        <div class="functions">
            <input
                type="search"
                aria-label="Filter functions"
                placeholder=placeholder
                spellcheck="false"
                on:input=move |event| filter.set(event_target_value(&event))
            />
            <ul data-testid="functions">{items}</ul>
        </div>
    }
}

fn function_item(function: Function, code: &Code) -> AnyView {
    let state = State::get();
    let (offset, regions) = (code.start_of(function.regions.start), function.regions);
    let is_current = move || state.selected().is_some_and(|row| regions.contains(&row.region));
    let kind = if function.is_kernel { "kernel · " } else { "" };
    view! {
        <li>
            <button
                title=function.name.to_owned()
                aria-current=move || is_current().then_some("true")
                on:click=move |_| state.select(offset)
            >
                <code>{function.name.to_owned()}</code>
                <span>{format!("{kind}{}", count(function.size, "byte"))}</span>
            </button>
        </li>
    }
    .into_any()
}

fn what_the_link_holds(state: State) -> Option<String> {
    let excerpt = state.excerpt()?;
    let size = excerpt.code.byte_count();
    Some(match &excerpt.function {
        Some(name) => format!("The link holds only the selected function, {name}."),
        None if size == state.source().code.byte_count() => "The link holds all this code.".into(),
        None => format!("The link holds only the {} around the selection.", count(size, "byte")),
    })
}
