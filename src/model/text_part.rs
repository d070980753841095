//! The part of the text that the input box holds.
//!
//! A browser lays out all of a text box's text: about a second for each megabyte, and a tenth of
//! that for each key. So the box gets a long text a part at a time.
//!
//! The line end or the space between two parts is in neither. What is typed at the end of a part
//! thus ends its last line, and never runs into the first of the next.

use std::ops::Range;

/// The longest text that the box holds whole.
pub const MAX_WHOLE_BYTES: usize = 512 << 10;
const PART_BYTES: usize = 32 << 10;
/// How far back a cut looks for the end of a line, or else of a word.
const LINE_REACH: usize = PART_BYTES / 2;
const WORD_REACH: usize = 1 << 10;

/// A part that holds the byte at `offset`, near its start if the text goes on long enough.
pub fn starting_near(text: &str, offset: usize) -> Range<usize> {
    if text.len() <= MAX_WHOLE_BYTES {
        return 0..text.len();
    }
    match offset.saturating_add(PART_BYTES) < text.len() {
        true => cut(text, offset).end..cut(text, offset + PART_BYTES).start,
        false => cut(text, text.len() - PART_BYTES).end..text.len(),
    }
}

/// A part that holds the place at `offset`, with some text before it.
pub fn around(text: &str, offset: usize) -> Range<usize> {
    starting_near(text, offset.saturating_sub(WORD_REACH))
}

/// The part after the one that ends at `end`.
pub fn after(text: &str, end: usize) -> Range<usize> {
    starting_near(text, end + 1)
}

/// The part before the one that starts at `start`.
pub fn before(text: &str, start: usize) -> Range<usize> {
    let is_parted = text[..start].ends_with(['\n', ' ']);
    match start.checked_sub(PART_BYTES) {
        Some(earlier) => cut(text, earlier).end..start - usize::from(is_parted),
        None => starting_near(text, 0),
    }
}

/// What stands between two parts, at or a little before `offset`. It is empty within a long word.
fn cut(text: &str, offset: usize) -> Range<usize> {
    let end = text.floor_char_boundary(offset);
    let last = |byte: u8, reach: usize| {
        let start = end.saturating_sub(reach);
        let found = text.as_bytes()[start..end].iter().rposition(|&other| other == byte);
        found.map(|index| start + index..start + index + 1).or((start == 0).then_some(0..0))
    };
    let within_word = || {
        // The same place for each offset near it, so that the next part starts where this one ends.
        let place = text.floor_char_boundary(end - end % WORD_REACH);
        place..place
    };
    last(b'\n', LINE_REACH).or_else(|| last(b' ', WORD_REACH)).unwrap_or_else(within_word)
}

/// The offset in bytes of a place that a text box gives in UTF-16 units.
pub fn offset_of_position(text: &str, position: u32) -> usize {
    let mut units = 0;
    let mut characters = text.char_indices();
    let found = characters.find(|(_, character)| {
        units += character.len_utf16();
        units > position as usize
    });
    found.map_or(text.len(), |(offset, _)| offset)
}

/// The reverse of [`offset_of_position`].
pub fn position_of_offset(text: &str, offset: usize) -> u32 {
    text[..text.floor_char_boundary(offset)].encode_utf16().count() as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stepping_through_the_parts_shows_every_byte() {
        for line in ["060a0501 bfb00000\n", "01 ", "é"] {
            let text = line.repeat(2 * MAX_WHOLE_BYTES / line.len());
            let mut part = starting_near(&text, 0);
            assert_eq!(part.start, 0);
            let is_joint = |from: usize, to: usize| from >= to || text[from..to].trim().is_empty();
            while part.end < text.len() {
                let next = after(&text, part.end);
                assert!(is_joint(part.end, next.start) && next.end > part.end);
                assert!(text[next.clone()].starts_with(line) && next.len() < 2 * PART_BYTES);
                part = next;
            }
            while part.start > 0 {
                let previous = before(&text, part.start);
                assert!(is_joint(previous.end, part.start) && previous.start < part.start);
                assert!(text[previous.clone()].starts_with(line));
                part = previous;
            }
        }
    }

    #[test]
    fn what_is_typed_at_the_end_of_a_part_stays_apart_from_the_next() {
        let long_line = "bfb00000 ".repeat(1000) + "\n";
        for (line, joint) in [("bfb00000\n", "\n"), (&long_line, "\n"), ("bfb00000 ", " ")] {
            let text = line.repeat(2 * MAX_WHOLE_BYTES / line.len());
            let first = starting_near(&text, 0);
            let second = after(&text, first.end);
            let third = after(&text, second.end);
            for part in [before(&text, third.start), around(&text, 99_999), first, second] {
                assert!(text[part.end..].starts_with(joint), "{part:?}");
            }
        }
    }

    #[test]
    fn a_short_text_is_one_part() {
        assert_eq!(starting_near("060a0501", 4), 0..8);
    }

    #[test]
    fn positions_count_utf16_units() {
        for (position, offset) in [(0, 0), (1, 2), (3, 6), (4, 7)] {
            assert_eq!(offset_of_position("é😀a", position), offset);
            assert_eq!(position_of_offset("é😀a", offset), position);
        }
    }
}
