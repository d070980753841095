//! The CPU and its attributes. The decoder says which there are.

use crate::model::target::{Basis, unoffered_attributes, with_cpu, without};
use crate::state::State;
use gfxlens_decoder::{Attribute, Cpu, Target};
use leptos::prelude::*;

const WAVE_SIZES: [(Attribute, &str); 2] =
    [(Attribute::WAVE32, "wave32"), (Attribute::WAVE64, "wave64")];

#[component]
pub fn TargetControls() -> impl IntoView {
    let state = State::get();
    let cpu = Memo::new(move |_| state.target().cpu());
    let switches = move || {
        let is_wave_size = |attribute: &Attribute| WAVE_SIZES.iter().any(|w| w.0 == *attribute);
        let (wave_sizes, others): (Vec<_>, Vec<_>) = cpu.get().attributes().partition(is_wave_size);
        let (modes, others): (Vec<_>, Vec<_>) =
            others.into_iter().partition(|&attribute| attribute == Attribute::REAL_TRUE16);
        view! {
            {(wave_sizes.len() > 1).then(WaveSize)}
            {modes.into_iter().map(|attribute| view! { <Switch attribute /> }).collect_view()}
            {(!others.is_empty()).then(|| view! { <AttributeMenu attributes=others /> })}
        }
    };
    let chips = move || unoffered_attributes(state.target()).into_iter().map(chip).collect_view();
    view! {
        <div class="target-controls">
            <CpuSelect />
            {switches}
            {chips}
        </div>
    }
}

#[component]
fn CpuSelect() -> impl IntoView {
    let state = State::get();
    let option = move |&cpu: &Cpu| {
        let mut text = cpu.name().to_owned();
        if !cpu.aliases().is_empty() {
            text += &format!(" ({})", cpu.aliases().join(", "));
        }
        if !cpu.products().is_empty() {
            text += &format!(": {}", cpu.products());
        }
        view! { <option value=cpu.name()>{text}</option> }
    };
    let group = |cpus: &[Cpu]| {
        view! { <optgroup label=cpus[0].family()>{cpus.iter().map(option).collect_view()}</optgroup> }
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
    view! {
        <div class="control target-control">
            <label class="control-name" for="cpu">"Target"</label>
            <select id="cpu" autocomplete="off" node_ref=select on:change=choose>
                <option value="auto">"Auto"</option>
                {newest_first.map(group).collect_view()}
                <option hidden value=in_effect>{move || format!("Auto: {}", in_effect())}</option>
            </select>
        </div>
    }
}

#[component]
fn WaveSize() -> impl IntoView {
    let state = State::get();
    let choice = move |(attribute, name): (Attribute, &'static str)| {
        view! {
            <label title=attribute.description()>
                <input
                    type="radio"
                    name="wave-size"
                    prop:checked=move || state.target().has(attribute)
                    on:change=move |_| state.choose_target(state.target().with(attribute, true))
                />
                {name}
            </label>
        }
    };
    view! {
        <div class="segments" role="radiogroup" aria-label="Wave size">
            {WAVE_SIZES.into_iter().map(choice).collect_view()}
        </div>
    }
}

/// The attributes that choose between encodings. They are many, and seldom changed.
#[component]
fn AttributeMenu(attributes: Vec<Attribute>) -> impl IntoView {
    let state = State::get();
    let item = |&attribute: &Attribute| {
        view! { <li><Switch attribute /><p>{attribute.description()}</p></li> }
    };
    let items = attributes.iter().map(item).collect_view();
    let changes = move || {
        let (target, defaults) = (state.target(), Target::new(state.target().cpu()));
        let count = attributes.iter().filter(|&&a| target.has(a) != defaults.has(a)).count();
        (count > 0).then(|| view! { " " <span class="badge">{format!("{count} changed")}</span> })
    };
    view! {
        <button class="menu-button" popovertarget="attributes">"Attributes" {changes}</button>
        <ul id="attributes" class="attribute-menu" popover="auto">{items}</ul>
    }
}

/// An attribute from a link that has no switch here. It changes the text, so it must show.
fn chip(setting: String) -> impl IntoView {
    let state = State::get();
    let (label, text) = (format!("Remove {setting}"), setting.clone());
    let remove = move |_| state.choose_target(without(state.target(), &setting));
    view! { <button class="chip" title=label.clone() aria-label=label on:click=remove>{text}</button> }
}

#[component]
fn Switch(attribute: Attribute) -> impl IntoView {
    let state = State::get();
    let toggle = move |event| {
        state.choose_target(state.target().with(attribute, event_target_checked(&event)));
    };
    view! {
        <label class="switch" title=attribute.description()>
            <input type="checkbox" prop:checked=move || state.target().has(attribute) on:change=toggle />
            {attribute.name()}
        </label>
    }
}
