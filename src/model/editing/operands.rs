//! An instruction's text cut into its mnemonic, operands and modifiers, however the user spaced them.

use std::ops::Range;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Item<'a> {
    pub text: &'a str,
    pub span: Range<usize>,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Mnemonic,
    /// It is known by its place.
    Operand,
    /// It is known by its [name](Item::name), and may stand anywhere after the operands.
    Modifier,
}

impl<'a> Item<'a> {
    /// The name that it starts with, as `offset` in `offset:16`.
    pub fn name(&self) -> &'a str {
        &self.text[..self.text.find(|c| !is_in_name(c)).unwrap_or(self.text.len())]
    }
}

pub fn is_in_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || "_.$@".contains(c)
}

pub fn items(text: &str) -> Vec<Item<'_>> {
    let mut items: Vec<Item> = Vec::new();
    let mut at = 0;
    while let start = skip_blanks(text, at)
        && start < text.len()
    {
        let rest = &text[start..];
        if rest.starts_with("::") || rest.starts_with(',') || joins_calls(text, start) {
            at = start + if rest.starts_with("::") { 2 } else { 1 };
            continue;
        }
        let gap = &text[items.last().map_or(0, |last| last.span.end)..start];
        let is_mnemonic = items.is_empty() || gap.contains("::");
        at = match is_mnemonic {
            true => rest.find([' ', '\t']).map_or(text.len(), |length| start + length),
            false => end_of_operand(text, start),
        };
        let mut item = Item { text: &text[start..at], span: start..at, role: Role::Mnemonic };
        if !is_mnemonic {
            let is_listed = gap.contains(',') || items.last().is_some_and(is_a_mnemonic);
            item.role = if is_modifier(&item, is_listed) { Role::Modifier } else { Role::Operand };
        }
        items.push(item);
    }
    items
}

fn is_a_mnemonic(item: &Item) -> bool {
    item.role == Role::Mnemonic
}

/// `is_listed` says that it follows the mnemonic or a comma, as an operand does.
fn is_modifier(item: &Item, is_listed: bool) -> bool {
    let name = item.name();
    match item.text[name.len()..].trim_start().chars().next() {
        Some(':') => true,
        // Counters and delays are sets of calls, in which any may be missing.
        Some('(') => {
            name.ends_with("cnt") || name.starts_with("inst") || name.starts_with("depctr")
        }
        Some(_) => false,
        None => {
            let number = name.trim_start_matches(['v', 's']);
            !is_listed && name != "off" && !number.starts_with(|c: char| c.is_ascii_digit())
        }
    }
}

/// Past white space and comments.
fn skip_blanks(text: &str, at: usize) -> usize {
    let mut rest = text[at..].trim_start();
    while let Some(comment) = rest.strip_prefix("/*") {
        rest = comment.split_once("*/").map_or("", |(_, after)| after.trim_start());
    }
    text.len() - rest.len()
}

/// Whether the sign at `at` stands between two calls, as in `vmcnt(0) & lgkmcnt(0)`.
fn joins_calls(text: &str, at: usize) -> bool {
    let next = text[at..].strip_prefix(['&', '|']).unwrap_or_default().trim_start();
    let after_name = next.trim_start_matches(is_in_name);
    text[..at].trim_end().ends_with(')')
        && after_name.len() < next.len()
        && after_name.starts_with('(')
}

/// An operand goes on across a space only where an operator or a bracket calls for more.
fn end_of_operand(text: &str, start: usize) -> usize {
    let (mut depth, mut end, mut calls_for_more) = (0_usize, start, true);
    let mut is_in_bars = false;
    loop {
        let at = skip_blanks(text, end);
        let Some(next) = text[at..].chars().next() else { return end };
        let is_new_word = at > end && !calls_for_more && (is_in_name(next) || next == '[');
        let is_separator = next == ',' || text[at..].starts_with("::") || joins_calls(text, at);
        if depth == 0 && end > start && (is_new_word || is_separator) {
            return end;
        }
        calls_for_more = match next {
            '(' | '[' => {
                depth += 1;
                true
            }
            ')' | ']' => {
                depth = depth.saturating_sub(1);
                false
            }
            '|' if depth == 0 && (calls_for_more || is_in_bars) => {
                is_in_bars = !is_in_bars;
                is_in_bars
            }
            _ => !is_in_name(next),
        };
        end = at + next.len_utf8();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spaces_part_items_but_not_expressions() {
        for (text, expected) in [
            (
                "v_fma_f32 v[N + 1], -| v1 |,N * 4 , |v2| clamp mul : 2",
                "v_fma_f32;v[N + 1];-| v1 |;N * 4;|v2|;+clamp;+mul : 2",
            ),
            ("s_waitcnt vmcnt(N) & lgkmcnt(0)", "s_waitcnt;+vmcnt(N);+lgkmcnt(0)"),
            ("s_mov_b32 s0, /* é, */ (A | B) | C", "s_mov_b32;s0;(A | B) | C"),
            (
                "v_dual_mov_b32 v0, N :: v_dual_mov_b32 v1, v2",
                "v_dual_mov_b32;v0;N;v_dual_mov_b32;v1;v2",
            ),
            ("exp mrt0 v0, v1, off, off done", "exp;mrt0;v0;v1;off;off;+done"),
        ] {
            let shown = |item: Item| {
                [if item.role == Role::Modifier { "+" } else { "" }, item.text].concat()
            };
            assert_eq!(items(text).into_iter().map(shown).collect::<Vec<_>>().join(";"), expected);
        }
    }
}
