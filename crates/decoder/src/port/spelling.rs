//! The ways in which another target may spell the same operands. The assembler checks every
//! operand's size, so a respelling of the wrong operand does not assemble.

use alloc::format;
use alloc::string::ToString;
use alloc::vec::Vec;

use super::rewrite::Rewrite;
use crate::facts::SpecialRegister::{Exec, Vcc};
use crate::facts::{Half, OperandValue, Registers};
use crate::target::Generation::Gfx12;

/// The least changed first.
pub(super) fn choices(rewrite: &Rewrite) -> Vec<Rewrite> {
    let respellings: [fn(&Rewrite) -> Option<Rewrite>; 4] =
        [any_form, lane_masks, no_offset, low_halves];
    let mut choices = Vec::from([rewrite.clone()]);
    for respell in respellings {
        let more: Vec<Rewrite> = choices.iter().filter_map(respell).collect();
        choices.extend(more);
    }
    choices
}

/// Some instructions lose their short form, or gain one. DPP and SDWA are chosen by their modifiers too.
fn any_form(rewrite: &Rewrite) -> Option<Rewrite> {
    let mut new = rewrite.clone();
    let had_suffix = !core::mem::take(&mut new.halves[0].suffix).is_empty();
    had_suffix.then_some(new)
}

/// Only VCC and EXEC have room for either wave size. A wider mask in SGPRs would take another register.
fn lane_masks(rewrite: &Rewrite) -> Option<Rewrite> {
    let [from, to] = [rewrite.code.target, rewrite.to].map(|target| target.lane_mask_dwords());
    let (mut new, mut is_changed) = (rewrite.clone(), false);
    for piece in new.values().filter(|_| from != to) {
        let names = |mask| {
            piece.plain_value() == Some(OperandValue::Registers(Registers::special(mask, from)))
        };
        if let Some(mask) = [Vcc, Exec].into_iter().find(|&mask| names(mask)) {
            (piece.text, is_changed) = (Registers::special(mask, to).to_string(), true);
        }
    }
    new.caveats
        .push(format!("A wave has {} lanes there, so the lane mask has another size.", 32 * to));
    is_changed.then_some(new)
}

/// A buffer's last operand takes no constant from gfx12 on, and older GPUs have no `null`. Both read as 0.
fn no_offset(rewrite: &Rewrite) -> Option<Rewrite> {
    let (old, zero) = match rewrite.to.generation() >= Gfx12 {
        true => (OperandValue::InlineConstant(0), "null"),
        false => (OperandValue::Null, "0"),
    };
    let mut new = rewrite.clone();
    new.values().last().filter(|piece| piece.plain_value() == Some(old))?.text = zero.into();
    Some(new)
}

/// Without true16, `v1.l` is `v1`. The assembler takes that spelling with true16 too.
fn low_halves(rewrite: &Rewrite) -> Option<Rewrite> {
    let (mut new, mut is_changed) = (rewrite.clone(), false);
    for piece in new.values() {
        if let Some(operand) = piece.operand
            && let OperandValue::Registers(Registers { first, half: Some(Half::Low), .. }) =
                operand.value
        {
            let neg = if operand.modifiers.neg { "-" } else { "" };
            let bar = if operand.modifiers.abs { "|" } else { "" };
            (piece.text, is_changed) = (format!("{neg}{bar}v{first}{bar}"), true);
        }
    }
    is_changed.then_some(new)
}
