//! What each function and each piece of data needs in order to work.

use crate::relocations::{Item, Relocations};
use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Range;
use walrus::ir::{Visitor, dfs_in_order};
use walrus::{ElementItems, ExportItem, Function, FunctionId, FunctionKind, Module};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Node {
    /// JavaScript, and whatever the relocations leave unexplained.
    Outside,
    /// By index, which is the same each time that the module is parsed.
    Function(usize),
    /// An index into [`Graph::pieces`].
    Data(usize),
}

pub struct Graph {
    /// The addresses of the data, in order and without overlaps.
    pub pieces: Vec<Range<usize>>,
    needs: HashMap<Node, Vec<Node>>,
}

impl Graph {
    /// `module` is what wasm-bindgen made of the module that `relocations` describe.
    pub fn of(module: &Module, relocations: &Relocations) -> Graph {
        let mut graph = Graph { pieces: merged(&relocations.data), needs: HashMap::new() };
        let mut by_name: HashMap<&str, Vec<Node>> = HashMap::new();
        for function in module.funcs.iter() {
            let name = function.name.as_deref().unwrap_or_default();
            by_name.entry(name).or_default().push(node(function.id()));
            graph.needs.insert(node(function.id()), callees(function).map(node).collect());
        }

        for (from, to) in &relocations.references {
            // Only the message of a panic shows these, and it can do without them.
            if matches!(to, Item::Data(at) if relocations.source_locations.contains(at)) {
                continue;
            }
            let nodes = |item: &Item| match *item {
                // wasm-bindgen removed this function, or renamed it.
                Item::Function(name) => by_name.get(name).cloned().unwrap_or(vec![Node::Outside]),
                Item::Data(address) => vec![graph.piece_at(address)],
            };
            let (from, to) = (nodes(from), nodes(to));
            for from in from {
                graph.needs.entry(from).or_default().extend(&to);
            }
        }

        let exported = module.exports.iter().filter_map(|export| match export.item {
            ExportItem::Function(id) => Some(id),
            _ => None,
        });
        let linked: HashSet<&str> = relocations.functions.iter().copied().collect();
        let put_in_table_later = in_tables(module)
            .filter(|&id| !linked.contains(module.funcs.get(id).name.as_deref().unwrap_or("")));
        let ways_in = exported.chain(module.start).chain(put_in_table_later);
        graph.needs.entry(Node::Outside).or_default().extend(ways_in.map(node));
        graph
    }

    pub fn needs(&self, node: Node) -> impl Iterator<Item = Node> {
        self.needs.get(&node).into_iter().flatten().copied()
    }

    /// `start`, and all that it needs by way of the nodes that `may_enter` allows.
    pub fn reach(&self, start: Node, may_enter: impl Fn(Node) -> bool) -> BTreeSet<Node> {
        let (mut reached, mut waiting) = (BTreeSet::new(), vec![start]);
        while let Some(node) = waiting.pop() {
            if reached.insert(node) {
                waiting.extend(self.needs(node).filter(|&needed| may_enter(needed)));
            }
        }
        reached
    }

    fn piece_at(&self, address: usize) -> Node {
        let index = self.pieces.partition_point(|piece| piece.end <= address);
        let is_inside = self.pieces.get(index).is_some_and(|piece| piece.contains(&address));
        if is_inside { Node::Data(index) } else { Node::Outside }
    }
}

fn node(function: FunctionId) -> Node {
    Node::Function(function.index())
}

fn merged(ranges: &[Range<usize>]) -> Vec<Range<usize>> {
    let mut ranges = ranges.to_vec();
    ranges.sort_by_key(|range| range.start);
    ranges.dedup_by(|next, last| {
        let overlaps = next.start < last.end;
        if overlaps {
            last.end = last.end.max(next.end);
        }
        overlaps
    });
    ranges
}

/// The functions whose address is taken.
fn in_tables(module: &Module) -> impl Iterator<Item = FunctionId> {
    module.elements.iter().flat_map(|element| match &element.items {
        ElementItems::Functions(ids) => ids.clone(),
        ElementItems::Expressions(..) => Vec::new(),
    })
}

pub fn callees(function: &Function) -> impl Iterator<Item = FunctionId> {
    struct Callees(Vec<FunctionId>);
    impl Visitor<'_> for Callees {
        fn visit_function_id(&mut self, id: &FunctionId) {
            self.0.push(*id);
        }
    }
    let mut callees = Callees(Vec::new());
    if let FunctionKind::Local(body) = &function.kind {
        dfs_in_order(&mut callees, body, body.entry_block());
    }
    callees.0.into_iter()
}
