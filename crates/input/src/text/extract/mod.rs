//! Assembles the instructions of a text, whatever stands around them.
//!
//! The text is rewritten as a plain program: without a diff's old side (`diff`), with a test's
//! check lines as its code (`checks`), and with no frames, remarks or prose (`frames`). After that
//! is assembled, the code gets the addresses and PCs that the frames had (`places`).

mod checks;
mod diff;
mod frames;
mod places;
mod prose;
mod scraps;

use crate::assembly::assemble_lines;
use crate::lines::edited_text::EditedText;
use crate::lines::notices::Notices;
use crate::lines::rows::Frame;
use crate::{Error, Input, Options};
use frames::Surroundings;

/// Gives the code, and how many of its instructions follow from the address before them.
pub(super) fn assemble(
    edited: &EditedText<'_>,
    options: &Options,
) -> Result<(Input, usize), Error> {
    let mut notices = Notices::default();
    let mut listing = edited.after(diff::new_side(edited, &mut notices));
    let mut around = Surroundings::of(listing.lines());
    notices.general.append(&mut around.doubts);
    if around.frame == Frame::Check {
        listing = listing.after(checks::as_code(&listing, options, &mut notices));
        around = Surroundings::of(listing.lines());
    }
    let program = listing.after(frames::remove(&listing, &around, &mut notices));

    let compact_labels = options.compact_labels && around.frame == Frame::None;
    let options = Options { compact_labels, ..options.clone() };
    let mut input = assemble_lines(edited.original(), program.lines(), &options)?;
    program.split_at_lines(&mut input.marks);
    let steps =
        if around.has_places { places::apply(listing.lines(), &mut input, &options) } else { 0 };
    notices.finish().into_iter().for_each(|notice| input.add_notice(notice));
    Ok((input, steps))
}
