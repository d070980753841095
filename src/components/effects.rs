//! What the selected instruction reads and writes.

use gfxlens_decoder::Effects;
use leptos::prelude::*;

/// The size is left to the pane's heading, which has it for invalid words too.
#[component]
pub fn EffectList(effects: Effects) -> impl IntoView {
    let actions = [(effects.load, "load"), (effects.store, "store"), (effects.branch, "branch")];
    let actions: Vec<String> =
        actions.iter().filter(|action| action.0).map(|action| action.1.to_owned()).collect();
    let lists = [("Reads", effects.reads), ("Writes", effects.writes), ("May", actions)];
    let list = |(name, items): (&'static str, Vec<String>)| {
        let items = items.into_iter().map(|item| view! { <code>{item}</code> });
        view! {
            <div data-name=name>
                <dt>{name}</dt>
                <dd>{items.collect_view()}</dd>
            </div>
        }
    };
    let lists: Vec<_> =
        lists.into_iter().filter(|(_, items)| !items.is_empty()).map(list).collect();
    (!lists.is_empty()).then(|| view! { <dl class="effects" data-testid="effects">{lists}</dl> })
}
