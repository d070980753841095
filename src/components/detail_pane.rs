//! The pane beside the listing.

use super::descriptor::KernelDescriptor;
use super::explore::{InstructionsTab, OpcodesTab, TargetsTab};
use super::inspector::Inspector;
use super::tabs::{Tabs, tab_id};
use super::welcome::Welcome;
use crate::model::view::Pane;
use crate::state::State;
use leptos::{either::EitherOf6, prelude::*};

#[component]
pub fn DetailPane(has_code: Memo<bool>) -> impl IntoView {
    let state = State::get();
    let pane = Memo::new(move |_| state.view().pane);
    let shown_descriptor = Memo::new(move |_| state.shown_descriptor.get());
    let contents = move || match (shown_descriptor.get(), pane.get()) {
        (Some(region), _) => EitherOf6::A(view! { <KernelDescriptor region /> }),
        (None, Pane::Encoding) if has_code.get() => EitherOf6::B(view! { <Inspector /> }),
        (None, Pane::Encoding) => EitherOf6::C(view! { <Welcome /> }),
        (None, Pane::Targets) => EitherOf6::D(view! { <TargetsTab /> }),
        (None, Pane::Instructions) => EitherOf6::E(view! { <InstructionsTab /> }),
        (None, Pane::Opcodes) => EitherOf6::F(view! { <OpcodesTab /> }),
    };
    view! {
        <section class="details" aria-label="Details">
            <Tabs shown=pane />
            <div
                class="detail-pane"
                id="details"
                role="tabpanel"
                aria-labelledby=move || tab_id(pane.get())
                tabindex="0"
            >
                {contents}
            </div>
        </section>
    }
}
