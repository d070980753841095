//! Labels and constants, as far as one pass has come and as the pass before it left them.
//!
//! There may be a million, so both passes share one small entry for each.

use super::labels::CompactLabels;
use super::table::Table;
use gfxlens_decoder::assemble::Symbol;
use std::cell::Cell;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Label {
    offset: u32,
    /// How many lines before it gave no bytes because of a mistake.
    lost_before: u16,
    /// The last pass that defined it.
    pass: u8,
    is_numeric: bool,
}

/// A name that is given its value by assignment.
#[derive(Default)]
struct Variable {
    now: Option<Value>,
    earlier: Option<Value>,
}

/// A [`Symbol`] without its padding.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Value {
    Constant([u8; 8]),
    Address([u8; 8]),
}

pub(super) struct Symbols<'a> {
    labels: Table<'a, Label>,
    variables: Table<'a, Variable>,
    /// How many names the two have together.
    count: usize,
    /// How often each numeric label has been defined.
    repeats: Table<'a, u32>,
    /// From 1.
    pass: u8,
    /// Whether a label is not as the pass before left it.
    has_moved: bool,
    /// How many lines have given no bytes because of a mistake.
    pub lost: u16,
    /// Whether a name was looked up before its definition, if it has one.
    pub looked_ahead: Cell<bool>,
    /// Whether a label was looked up that lies beyond a lost line.
    pub crossed_loss: Cell<bool>,
}

impl<'a> Symbols<'a> {
    /// `text` is the whole text, in which the places of names count.
    pub fn new(text: &'a str) -> Self {
        Symbols {
            labels: Table::new(text),
            variables: Table::new(text),
            count: 0,
            repeats: Table::new(text),
            pass: 1,
            has_moved: false,
            lost: 0,
            looked_ahead: Cell::new(false),
            crossed_loss: Cell::new(false),
        }
    }

    pub fn for_next_pass(mut self) -> Self {
        self.variables.values.iter_mut().for_each(|each| each.earlier = each.now.take());
        self.repeats.values.fill(0);
        self.looked_ahead.set(false);
        Symbols { pass: self.pass + 1, has_moved: false, lost: 0, ..self }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// Whether another pass would give the same.
    pub fn are_settled(&self) -> bool {
        let is_gone = |label: &Label| label.pass + 1 == self.pass;
        !self.looked_ahead.get()
            || !self.has_moved
                && !self.labels.values.iter().any(is_gone)
                && self.variables.values.iter().all(|each| each.now == each.earlier)
    }

    /// Gives false if the name, which the text has at `place`, is taken.
    pub fn define_label(&mut self, name: &str, place: usize, offset: u32) -> bool {
        let numbered = is_numeric(name).then(|| {
            let count = self.repeats.entry(name, place);
            *count += 1;
            format!("{name} {count}")
        });
        let key = numbered.as_deref().unwrap_or(name);
        let variable = self.variables.get(key);
        if variable.is_some_and(|variable| variable.now.is_some()) {
            return false;
        }
        let (pass, label) = (self.pass, self.labels.entry(key, place));
        if label.pass == pass {
            return false;
        }
        let new = Label { offset, lost_before: self.lost, pass, is_numeric: numbered.is_some() };
        self.count += usize::from(label.pass == 0 && variable.is_none());
        self.has_moved |= label.pass == 0 || *label != Label { pass: pass - 1, ..new };
        *label = new;
        true
    }

    /// Gives false if the name is a label's. Without a value, the name becomes unknown.
    pub fn assign(&mut self, name: &str, place: usize, value: Option<Symbol>) -> bool {
        let label = self.labels.get(name);
        if label.is_some_and(|label| label.pass == self.pass) {
            return false;
        }
        self.count += usize::from(label.is_none() && self.variables.get(name).is_none());
        self.variables.entry(name, place).now = match value {
            Some(Symbol::Constant(value)) => Some(Value::Constant(value.to_le_bytes())),
            Some(Symbol::Address(value)) => Some(Value::Address(value.to_le_bytes())),
            _ => None,
        };
        true
    }

    /// What `name` means in a statement at `address`.
    pub fn get(&self, name: &str, address: u64) -> Option<Symbol> {
        if name == "." {
            return Some(Symbol::Address(address));
        }
        let numeric = name.strip_suffix(['b', 'f']).filter(|number| is_numeric(number));
        let numbered = numeric.map(|number| {
            let count = self.repeats.get(number).copied().unwrap_or(0);
            format!("{number} {}", count + u32::from(name.ends_with('f')))
        });
        let key = numbered.as_deref().unwrap_or(name);
        let (label, variable) = (self.labels.get(key), self.variables.get(key));
        let label_of = |pass: u8| {
            let label = label.filter(|label| label.pass == pass)?;
            self.crossed_loss.update(|crossed| crossed || label.lost_before != self.lost);
            Some(Symbol::Address(label.offset.into()))
        };
        let now = || match variable?.now? {
            Value::Constant(bytes) => Some(Symbol::Constant(i64::from_le_bytes(bytes))),
            Value::Address(bytes) => Some(Symbol::Address(u64::from_le_bytes(bytes))),
        };
        // The first pass did not know it, so it must not decide the size of an instruction now.
        let earlier = || {
            let (Value::Constant(bytes) | Value::Address(bytes)) = variable?.earlier?;
            Some(Symbol::Address(u64::from_le_bytes(bytes)))
        };
        label_of(self.pass).or_else(now).or_else(|| {
            self.looked_ahead.set(true);
            label_of(self.pass - 1).or_else(earlier)
        })
    }

    /// The labels of this pass that have names. The tables go before the names are copied.
    pub fn into_labels(self) -> CompactLabels {
        let Symbols { labels, variables, repeats, pass, .. } = self;
        drop((variables, repeats));
        let (names, entries) = labels.into_entries();
        let named = entries.filter(|(label, _)| label.pass == pass && !label.is_numeric);
        CompactLabels::new(named.map(|(label, number)| (label.offset, number)).collect(), &names)
    }
}

pub(super) fn is_numeric(name: &str) -> bool {
    !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_digit())
}
