//! Beside the list of CPUs: a box that finds one by a product's name, or by a part of its own.

use crate::browser::focus::{after_render, find, focus};
use crate::markup::*;
use crate::model::target::with_cpu;
use crate::model::target_search::{Found, search};
use crate::state::State;
use leptos::prelude::*;
use web_sys::{KeyboardEvent, MouseEvent};

/// What is typed in the box, while that is open.
pub type Query = RwSignal<Option<String>>;

pub fn finder(query: Query) -> AnyView {
    const LABEL: &str = "Find a GPU by name";
    let is_open = Memo::new(move |_| query.read().is_some());
    fragment()
        .child(
            tag("button.find-gpu")
                .attr("title", LABEL)
                .attr("aria-label", LABEL)
                .attr("aria-haspopup", "listbox")
                .attr("aria-expanded", move || is_open.get().to_string())
                // Otherwise the box would lose the focus and close, and the click would open it again.
                .on(ev::mousedown, |event: MouseEvent| event.prevent_default())
                .on(ev::click, move |_| match is_open.get_untracked() {
                    true => _ = focus("#cpu"),
                    false => query.set(Some(String::new())),
                }),
        )
        .child(move || is_open.get().then(|| popup(query)))
        .view()
}

/// Sends a letter or a digit to the box, since a `<select>` itself finds only the start of an option.
pub fn take_key(query: Query, event: &KeyboardEvent) {
    let key = event.key();
    let is_typing = matches!(key.as_bytes(), [only] if only.is_ascii_alphanumeric());
    if is_typing && !(event.ctrl_key() || event.meta_key() || event.alt_key()) {
        event.prevent_default();
        query.update(|typed| typed.get_or_insert_default().push_str(&key));
    }
}

fn popup(query: Query) -> AnyView {
    let state = State::get();
    let typed = move || query.get().unwrap_or_default();
    let found = Memo::new(move |_| search(&typed()));
    let active = RwSignal::new(0_usize);
    let choose = move |place: usize| {
        let Some(Found { cpu, caveat, .. }) = found.read_untracked().get(place).cloned() else {
            return;
        };
        state.choose_target(with_cpu(untrack(|| state.target()), cpu));
        state.messages.write().extend(caveat.map(|caveat| caveat + "."));
        focus("#cpu");
    };
    let on_key = move |event: KeyboardEvent| {
        let (place, last) =
            (active.get_untracked(), found.read_untracked().len().saturating_sub(1));
        match event.key().as_str() {
            "Escape" => _ = focus("#cpu"),
            "Enter" => choose(place),
            "ArrowUp" => active.set(place.saturating_sub(1)),
            "ArrowDown" => active.set((place + 1).min(last)),
            _ => return,
        }
        event.prevent_default();
    };
    let on_input = move |event| {
        query.set(Some(event_target_value(&event)));
        active.set(0);
    };
    let option = move |(place, Found { name, cpu, caveat }): (usize, Found)| {
        let detail = match caveat {
            Some(_) => format!("nearest: {}", cpu.name()),
            None if name == cpu.name() => cpu.family().into(),
            None => cpu.name().into(),
        };
        tag("li")
            .attr("role", "option")
            .attr("id", format!("gpu-{place}"))
            .attr("aria-selected", move || (active.get() == place).to_string())
            .on(ev::click, move |_| choose(place))
            .child(name)
            .child(tag("span").child(detail))
    };
    let hint = move || {
        let lead = if typed().trim().is_empty() { "" } else { "No GPU has that name. " };
        let hint = format!("{lead}Try MI300X, RX 7900 XTX, Steam Deck, Navi 31 or gfx90a.");
        found.read().is_empty().then(|| tag("p").attr("role", "status").child(hint))
    };
    Effect::new(move || {
        found.track();
        let place = active.get();
        after_render(move || _ = scroll_to(place));
    });
    after_render(|| _ = focus(".gpu-finder input"));
    tag("div.gpu-finder")
        .child(
            tag("input")
                .attr("role", "combobox")
                .attr("aria-label", "Product, chip or CPU")
                .attr("aria-expanded", move || (!found.read().is_empty()).to_string())
                .attr("aria-controls", "gpus")
                .attr("aria-activedescendant", move || {
                    (!found.read().is_empty()).then(|| format!("gpu-{}", active.get()))
                })
                .attr("placeholder", "Product, chip or CPU")
                .takes_code()
                .prop("value", typed)
                .on(ev::keydown, on_key)
                .on(ev::input, on_input)
                .on(ev::blur, move |_| _ = query.try_set(None)),
        )
        .child(
            tag("ul")
                .attr("id", "gpus")
                .attr("role", "listbox")
                .attr("tabindex", "-1")
                .attr("aria-label", "GPUs")
                .attr("hidden", move || found.read().is_empty())
                .on(ev::mousedown, |event: MouseEvent| event.prevent_default())
                .child(move || found.get().into_iter().enumerate().map(option).listed()),
        )
        .child(hint)
        .view()
}

fn scroll_to(place: usize) -> Option<()> {
    let (list, option) = (find("#gpus")?, find(&format!("#gpu-{place}"))?);
    list.set_scroll_top(option.offset_top() + (option.offset_height() - list.client_height()) / 2);
    Some(())
}
