//! Gives each register operand of an example the lowest aligned registers that are still free.
//!
//! Fields number registers in many ways, so this counts a field up until the text names what it wants.

use alloc::vec::Vec;

use super::example::Draft;
use crate::{Field, FieldRole, Token};

/// The code of v0 in a field that takes scalars too.
const FIRST_VGPR: u32 = 256;

/// The letters of the register files.
const FILES: [u8; 3] = *b"vsa";

/// Consecutive registers of one of the [`FILES`].
struct Registers {
    file: usize,
    first: u32,
    count: u32,
}

/// Leaves the `kept` fields as they are. A field that takes either gets VGPRs, unless the draft
/// `is_doubted` and does better with SGPRs there, which is slow to find out.
pub(super) fn allocate(mut draft: Draft, kept: &[&Field], is_doubted: bool) -> Draft {
    let explanation = draft.explain();
    let mut operands: Vec<(usize, &Field)> = Vec::new();
    for (index, token) in explanation.tokens.iter().filter(is_register).enumerate() {
        let field = explanation.fields.iter().find(|field| {
            matches!(field.role, FieldRole::Source | FieldRole::Destination)
                && field.spans.iter().any(|&(start, end)| (start..end).contains(&token.span.start))
        });
        let is_free = |field: &&Field| {
            let mut taken = kept.iter().copied().chain(operands.iter().map(|&(_, field)| field));
            !taken.any(|taken| taken.bits == field.bits)
        };
        if let Some(field) = field.filter(is_free) {
            operands.push((index, field));
        }
    }

    let mut free = [0; FILES.len()];
    for (index, field) in operands {
        let start = draft.with(field, 0).unwrap_or(draft);
        let vector = draft
            .with(field, FIRST_VGPR)
            .filter(|other| !is_doubted || other.doubts() <= start.doubts());
        let lowest = if vector.is_some() { FIRST_VGPR } else { 0 };
        let mut fitting = (lowest..lowest + 128).filter_map(|value| {
            let other = draft.with(field, value)?;
            let registers = registers_at(&other, index)?;
            let is_aligned = registers.first % registers.count.next_power_of_two().min(4) == 0;
            (is_aligned && registers.first >= free[registers.file]).then_some((other, registers))
        });
        let Some(mut chosen) = fitting.next() else { continue };
        // The halves of a dual instruction must read from different banks.
        if is_doubted && is_second_source(&explanation.text, field) {
            for other in fitting.take(3) {
                if other.0.doubts() < chosen.0.doubts() {
                    chosen = other;
                }
            }
        }
        draft = chosen.0;
        free[chosen.1.file] = chosen.1.first + chosen.1.count;
    }
    draft
}

/// Whether the field is a source of the second operation of a dual instruction.
fn is_second_source(text: &str, field: &Field) -> bool {
    field.role == FieldRole::Source
        && field.spans.iter().any(|&(start, _)| text[..start].contains("::"))
}

fn is_register(token: &&Token) -> bool {
    token.kind.is_register()
}

/// Reads the text's register number `index`, if it is like `v1`, `v1.l` or `s[4:7]`.
fn registers_at(draft: &Draft, index: usize) -> Option<Registers> {
    let (text, tokens) = draft.instruction().tokens();
    let name = &text[tokens.iter().filter(is_register).nth(index)?.span.clone()];
    let file = FILES.iter().position(|letter| name.as_bytes().first() == Some(letter))?;
    let mut numbers =
        name[1..].trim_start_matches('[').split([':', ']', '.']).map(str::parse::<u32>);
    let first = numbers.next()?.ok()?;
    let last = numbers.next().and_then(Result::ok).unwrap_or(first);
    Some(Registers { file, first, count: last + 1 - first })
}
