//! The choice among a file's code objects, or among the arrays of a text.

use super::numbers::count;
use crate::state::State;
use gfxlens_input::CodeObject;
use leptos::prelude::*;

#[component]
pub fn CodeObjectSelect(objects: Vec<CodeObject>) -> impl IntoView {
    view! { <ObjectSelect label="Code object" objects describe=describe_code_object /> }
}

fn describe_code_object(object: &CodeObject) -> String {
    let name = if object.target_id().is_empty() { object.name() } else { object.target_id() };
    let about = object.problem().map_or_else(|| count(object.size(), "byte"), str::to_owned);
    format!("{name} ({about})")
}

/// It shows only for a text that has several.
#[component]
pub fn ArraySelect() -> impl IntoView {
    let state = State::get();
    let arrays = Memo::new(move |_| state.source().arrays().to_vec());
    move || {
        let objects = Some(arrays.get()).filter(|arrays| !arrays.is_empty())?;
        let total = format!("of {}", objects.len());
        Some(view! {
            <div class="arrays">
                <ObjectSelect label="Array" objects describe=describe_array />
                <span>{total}</span>
            </div>
        })
    }
}

fn describe_array(array: &CodeObject) -> String {
    let cpu = array.cpu().map(|cpu| format!("{}, ", cpu.name())).unwrap_or_default();
    format!("{} ({cpu}{})", array.name(), count(array.size(), "byte"))
}

#[component]
fn ObjectSelect(
    label: &'static str,
    objects: Vec<CodeObject>,
    describe: fn(&CodeObject) -> String,
) -> impl IntoView {
    let state = State::get();
    let option = |(index, object): (usize, &CodeObject)| {
        let is_open = move || state.source().open_object() == Some(index);
        view! {
            <option value=index prop:selected=is_open disabled=object.problem().is_some()>
                {format!("{}. {}", index + 1, describe(object))}
            </option>
        }
    };
    let choose = move |event| {
        if let Ok(index) = event_target_value(&event).parse() {
            state.choose_object(index);
        }
    };
    view! {
        <div class="control">
            <label class="control-name" for="object">{label}</label>
            <select id="object" on:change=choose>
                {objects.iter().enumerate().map(option).collect_view()}
            </select>
        </div>
    }
}
