//! Labels and constants, as far as one pass has come and as the pass before it left them.

use gfxlens_decoder::assemble::Symbol;
use std::cell::Cell;
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Definition {
    value: Symbol,
    /// For a label, how many lines before it gave no bytes because of a mistake.
    lost_before: Option<u32>,
}

/// Both passes share one entry, as a compiler's output has a dozen names for each function.
#[derive(Default)]
struct Definitions {
    now: Option<Definition>,
    earlier: Option<Definition>,
}

#[derive(Default)]
pub(super) struct Symbols {
    names: BTreeMap<Box<str>, Definitions>,
    /// How often each numeric label has been defined.
    counts: BTreeMap<String, usize>,
    /// How many lines have given no bytes because of a mistake.
    pub lost: u32,
    /// Whether a name was looked up before its definition, if it has one.
    pub looked_ahead: Cell<bool>,
    /// Whether a label was looked up that lies beyond a lost line.
    pub crossed_loss: Cell<bool>,
}

impl Symbols {
    pub fn for_next_pass(mut self) -> Symbols {
        self.names.values_mut().for_each(|name| name.earlier = name.now.take());
        Symbols { names: self.names, ..Symbols::default() }
    }

    pub fn count(&self) -> usize {
        self.names.len()
    }

    /// Whether another pass would give the same.
    pub fn are_settled(&self) -> bool {
        !self.looked_ahead.get() || self.names.values().all(|name| name.now == name.earlier)
    }

    /// Gives false if the name is taken.
    pub fn define_label(&mut self, name: &str, address: u64) -> bool {
        let mut key = name.to_owned();
        if is_numeric(name) {
            let count = self.counts.entry(key).or_default();
            *count += 1;
            key = format!("{name} {count}");
        }
        let label = Definition { value: Symbol::Address(address), lost_before: Some(self.lost) };
        let now = &mut self.names.entry(key.into()).or_default().now;
        let is_free = now.is_none();
        now.get_or_insert(label);
        is_free
    }

    /// Gives false if the name is a label's. Without a value, the name becomes unknown.
    pub fn assign(&mut self, name: &str, value: Option<Symbol>) -> bool {
        let now = &mut self.names.entry(name.into()).or_default().now;
        if now.is_some_and(|old| old.lost_before.is_some()) {
            return false;
        }
        *now = value.map(|value| Definition { value, lost_before: None });
        true
    }

    /// What `name` means in a statement at `address`.
    pub fn get(&self, name: &str, address: u64) -> Option<Symbol> {
        if name == "." {
            return Some(Symbol::Address(address));
        }
        let numeric = name.strip_suffix(['b', 'f']).filter(|number| is_numeric(number));
        let numbered = numeric.map(|number| {
            let count = self.counts.get(number).copied().unwrap_or(0);
            format!("{number} {}", count + usize::from(name.ends_with('f')))
        });
        let key = numbered.as_deref().unwrap_or(name);
        let found = self.names.get(key);
        let definition = found.and_then(|name| name.now).or_else(|| {
            self.looked_ahead.set(true);
            let later = found?.earlier?;
            // The first pass did not know it, so it must not decide the size of an instruction now.
            Some(match later.value {
                Symbol::Constant(value) => {
                    Definition { value: Symbol::Address(value as u64), ..later }
                }
                _ => later,
            })
        })?;
        if definition.lost_before.is_some_and(|lost| lost != self.lost) {
            self.crossed_loss.set(true);
        }
        Some(definition.value)
    }
}

pub(super) fn is_numeric(name: &str) -> bool {
    !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_digit())
}
