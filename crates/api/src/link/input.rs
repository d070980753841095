//! A link to an input that was read outside the page.

use super::fragment::{Fragment, Parts, Written};
use gfxlens_input::{Annotator, Input, Options, Origin, Region, TargetChoice};

/// What a link shows.
#[derive(Clone, Copy, Debug)]
pub struct Shown<'a> {
    /// Read without [compact labels](Options::compact_labels).
    pub input: &'a Input,
    /// Its target.
    pub choice: &'a TargetChoice,
    /// The text of which it is all the code, and the options with which that was read.
    pub text: Option<(&'a str, &'a Options)>,
}

/// The fragment of a link that opens some code in the page.
pub fn to_input(Shown { input, choice, text }: Shown<'_>) -> Written {
    let auto = match &choice.origin {
        Origin::Chosen => None,
        origin => Some(if origin.is_guess() { "guess" } else { "named" }),
    };
    let mut parts = Parts { target: Fragment::of_target(choice.target, auto), ..Parts::default() };
    if let Some((text, options)) = text {
        parts.code = Fragment::of_code(input.regions(), input.pcs());
        parts.text = Fragment::of_text(text, false);
        parts.view.reading(options.form, options.byte_order, options.address, options.skip);
        input.object().inspect(|&index| parts.view.number("array", index as u64));
    } else {
        parts.code = Fragment::of_code(&annotated(input, choice), input.pcs());
        parts.text = Some(Fragment::default());
    }
    if let Some(offset) = offset_of_pc(input) {
        parts.view.number("sel", offset as u64);
    }
    parts.join()
}

/// The symbols that give references their names stay behind in the file.
fn annotated(input: &Input, choice: &TargetChoice) -> Vec<Region> {
    let mut annotator = Annotator::new(input, choice.target);
    let regions = input.regions().iter().cloned().enumerate();
    regions.map(|(index, region)| region.with_annotations(annotator.annotations(index))).collect()
}

/// Counted through the regions as if they were joined.
fn offset_of_pc(input: &Input) -> Option<usize> {
    let (&pc, mut before) = (input.pcs().first()?, 0);
    input.regions().iter().find_map(|region| {
        before += region.bytes().len();
        Some(before - region.bytes().len() + region.offset_of(pc)?)
    })
}
