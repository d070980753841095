//! Runs one form backwards.
//!
//! Its modifiers go first, since they may come in any order and can decide an operand's width.
//! Each takes its own tokens by name. The operands then read what is left, from left to right.

use alloc::string::String;
use alloc::vec::Vec;

use super::mnemonics::Candidate;
use crate::decode::Operation;
use crate::operand::{Kind, OperandSlot, is_register};
use crate::sink::Encoder;
use crate::syntax::lexer::Token;
use crate::syntax::{Cause, Cursor, Mistake, Nearness};
use crate::target::Target;

/// Adds one operation, from the tokens after its mnemonic, which ends at `start`.
pub(super) fn encode<'a>(
    encoder: &mut Encoder<'a>,
    Operation { format, form, .. }: Operation,
    tokens: &'a [Token<'a>],
    start: usize,
) -> Result<(), Mistake> {
    let (fixed, required) = (format.pattern(), form.required());
    let head = encoder.code.words.head() | form.canonical().value | fixed.value | required.value;
    encoder.code.words.set_head(head);
    encoder.start_operation(fixed.mask | required.mask, tokens, start);
    encoder.has_literal64 =
        form.operands().any(|slot| matches!(slot, OperandSlot::Literal(k) if k.size() == 8));
    encoder.starts_with_register =
        is_register(Cursor::new(&tokens[..tokens.len().min(1)], start, &|_| None, None));

    // A mistake in the operands says more about whether this is the form that was meant.
    // Of the modifiers, one that is written wrongly says more than one that is missing.
    let mistakes = form.operands().filter_map(|slot| slot.assemble_modifier(encoder).err());
    let modifiers = mistakes.min_by_key(|mistake| mistake.span.is_empty()).map_or(Ok(()), Err);
    let is_misspelt = modifiers.as_ref().is_err_and(|mistake| !mistake.span.is_empty());
    let lacks_size = modifiers.as_ref().is_err_and(|mistake| mistake.cause == Cause::NoDefault);
    for slot in form.operands() {
        if let Err(mistake) = slot.assemble(encoder) {
            let follows = is_misspelt || lacks_size && mistake.nearness == Nearness::Value;
            return if follows { modifiers } else { Err(mistake) };
        }
    }
    encoder.surplus().filter(|_| !is_misspelt).map_or(modifiers, Err)
}

/// The modifiers that some of these forms take, each with whether it has a value.
pub(super) fn modifiers_of(forms: &[Candidate], target: Target) -> Vec<(String, bool)> {
    let mut encoder = Encoder::new(target, 0, &|_| None);
    encoder.sought = Some(Vec::new());
    for slot in forms.iter().flat_map(|each| each.operation.form.operands()) {
        // There is no text, so some will be missing.
        _ = slot.assemble_modifier(&mut encoder);
    }
    let mut sought = encoder.sought.unwrap_or_default();
    sought.retain(|(name, _)| !name.starts_with("no"));
    sought
}
