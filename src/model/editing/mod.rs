//! Editing the selected instruction: from a draft to the next snapshot, and the way back.

mod number;
mod splice;
#[cfg(test)]
mod tests;
mod text;
mod trail;

pub use number::parse_value;
pub use trail::{Remarks, Step, Trail};

use super::excerpt::Excerpt;
use super::listing::{Listing, Row};
use super::{Snapshot, target::Basis};
use gfxlens_decoder::Draft;
use splice::Splice;

/// The step after `from`, in which `draft` stands in the place of `row`.
pub fn apply(from: &Step, listing: &Listing, row: &Row, draft: Draft) -> Step {
    let Snapshot { source, target, basis, view, .. } = &from.snapshot;
    let excerpt = source.file.as_ref().map(|_| Excerpt::around(row, listing));
    let (code, offset) =
        excerpt.as_ref().map_or((&*source.code, row.offset), |part| (&part.code, part.selection));
    let splice = Splice::new(code, offset, draft.replaces(), draft.bytes());
    let edited = splice.apply(code);
    let mut remarks = from.remarks.clone();
    remarks.has_stale_branches |= splice.moves_a_branch_target(code, *target);

    let rewritten = text::rewritten(source, *target, &splice, row, &edited);
    // A guess could change with the bytes, and a replaced text no longer names the target.
    let basis = if rewritten.is_some() && *basis == Basis::Named { *basis } else { Basis::Chosen };
    let source = rewritten.unwrap_or_else(|| {
        remarks.original.get_or_insert_with(|| from.snapshot.clone());
        text::respelled(edited, *target)
    });
    let (source, view) = (source.into(), view.clone());
    let snapshot = Snapshot { source, target: *target, basis, selection: offset, view };
    Step { snapshot, draft: Some(draft), remarks }
}

/// What an edit would give: its text or why it would not decode, and any change of length.
pub fn outcome(draft: &Draft) -> (Result<String, String>, Option<String>) {
    let instruction = draft.instruction();
    let text = instruction.problem().map_or_else(|| Ok(instruction.text()), |why| Err(why.message));
    let (old, new) = (draft.replaces(), draft.bytes().len());
    let verb = if new > old { "grows" } else { "shrinks" };
    (text, (old != new).then(|| format!("{verb} from {old} to {new} bytes")))
}
