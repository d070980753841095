//! Editing the selected instruction: from a draft to the next snapshot, and the way back.

mod number;
mod splice;
mod statement;
#[cfg(test)]
mod tests;
mod text;
mod trail;
mod typed;

pub use number::parse_value;
pub use trail::{Remarks, Step, Trail};
pub use typed::{Completions, Typist};

use super::excerpt::Excerpt;
use super::listing::{Listing, Row};
use super::{Snapshot, target::Basis};
use gfxlens_decoder::Draft;
use splice::Splice;

/// What takes the place of an instruction.
#[derive(Clone, Copy)]
pub enum Replacement<'a> {
    /// An edit of its bits.
    Draft(&'a Draft),
    /// Another instruction, and the bytes that it assembles to there.
    Typed(&'a str, &'a [u8]),
}

impl<'a> Replacement<'a> {
    /// The new bytes, and how many old ones they stand for.
    pub fn bytes(self, row: &Row) -> (&'a [u8], usize) {
        match self {
            Replacement::Draft(draft) => (draft.bytes(), draft.replaces()),
            Replacement::Typed(_, bytes) => (bytes, row.instruction.bytes().len()),
        }
    }
}

/// The step after `from`, in which `new` stands in the place of `row`.
pub fn apply(from: &Step, listing: &Listing, row: &Row, new: Replacement) -> Step {
    let Snapshot { source, target, basis, view, .. } = &from.snapshot;
    let excerpt = source.is_excerpted().then(|| Excerpt::around(row, listing));
    let (code, offset) =
        excerpt.as_ref().map_or((&*source.code, row.offset), |part| (&part.code, part.selection));
    let (bytes, replaces) = new.bytes(row);
    let splice = Splice::new(code, offset, replaces, bytes);
    let edited = splice.apply(code);
    let mut remarks = from.remarks.clone();
    let rewritten = match source.read.input.is_assembly() {
        _ if excerpt.is_some() => None,
        true => statement::reassembled(source, *target, &splice, row, new)
            .map(|source| source.filled_like(&edited, *target)),
        false => text::rewritten(source, *target, &splice, row, &edited),
    };
    let mended = |at| rewritten.is_some() && statement::names_its_destination(source, at);
    remarks.has_stale_branches |= splice.moves_a_branch_target(code, *target, mended);

    // A guess could change with the bytes, and a replaced text no longer names the target.
    let basis = if rewritten.is_some() && *basis == Basis::Named { *basis } else { Basis::Chosen };
    let source = rewritten.unwrap_or_else(|| {
        remarks.original.get_or_insert_with(|| from.snapshot.clone());
        text::respelled(edited, *target)
    });
    let (source, view) = (source.into(), view.clone());
    let snapshot = Snapshot { source, target: *target, basis, selection: offset, view };
    let draft = if let Replacement::Draft(draft) = new { Some(*draft) } else { None };
    Step { snapshot, draft, remarks }
}

/// What an edit would give: its text or why it would not decode, and any change of length.
#[inline(never)]
pub fn outcome(draft: &Draft) -> (Result<String, String>, Option<String>) {
    let instruction = draft.instruction();
    let text = instruction.problem().map_or_else(|| Ok(instruction.text()), |why| Err(why.message));
    let (old, new) = (draft.replaces(), draft.bytes().len());
    let verb = if new > old { "grows" } else { "shrinks" };
    (text, (old != new).then(|| format!("{verb} from {old} to {new} bytes")))
}
