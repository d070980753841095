//! The choice among a file's code objects, or among the arrays of a text.

use super::count;
use crate::markup::*;
use crate::state::State;
use gfxlens_input::CodeObject;
use leptos::prelude::*;

pub fn code_object_select(objects: &[CodeObject]) -> AnyView {
    select("Code object", objects, |object| {
        let name = if object.target_id().is_empty() { object.name() } else { object.target_id() };
        let about = object.problem().map_or_else(|| count(object.size(), "byte"), str::to_owned);
        format!("{name} ({about})")
    })
}

/// It shows only for a text that has several.
pub fn array_select() -> AnyView {
    let state = State::get();
    let arrays = Memo::new(move |_| state.source().arrays().to_vec());
    let describe = |array: &CodeObject| {
        let cpu = array.cpu().map(|cpu| format!("{}, ", cpu.name())).unwrap_or_default();
        format!("{} ({cpu}{})", array.name(), count(array.size(), "byte"))
    };
    live(move || {
        let arrays = arrays.get();
        let about = format!("of {}", arrays.len());
        (!arrays.is_empty()).then(|| {
            tag("div.arrays")
                .child(select("Array", &arrays, describe))
                .child(tag("span").child(about))
        })
    })
}

fn select(
    label: &'static str,
    objects: &[CodeObject],
    describe: fn(&CodeObject) -> String,
) -> AnyView {
    let state = State::get();
    let option = |(index, object): (usize, &CodeObject)| {
        let is_open = move || state.source().open_object() == Some(index);
        tag("option")
            .attr("value", index)
            .prop("selected", is_open)
            .attr("disabled", object.problem().is_some())
            .child(format!("{}. {}", index + 1, describe(object)))
    };
    let choose =
        move |event| _ = event_target_value(&event).parse().map(|i| state.choose_object(i));
    tag("div.control")
        .child(tag("label.control-name").attr("for", "object").child(label))
        .child(
            tag("select")
                .attr("id", "object")
                .on(ev::change, choose)
                .child(objects.iter().enumerate().map(option).listed()),
        )
        .view()
}
