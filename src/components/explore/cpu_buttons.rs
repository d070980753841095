//! The CPUs that share a result in the "All GPUs" tab, as buttons.

use super::button_of;
use gfxlens_decoder::Cpu;
use leptos::{ev::MouseEvent, prelude::*};

/// By family. A family's name stands for the first of its CPUs here.
#[component]
pub fn CpuButtons(cpus: Vec<Cpu>, current: Cpu, is_enabled: bool) -> impl IntoView {
    let button = |&cpu: &Cpu| {
        view! {
            <button
                disabled=!is_enabled
                value=index_of(cpu)
                title=cpu.products()
                tabindex="0"
                aria-current=(cpu == current).then_some("true")
            >
                {cpu.name()}
            </button>
        }
    };
    let family = |cpus: &[Cpu]| {
        view! {
            <li>
                <button
                    class="family"
                    disabled=!is_enabled
                    value=index_of(cpus[0])
                    title=cpus[0].name()
                    // The first CPU's own button does the same.
                    tabindex="-1"
                >
                    {cpus[0].family()}
                </button>
                <div class="cpus">{cpus.iter().map(button).collect_view()}</div>
            </li>
        }
    };
    let families = cpus.chunk_by(|a, b| a.family() == b.family()).map(family);
    view! { <ul class="families">{families.collect_view()}</ul> }
}

fn index_of(cpu: Cpu) -> usize {
    Cpu::all().take_while(|&other| other != cpu).count()
}

/// The CPU of the button that was clicked.
pub fn cpu_of(event: &MouseEvent) -> Option<Cpu> {
    Cpu::all().nth(button_of(event)?.1 as usize)
}
