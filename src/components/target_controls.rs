//! The CPU and its attributes. The decoder says which there are.

use super::target_finder::{Query, finder, take_key};
use crate::markup::*;
use crate::model::modes::Mode;
use crate::model::target::{Basis, unoffered_attributes, with_cpu, without};
use crate::state::State;
use gfxlens_decoder::{Attribute, Cpu, Target};
use leptos::prelude::*;

const WAVE_SIZES: [(Attribute, &str); 2] =
    [(Attribute::WAVE32, "wave32"), (Attribute::WAVE64, "wave64")];

pub fn target_controls() -> AnyView {
    let state = State::get();
    let cpu = Memo::new(move |_| state.target().cpu());
    let switches = move || {
        let is_wave_size = |attribute: &Attribute| WAVE_SIZES.iter().any(|w| w.0 == *attribute);
        let (wave_sizes, others): (Vec<_>, Vec<_>) = cpu.get().attributes().partition(is_wave_size);
        let (modes, others): (Vec<_>, Vec<_>) =
            others.into_iter().partition(|&attribute| attribute == Attribute::REAL_TRUE16);
        fragment()
            .child((wave_sizes.len() > 1).then(wave_size))
            .child((!modes.is_empty()).then(true16_switch))
            .child((!others.is_empty()).then(|| attribute_menu(others)))
    };
    let chips = move || unoffered_attributes(state.target()).into_iter().map(chip).listed();
    tag("div.target-controls").child(cpu_select()).child(switches).child(chips).view()
}

fn cpu_select() -> AnyView {
    let state = State::get();
    let option = move |&cpu: &Cpu| {
        let mut text = cpu.name().to_owned();
        if !cpu.aliases().is_empty() {
            text += &format!(" ({})", cpu.aliases().join(", "));
        }
        if !cpu.products().is_empty() {
            text += &format!(": {}", cpu.products());
        }
        tag("option").attr("value", cpu.name()).child(text)
    };
    let group = |cpus: &[Cpu]| {
        tag("optgroup").attr("label", cpus[0].family()).child(cpus.iter().map(option).listed())
    };
    let cpus: Vec<Cpu> = Cpu::all().collect();
    let newest_first = cpus.chunk_by(|a, b| a.family() == b.family()).rev();
    let choose = move |event| match Cpu::from_name(&event_target_value(&event)) {
        Some(cpu) => state.choose_target(with_cpu(state.target(), cpu)),
        None => state.choose_auto(),
    };
    // On Auto an unlisted last option is selected, so that the value is always the CPU in effect.
    let select = NodeRef::<leptos::html::Select>::new();
    let in_effect = move || state.target().cpu().name();
    Effect::new(move || match (select.get(), state.basis(), in_effect()) {
        (Some(select), Basis::Chosen, cpu) => select.set_value(cpu),
        (Some(select), ..) => select.set_selected_index(select.length() as i32 - 1),
        (None, ..) => {}
    });
    let query = Query::default();
    let list = tag("select")
        .attr("id", "cpu")
        .attr("autocomplete", "off")
        .node_ref(select)
        .on(ev::change, choose)
        .on(ev::keydown, move |event| take_key(query, &event))
        .child(tag("option").attr("value", "auto").child("Auto"))
        .child(newest_first.map(group).listed())
        .child(
            tag("option")
                .attr("hidden", true)
                .attr("value", in_effect)
                .child(move || format!("Auto: {}", in_effect())),
        );
    tag("div.control.target-control")
        .child(tag("label.control-name").attr("for", "cpu").child("Target"))
        .child(tag("div.cpu-picker").child(list).child(finder(query)))
        .view()
}

fn wave_size() -> AnyView {
    let state = State::get();
    let choice = move |(attribute, name): (Attribute, &'static str)| {
        tag("label")
            .attr("title", attribute.description())
            .child(
                tag("input")
                    .attr("type", "radio")
                    .attr("name", "wave-size")
                    .prop("checked", move || state.selected_target().has(attribute))
                    .on(ev::change, move |_| {
                        state.choose_mode(Mode::Wave64, attribute == Attribute::WAVE64)
                    }),
            )
            .child(name)
    };
    tag("div.segments")
        .attr("role", "radiogroup")
        .attr("aria-label", "Wave size")
        .child(WAVE_SIZES.into_iter().map(choice).listed())
        .view()
}

/// The attributes that choose between encodings. They are many, and seldom changed.
fn attribute_menu(attributes: Vec<Attribute>) -> AnyView {
    let state = State::get();
    let item = |&attribute: &Attribute| {
        tag("li").child(attribute_switch(attribute)).child(tag("p").child(attribute.description()))
    };
    let items = attributes.iter().map(item).listed();
    let changes = move || {
        let (target, defaults) = (state.target(), Target::new(state.target().cpu()));
        let count = attributes.iter().filter(|&&a| target.has(a) != defaults.has(a)).count();
        (count > 0).then(|| {
            fragment().child(" ").child(tag("span.badge").child(format!("{count} changed")))
        })
    };
    fragment()
        .child(
            tag("button.menu-button")
                .attr("popovertarget", "attributes")
                .child("Attributes")
                .child(changes),
        )
        .child(
            tag("ul.attribute-menu").attr("id", "attributes").attr("popover", "auto").child(items),
        )
        .view()
}

/// An attribute from a link that has no switch here. It changes the text, so it must show.
fn chip(setting: String) -> AnyView {
    let state = State::get();
    let (label, text) = (format!("Remove {setting}"), setting.clone());
    let remove = move |_| state.choose_target(without(state.target(), &setting));
    tag("button.chip")
        .attr("title", label.clone())
        .attr("aria-label", label)
        .on(ev::click, remove)
        .child(text)
        .view()
}

fn true16_switch() -> AnyView {
    let (state, attribute) = (State::get(), Mode::True16.attribute());
    let is_on = move || state.selected_target().has(attribute);
    switch(attribute, is_on, move |is_on| state.choose_mode(Mode::True16, is_on))
}

fn attribute_switch(attribute: Attribute) -> AnyView {
    let state = State::get();
    let set = move |is_on| state.choose_target(state.target().with(attribute, is_on));
    switch(attribute, move || state.target().has(attribute), set)
}

fn switch(attribute: Attribute, is_on: impl IntoValue, set: impl Fn(bool) + 'static) -> AnyView {
    tag("label.switch")
        .attr("title", attribute.description())
        .child(
            tag("input")
                .attr("type", "checkbox")
                .prop("checked", is_on)
                .on(ev::change, move |event| set(event_target_checked(&event))),
        )
        .child(attribute.name())
        .view()
}
