//! What a name means in a statement, and what to say if it means nothing.

use super::value::Value;
use super::{COUNT_MARK, MOST_COMPARISONS, Symbols, is_numeric};
use crate::model::notice::Quoted;
use gfxlens_decoder::assemble::{Symbol, likely_meaning, predefined};
use std::borrow::Cow;

impl Symbols<'_> {
    /// What `name` means in a statement at `offset` in the present section.
    pub fn get(&self, name: &str, offset: u64) -> Option<Symbol> {
        let key = self.key(name);
        let value = match self.so_far(&key, offset) {
            Some(value) if value.deferred().is_none() => value,
            waiting => {
                self.looked_ahead.set(true);
                let variable = || waiting.or_else(|| self.variables.get(&key)?.first);
                match self.label(&key, self.pass - 1).or_else(variable) {
                    Some(value) => self.deferred.earlier(value).ok()?.learnt_late(),
                    // In the first pass, a declared name may yet be defined.
                    None => self
                        .declared
                        .get(&key)
                        .filter(|_| self.pass > 1)
                        .map(|_| Value::External)?,
                }
            }
        };
        value.seen_from(Some(self.sections.section()))
    }

    /// Whether it has a value by now. All of llvm-mc's own symbols can be used, but programs ask
    /// which system they are on, so only those of that system count here.
    pub fn is_defined(&self, name: &str) -> bool {
        let foreign: &[&str] = if self.is_hsa { &[".option.", ".kernel."] } else { &[".amdgcn."] };
        let is_own = self.label(name, self.pass).is_some()
            || self.variables.get(name).is_some_and(|each| each.now.is_some());
        if !is_own && foreign.iter().any(|family| name.starts_with(family)) {
            return false;
        }
        self.so_far(name, 0).is_some_and(|value| value.deferred().is_none())
    }

    /// The name under which a symbol is kept: `1b` and `1f` each mean one of the labels `1`.
    pub(super) fn key<'n>(&self, name: &'n str) -> Cow<'n, str> {
        let Some(number) = name.strip_suffix(['b', 'f']).filter(|number| is_numeric(number)) else {
            return name.into();
        };
        let count = self.repeats.get(number).copied().unwrap_or(0) + u32::from(name.ends_with('f'));
        format!("{number}{COUNT_MARK}{count}").into()
    }

    /// What this pass has made of a name so far.
    pub(super) fn so_far(&self, key: &str, offset: u64) -> Option<Value> {
        if key == "." {
            return Some(Value::place((self.sections.section(), offset), false));
        }
        let variable = || Some(self.deferred.resolve(self.variables.get(key)?.now?));
        let noting = |asked: &std::cell::Cell<bool>, value: Option<i64>| {
            value.inspect(|_| asked.set(true)).map(Value::constant)
        };
        (self.label(key, self.pass).or_else(variable))
            .or_else(|| noting(&self.asked_for_cpu, predefined(key, self.cpu)))
            .or_else(|| noting(&self.asked_for_code, self.registers.get(key, self.cpu)))
    }

    fn label(&self, key: &str, pass: u8) -> Option<Value> {
        let label = self.labels.get(key).filter(|label| label.pass() == pass)?;
        self.crossed_loss.update(|crossed| crossed || label.stamp != self.stamp(pass));
        let is_global = self.declared.get(key) == Some(&true);
        Some(Value::place(self.sections.place(label.part, label.offset.into()), is_global))
    }

    /// The message for a name that [`get`](Self::get) does not know after a whole pass.
    pub fn why_undefined(&self, name: &str) -> String {
        let quoted = Quoted(name);
        let value = self.variables.get(name).and_then(|variable| variable.now.or(variable.first));
        if let Some(Err(why)) = value.map(|value| self.deferred.earlier(value)) {
            return format!("{quoted} has no value: {why}");
        }
        if self.key(name) != name {
            let (number, side) = name.split_at(name.len() - 1);
            let side = if side == "f" { "after" } else { "before" };
            let hex =
                if number.len() > 1 { format!("; hex is written 0x{name}") } else { String::new() };
            return format!("there is no label {number} {side} this{hex}");
        }
        let advice = self.advice_on(name).unwrap_or_else(|| {
            "; define it, or declare it with .extern if it is in another file".into()
        });
        format!("{quoted} is not defined{advice}")
    }

    /// A clause on what a name that is not defined may have been meant as.
    pub fn advice_on(&self, name: &str) -> Option<String> {
        let names = self.labels.names().chain(self.variables.names()).chain(self.declared.names());
        let has_time =
            |_: &&str| self.comparisons.replace(self.comparisons.get() + 1) < MOST_COMPARISONS;
        let mut others = names
            .take_while(has_time)
            .filter(|other| *other != name && !other.contains(COUNT_MARK));
        Some(format!("; did you mean {}?", likely_meaning(name, &mut others)?))
    }
}
