//! Decides what goes where: the core keeps what it reaches without passing a deferred function.

use crate::graph::{Graph, Node, callees};
use anyhow::{Result, ensure};
use std::collections::BTreeSet;
use std::ops::Range;
use walrus::{Function, FunctionKind, Module};

/// A function with fewer instructions has many look-alikes. The compiler merges them and keeps any
/// one name, so the name does not tell who needs it.
const MIN_DISTINCT_INSTRUCTIONS: u64 = 24;

/// Functions are given by index.
pub struct Division {
    /// The functions that only the extension has, with its entries.
    pub moved: BTreeSet<usize>,
    /// The functions of the extension that the core refers to, in the order of their table.
    pub entries: Vec<usize>,
    /// The functions of the core, or of JavaScript, that the extension calls.
    pub borrowed: BTreeSet<usize>,
    /// The addresses of the data that only the extension reads, in order.
    pub moved_data: Vec<Range<usize>>,
}

impl Division {
    /// `list` has a part of a name on each line, and comments after `#`.
    pub fn of(module: &Module, graph: &Graph, list: &str) -> Result<Division> {
        let functions: Vec<&Function> = module.funcs.iter().collect();
        let deferred = deferred(&functions, list)?;
        let kept = graph.reach(Node::Outside, |node| !deferred.contains(&node));

        let is_local = |&index: &usize| matches!(functions[index].kind, FunctionKind::Local(_));
        let moved = (0..functions.len()).filter(|&index| !kept.contains(&Node::Function(index)));
        let moved: BTreeSet<usize> = moved.filter(is_local).collect();
        let needed: BTreeSet<Node> = kept.iter().flat_map(|&node| graph.needs(node)).collect();
        let entries = moved.iter().filter(|&&index| needed.contains(&Node::Function(index)));
        let called = moved.iter().flat_map(|&index| callees(functions[index]).map(|id| id.index()));

        let pieces = graph.pieces.iter().enumerate();
        let moved_data = pieces.filter(|&(index, _)| !kept.contains(&Node::Data(index)));
        Ok(Division {
            entries: entries.copied().collect(),
            borrowed: called.filter(|index| !moved.contains(index)).collect(),
            moved_data: joined(moved_data.map(|(_, piece)| piece.clone()).collect()),
            moved,
        })
    }
}

fn deferred(functions: &[&Function], list: &str) -> Result<BTreeSet<Node>> {
    let distinct = functions.iter().filter(|function| is_distinct(function));
    let paths: Vec<(String, Node)> = distinct
        .map(|function| (own_path(function), Node::Function(function.id().index())))
        .collect();
    let mut deferred = BTreeSet::new();
    for part in list.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let mut named = paths.iter().filter(|(path, _)| path.contains(part)).peekable();
        ensure!(named.peek().is_some(), "no function is named `{part}`: renamed, or inlined?");
        deferred.extend(named.map(|&(_, node)| node));
    }
    Ok(deferred)
}

fn is_distinct(function: &Function) -> bool {
    matches!(&function.kind, FunctionKind::Local(body) if body.size() >= MIN_DISTINCT_INSTRUCTIONS)
}

/// The name up to its generic arguments: a list of deferred things is not itself deferred.
fn own_path(function: &Function) -> String {
    let name = rustc_demangle::demangle(function.name.as_deref().unwrap_or_default());
    let name = format!("{name:#}");
    // A method is named `<Type>::method`, or `<Type as Trait>::method`.
    name.trim_start_matches('<').split('<').next().unwrap_or_default().to_owned()
}

fn joined(mut ranges: Vec<Range<usize>>) -> Vec<Range<usize>> {
    ranges.dedup_by(|next, last| {
        let touches = next.start == last.end;
        if touches {
            last.end = next.end;
        }
        touches
    });
    ranges
}
