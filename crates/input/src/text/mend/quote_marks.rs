//! Takes off the `>` that a reply puts before each line, which would be in the way of other mendings.

use crate::lines::clean::CleanLines;
use crate::lines::edited_text::Edits;

pub(super) fn remove(text: &str) -> Edits<'_> {
    let mut edits = Edits::of(text);
    let depths = || {
        CleanLines::of(text)
            .filter(|line| !line.bytes.is_empty())
            .map(|line| marks(&line.bytes).count())
    };
    let (quoted, depth) =
        (depths().filter(|&depth| depth > 0).count(), depths().filter(|&depth| depth > 0).min());
    // On a few lines, and past the depth that all have, they point.
    let Some(depth) = depth.filter(|_| 2 * quoted > depths().count()) else { return edits };
    for line in CleanLines::of(text) {
        if let Some(last) = marks(&line.bytes).nth(depth - 1) {
            let end = last + 1 + usize::from(line.bytes.get(last + 1) == Some(&b' '));
            edits.replace(line.offset(0)..line.offset(end), "");
        }
    }
    edits
}

/// Where the marks at the start of a line are.
fn marks(line: &[u8]) -> impl Iterator<Item = usize> {
    let lead = line.iter().take_while(|byte| b"> ".contains(byte));
    lead.enumerate().filter(|(_, byte)| **byte == b'>').map(|(at, _)| at)
}
