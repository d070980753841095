//! Editing the selected instruction: from a draft to the next snapshot, and the way back.

mod data;
mod number;
mod operands;
mod program;
mod splice;
#[cfg(test)]
mod tests;
mod text;
mod trail;
mod typed;
mod wording;

pub use number::parse_value;
pub use trail::{Remarks, Step, Trail};
pub use typed::{Completions, Preview, Remark, Typist};

use super::analysis::Cure;
use super::excerpt::Excerpt;
use super::job::Worker;
use super::listing::{Listing, Row};
use super::{Snapshot, target::Basis};
use gfxlens_decoder::Draft;
use program::Place;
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

/// Why `row` cannot be edited, as a sentence. It has no text of its own in the user's program.
pub fn obstacle(snapshot: &Snapshot, row: &Row) -> Option<&'static str> {
    Place::of(snapshot, row, row.instruction.bytes().len())?.err()
}

/// The step after `from`, in which `new` stands in the place of `row`. A program is never replaced
/// by hex, so where its text cannot follow the edit, this gives a sentence on why not.
pub async fn apply(
    from: &Step,
    listing: &Listing,
    row: &Row,
    new: Replacement<'_>,
    worker: Worker,
) -> Result<Step, &'static str> {
    let Snapshot { source, target, basis, view, .. } = &from.snapshot;
    let excerpt = source.is_excerpted().then(|| Excerpt::around(row, listing));
    let (code, offset) =
        excerpt.as_ref().map_or((&*source.code, row.offset), |part| (&part.code, part.selection));
    let (bytes, replaces) = new.bytes(row);
    let splice = Splice::new(code, offset, replaces, bytes);
    let edited = splice.apply(code);
    let mut remarks = from.remarks.clone();
    let rewritten = match Place::of(&from.snapshot, row, replaces).transpose()? {
        Some(place) => {
            let source = match new {
                Replacement::Draft(_) => place.edited(bytes, worker).await,
                Replacement::Typed(text, _) => place.typed(text, bytes, worker).await,
            };
            Some(source?.filled_like(&edited, *target))
        }
        None if excerpt.is_some() || source.read.input.is_assembly() => None,
        None => text::rewritten(source, *target, &splice, row, &edited),
    };
    let mended = |at| rewritten.is_some() && program::names_its_destination(source, at);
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
    Ok(Step { snapshot, draft, remarks })
}

/// Whether `row` is a statement of the program in the input box.
pub fn has_statement(snapshot: &Snapshot, row: &Row) -> bool {
    let place = Place::of(snapshot, row, row.instruction.bytes().len());
    place.is_some_and(|place| place.is_ok_and(|place| place.statement().is_some()))
}

/// The step after `from`, in which the program has the cure for a finding at `row`.
pub async fn cured(
    from: &Step,
    row: &Row,
    cure: &Cure,
    worker: Worker,
) -> Result<Step, &'static str> {
    const NO_PROGRAM: &str =
        "This instruction has no line of assembly of its own in the input box.";
    let old = &from.snapshot;
    let place = Place::of(old, row, row.instruction.bytes().len()).ok_or(NO_PROGRAM)??;
    let source = place.cured(cure, worker).await.ok_or(NO_PROGRAM)?;
    let basis = if old.basis == Basis::Named { old.basis } else { Basis::Chosen };
    let mut remarks = from.remarks.clone();
    // Only the change of length matters to the branches that have a number for a target.
    let old_size = old.source.read.byte_count();
    let grown = vec![
        0;
        (row.instruction.bytes().len() + source.read.byte_count())
            .saturating_sub(old_size)
    ];
    let splice = Splice::new(&old.source.code, row.offset, row.instruction.bytes().len(), &grown);
    let mended = |at| program::names_its_destination(&old.source, at);
    remarks.has_stale_branches |=
        splice.moves_a_branch_target(&old.source.code, old.target, mended);
    Ok(Step {
        snapshot: Snapshot { source: source.into(), basis, ..old.clone() },
        draft: None,
        remarks,
    })
}

/// What an edit would give: its text or why it would not decode, and any change of length.
pub fn outcome(draft: &Draft) -> (Result<String, String>, Option<String>) {
    let instruction = draft.instruction();
    let text = instruction.problem().map_or_else(|| Ok(instruction.text()), |why| Err(why.message));
    let (old, new) = (draft.replaces(), draft.bytes().len());
    let verb = if new > old { "grows" } else { "shrinks" };
    (text, (old != new).then(|| format!("{verb} from {old} to {new} bytes")))
}
