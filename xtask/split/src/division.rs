//! Decides which functions go where, from their names and from what calls them.

use anyhow::{Result, ensure};
use std::collections::BTreeSet;
use walrus::ir::{Visitor, dfs_in_order};
use walrus::{ElementItems, ExportItem, Function, FunctionId, FunctionKind, Module};

/// A stub would be no smaller than a function with fewer instructions.
const MIN_DEFERRED_INSTRUCTIONS: u64 = 24;

/// Functions are given by index, which is the same each time that the module is parsed.
pub struct Division {
    /// The functions of the extension that the core refers to, in the order of their table.
    pub entries: Vec<usize>,
    /// The functions of the core, or of JavaScript, that the extension calls.
    pub borrowed: BTreeSet<usize>,
}

/// What a function's name says of it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Claim {
    None,
    /// It is generic over something deferred, as a view is over its closures. The compiler merges
    /// such functions with their look-alikes, so one that the core calls by name has to stay.
    ByArgument,
    Own,
}

impl Division {
    /// `list` has a part of a name on each line, and comments after `#`.
    pub fn of(module: &Module, list: &str) -> Result<Division> {
        let parts: Vec<&str> =
            list.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
        let names: Vec<String> = module.funcs.iter().map(plain_name).collect();
        for part in &parts {
            let is_used = names.iter().any(|name| name.contains(part));
            ensure!(is_used, "no function's name has `{part}`; was it renamed, or inlined?");
        }
        let functions = module.funcs.iter().zip(&names);
        let claims: Vec<Claim> =
            functions.map(|(function, name)| claim(function, name, &parts)).collect();
        let callees: Vec<Vec<usize>> = module.funcs.iter().map(callees).collect();

        let roots = roots(module);
        let unclaimed = roots.iter().copied().filter(|&root| claims[root] == Claim::None);
        let kept = reach(unclaimed, &callees, |callee| claims[callee] != Claim::Own);
        let outside = |function: &usize| !kept.contains(function);
        let called = kept.iter().flat_map(|&function| &callees[function]);
        let entries: BTreeSet<usize> =
            roots.iter().chain(called).copied().filter(outside).collect();

        let is_import: Vec<bool> =
            module.funcs.iter().map(|f| matches!(f.kind, FunctionKind::Import(_))).collect();
        let moves = |function: usize| outside(&function) && !is_import[function];
        let moved = reach(entries.iter().copied(), &callees, moves);
        let called = moved.iter().flat_map(|&function| &callees[function]);
        let borrowed = called.copied().filter(|&function| !moves(function)).collect();
        Ok(Division { entries: entries.into_iter().collect(), borrowed })
    }
}

/// Without the hash in brackets that follows the name of each crate.
fn plain_name(function: &Function) -> String {
    let mut pieces = function.name.as_deref().unwrap_or_default().split('[');
    let mut name = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match piece.split_once("]::").filter(|(hash, _)| u64::from_str_radix(hash, 16).is_ok()) {
            Some((_, rest)) => name.extend(["::", rest]),
            None => name.extend(["[", piece]),
        }
    }
    name
}

fn claim(function: &Function, name: &str, parts: &[&str]) -> Claim {
    let FunctionKind::Local(body) = &function.kind else { return Claim::None };
    let has_part = |name: &str| parts.iter().any(|part| name.contains(part));
    // A method is named `<Type>::method`, or `<Type as Trait>::method`.
    let own_path = name.trim_start_matches('<').split('<').next().unwrap_or_default();
    if body.size() < MIN_DEFERRED_INSTRUCTIONS || !has_part(name) {
        Claim::None
    } else if has_part(own_path) {
        Claim::Own
    } else {
        Claim::ByArgument
    }
}

/// The functions that can run without a direct call: exports, and those whose address is taken.
fn roots(module: &Module) -> Vec<usize> {
    let exported = module.exports.iter().filter_map(|export| match export.item {
        ExportItem::Function(id) => Some(id),
        _ => None,
    });
    let in_tables = module.elements.iter().flat_map(|element| match &element.items {
        ElementItems::Functions(ids) => ids.as_slice(),
        ElementItems::Expressions(..) => &[],
    });
    exported.chain(module.start).chain(in_tables.copied()).map(|id| id.index()).collect()
}

fn callees(function: &Function) -> Vec<usize> {
    struct Callees(Vec<usize>);
    impl Visitor<'_> for Callees {
        fn visit_function_id(&mut self, id: &FunctionId) {
            self.0.push(id.index());
        }
    }
    let mut callees = Callees(Vec::new());
    if let FunctionKind::Local(body) = &function.kind {
        dfs_in_order(&mut callees, body, body.entry_block());
    }
    callees.0
}

/// The `starts`, and all that they call by way of functions that `may_enter` allows.
fn reach(
    starts: impl Iterator<Item = usize>,
    callees: &[Vec<usize>],
    may_enter: impl Fn(usize) -> bool,
) -> BTreeSet<usize> {
    let (mut reached, mut waiting) = (BTreeSet::new(), Vec::from_iter(starts));
    while let Some(function) = waiting.pop() {
        if reached.insert(function) {
            waiting.extend(callees[function].iter().copied().filter(|&callee| may_enter(callee)));
        }
    }
    reached
}
