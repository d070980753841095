//! Ways to write an edited instruction that keep as much as they can of what the user wrote.
//!
//! The printed texts from before and after the edit say what changed. Each wording is only a
//! proposal, which the assembler must confirm.

use super::operands::{Item, Role, is_in_name, items};
use std::ops::Range;

/// Best first. `old` is how `written` prints, and `new` how the edited instruction does.
pub fn wordings(written: &str, old: &str, new: &str) -> Vec<String> {
    let texts = Texts { written: items(written), old: items(old), new: items(new) };
    let changed = [(true, true), (true, false), (false, true), (false, false)].map(
        |(keeps_suffix, keeps_core)| {
            Some(spliced(written, texts.changes(Manner { keeps_suffix, keeps_core })?))
        },
    );
    let others = [spliced(new, texts.spellings()), remembering(new, written, old)];
    let mut wordings: Vec<String> = Vec::new();
    for wording in changed.into_iter().flatten().chain(others) {
        if !wordings.contains(&wording) {
            wordings.push(wording);
        }
    }
    wordings
}

const REMINDER: [&str; 2] = [" /* was: ", " */"];

/// `text`, followed by what was `written` if that has names which its `printed` text lacks.
pub fn remembering(text: &str, written: &str, printed: &str) -> String {
    let is_name = |word: &&str| word.starts_with(|c: char| !c.is_ascii_digit());
    let operands = items(written).into_iter().filter(|item| item.role != Role::Mnemonic);
    let mut names = operands.flat_map(|item| item.text.split(|c| !is_in_name(c)).filter(is_name));
    let is_printed = |name: &str| printed.split(|c| !is_in_name(c)).any(|word| word == name);
    match names.all(is_printed) {
        true => text.into(),
        false => [text, REMINDER[0], &written.replace("*/", "* /"), REMINDER[1]].concat(),
    }
}

/// What was [remembered](remembering) at the start of `text`, and the length of that comment.
pub fn remembered(text: &str) -> Option<(&str, usize)> {
    let (written, _) = text.lines().next()?.strip_prefix(REMINDER[0])?.split_once(REMINDER[1])?;
    Some((written, REMINDER.concat().len() + written.len()))
}

/// Some bytes of a text, and what takes their place.
pub type Change = (Range<usize>, String);

pub fn spliced(text: &str, mut changes: Vec<Change>) -> String {
    changes.sort_by_key(|(span, _)| (span.start, span.end));
    let (mut out, mut done) = (String::new(), 0);
    for (span, new) in changes {
        out.extend([&text[done..span.start.max(done)], &new]);
        done = span.end.max(done);
    }
    out + &text[done..]
}

#[derive(Clone, Copy)]
struct Manner {
    /// Whether a mnemonic that was written without `_e32` or the like stays without.
    keeps_suffix: bool,
    /// Whether an operand that only gains or loses a sign keeps the words within.
    keeps_core: bool,
}

struct Texts<'a> {
    written: Vec<Item<'a>>,
    old: Vec<Item<'a>>,
    new: Vec<Item<'a>>,
}

impl<'a> Texts<'a> {
    /// What to change in the written text. `None` if the edit changed the number of operands.
    fn changes(&self, manner: Manner) -> Option<Vec<Change>> {
        let (old, new) = (placed(&self.old), placed(&self.new));
        (old.len() == new.len()).then_some(())?;
        let mut changes = Vec::new();
        for ((written, old), new) in self.written_for(&old)?.into_iter().zip(old).zip(new) {
            if old.text != new.text || old.role == Role::Mnemonic && !manner.keeps_suffix {
                let written = written?;
                changes.push((written.span.clone(), reworded(written, old, new, manner)));
            }
        }
        changes.extend(self.changes_of_modifiers());
        Some(changes)
    }

    /// The user's item for each of these printed ones. A short form's `vcc` may have none.
    fn written_for(&self, printed: &[&Item]) -> Option<Vec<Option<&Item<'a>>>> {
        let mut written = placed(&self.written);
        written.retain(|item| item.role == Role::Mnemonic || modifier(&self.old, item).is_none());
        let omits_vcc = written.len() < printed.len();
        let mut written = written.into_iter();
        let own = |item: &&Item| match omits_vcc && matches!(item.text, "vcc" | "vcc_lo") {
            true => Some(None),
            false => written.next().map(Some),
        };
        let found = printed.iter().map(own).collect();
        if written.next().is_none() { found } else { None }
    }

    fn written_modifier(&self, printed: &Item) -> Option<usize> {
        let is_it = |item: &Item| item.role != Role::Mnemonic && item.name() == printed.name();
        self.written.iter().rposition(is_it)
    }

    fn changes_of_modifiers(&self) -> Vec<Change> {
        let mut changes = Vec::new();
        for gone in modifiers(&self.old).filter(|old| modifier(&self.new, old).is_none()) {
            changes
                .extend(self.written_modifier(gone).map(|at| (self.with_gap(at), String::new())));
        }
        let new: Vec<&Item> = modifiers(&self.new).collect();
        for (index, item) in new.iter().enumerate() {
            if modifier(&self.old, item).is_some_and(|old| old.text == item.text) {
                continue;
            }
            // llvm-mc wants modifiers in its own order, so a new one goes before those that follow it.
            let next = new[index + 1..].iter().find_map(|next| self.written_modifier(next));
            changes.push(match (self.written_modifier(item), next) {
                (Some(own), _) => (self.written[own].span.clone(), item.text.into()),
                (None, Some(next)) => {
                    let start = self.written[next].span.start;
                    (start..start, format!("{} ", item.text))
                }
                (None, None) => {
                    let end = self.written.last().map_or(0, |last| last.span.end);
                    (end..end, format!(" {}", item.text))
                }
            });
        }
        changes
    }

    /// The written item with this index, and the separator that has to go with it.
    fn with_gap(&self, index: usize) -> Range<usize> {
        let (before, own) = (&self.written[index - 1], &self.written[index]);
        match self.written.get(index + 1).filter(|_| before.role == Role::Mnemonic) {
            Some(next) => own.span.start..next.span.start,
            None => before.span.end..own.span.end,
        }
    }

    /// What to change in the new printed text, for the user's spelling of all that is as it was.
    fn spellings(&self) -> Vec<Change> {
        let old = placed(&self.old);
        let mut unused: Vec<_> =
            old.iter().zip(self.written_for(&old).unwrap_or_default()).collect();
        let mut spelling = |new: &Item| match new.role {
            Role::Mnemonic => None,
            Role::Operand => {
                unused.remove(unused.iter().position(|(old, _)| old.text == new.text)?).1
            }
            Role::Modifier => {
                modifier(&self.old, new).filter(|old| old.text == new.text)?;
                Some(&self.written[self.written_modifier(new)?])
            }
        };
        self.new
            .iter()
            .filter_map(|new| Some((new.span.clone(), spelling(new)?.text.into())))
            .collect()
    }
}

/// The items that are known by their place.
fn placed<'a, 'b>(items: &'a [Item<'b>]) -> Vec<&'a Item<'b>> {
    items.iter().filter(|item| item.role != Role::Modifier).collect()
}

fn modifiers<'a, 'b>(items: &'a [Item<'b>]) -> impl Iterator<Item = &'a Item<'b>> {
    items.iter().filter(|item| item.role == Role::Modifier)
}

/// The modifier among `items` that has the name of `like`.
fn modifier<'a, 'b>(items: &'a [Item<'b>], like: &Item) -> Option<&'a Item<'b>> {
    modifiers(items).find(|item| item.name() == like.name())
}

fn reworded(written: &Item, old: &Item, new: &Item, manner: Manner) -> String {
    if new.role == Role::Mnemonic {
        let had_none = manner.keeps_suffix && without_suffix(written.text) == written.text;
        return if had_none { without_suffix(new.text) } else { new.text }.into();
    }
    match manner.keeps_core && core(old.text) == core(new.text) {
        true => new.text.replacen(core(new.text), core(written.text), 1),
        false => new.text.into(),
    }
}

fn without_suffix(mnemonic: &str) -> &str {
    let strip = |text, suffix| str::strip_suffix(text, suffix).unwrap_or(text);
    ["_dpp", "_sdwa", "_e32", "_e64"].into_iter().fold(mnemonic, strip)
}

/// An operand without its signs.
fn core(operand: &str) -> &str {
    operand.trim_start_matches('-').trim_matches('|')
}
