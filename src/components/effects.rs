//! What the selected instruction reads and writes.

use crate::markup::*;
use gfxlens_decoder::Effects;
use leptos::prelude::*;

/// The size is left to the pane's heading, which has it for invalid words too.
pub fn effects(effects: &Effects) -> AnyView {
    let actions = [(effects.load, "load"), (effects.store, "store"), (effects.branch, "branch")];
    let actions: Vec<String> =
        actions.iter().filter(|action| action.0).map(|action| action.1.to_owned()).collect();
    let lists = [("Reads", &effects.reads), ("Writes", &effects.writes), ("May", &actions)];
    let list = |&(name, items): &(&'static str, &Vec<String>)| {
        let items = items.iter().map(|item| tag("code").child(item.clone()));
        tag("div")
            .attr("data-name", name)
            .child(tag("dt").child(name))
            .child(tag("dd").child(items.listed()))
    };
    let lists: Vec<_> = lists.iter().filter(|(_, items)| !items.is_empty()).map(list).collect();
    (!lists.is_empty()).then(|| tag("dl.effects").test_id("effects").child(lists)).view()
}
