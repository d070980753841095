//! The ways in which another target may spell the same operands. The assembler checks every
//! operand's size, so a respelling of the wrong operand does not assemble.

use alloc::format;
use alloc::vec::Vec;

use super::draft::Draft;
use crate::target::Generation::Gfx12;

/// The least changed first.
pub(super) fn choices(draft: &Draft) -> Vec<Draft> {
    let respellings: [fn(&Draft) -> Option<Draft>; 4] =
        [any_form, lane_masks, no_offset, low_halves];
    let mut choices = Vec::from([draft.clone()]);
    for respell in respellings {
        let more: Vec<Draft> = choices.iter().filter_map(respell).collect();
        choices.extend(more);
    }
    choices
}

/// Some instructions lose their short form, or gain one. DPP and SDWA are chosen by their modifiers too.
fn any_form(draft: &Draft) -> Option<Draft> {
    let mut new = draft.clone();
    let had_suffix = !core::mem::take(&mut new.halves[0].suffix).is_empty();
    had_suffix.then_some(new)
}

/// Only VCC and EXEC have room for either wave size. A wider mask in SGPRs would take another register.
fn lane_masks(draft: &Draft) -> Option<Draft> {
    let (mut new, lanes) = (draft.clone(), 32 * draft.to.lane_mask_dwords());
    let mut is_changed = false;
    for text in new.values().filter(|_| draft.from.lane_mask_dwords() != lanes / 32) {
        *text = match (text.as_str(), lanes) {
            ("vcc" | "exec", 32) => format!("{text}_lo"),
            ("vcc_lo" | "exec_lo", 64) => text.replace("_lo", ""),
            _ => continue,
        };
        is_changed = true;
    }
    new.caveats.push(format!("A wave has {lanes} lanes there, so the lane mask has another size."));
    is_changed.then_some(new)
}

/// A buffer's last operand takes no constant from gfx12 on, and older GPUs have no `null`. Both read as 0.
fn no_offset(draft: &Draft) -> Option<Draft> {
    let (old, zero) = if draft.to.generation() >= Gfx12 { ("0", "null") } else { ("null", "0") };
    let mut new = draft.clone();
    *new.values().last().filter(|text| *text == old)? = zero.into();
    Some(new)
}

/// Without true16, `v1.l` is `v1`. The assembler takes that spelling with true16 too.
fn low_halves(draft: &Draft) -> Option<Draft> {
    let mut new = draft.clone();
    new.values().for_each(|text| *text = text.replace(".l", ""));
    (new.text() != draft.text()).then_some(new)
}
