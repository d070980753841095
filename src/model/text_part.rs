//! The part of the text that the input box holds.
//!
//! A browser lays out all of a text box's text: about a second for each megabyte, and a tenth of
//! that for each key. So the box gets a long text a part at a time.

use std::ops::Range;

/// The longest text that the box holds whole.
pub const MAX_WHOLE_BYTES: usize = 512 << 10;
const PART_BYTES: usize = 32 << 10;
/// How far back a cut looks for the end of a line, or else of a word.
const CUT_REACH: usize = 1 << 10;

/// A part that holds the byte at `offset`, near its start if the text goes on long enough.
pub fn starting_near(text: &str, offset: usize) -> Range<usize> {
    if text.len() <= MAX_WHOLE_BYTES {
        return 0..text.len();
    }
    match offset.saturating_add(PART_BYTES) < text.len() {
        true => cut(text, offset)..cut(text, offset + PART_BYTES),
        false => cut(text, text.len() - PART_BYTES)..text.len(),
    }
}

/// The part before the one that starts at `end`.
pub fn ending_at(text: &str, end: usize) -> Range<usize> {
    match end.checked_sub(PART_BYTES) {
        Some(start) => cut(text, start)..end,
        None => starting_near(text, 0),
    }
}

/// A good place to cut, at or a little before `offset`.
fn cut(text: &str, offset: usize) -> usize {
    let end = text.floor_char_boundary(offset);
    let start = end.saturating_sub(CUT_REACH);
    let after = |byte: u8| text.as_bytes()[start..end].iter().rposition(|&other| other == byte);
    let found = after(b'\n').or_else(|| after(b' '));
    found.map_or(if start == 0 { 0 } else { end }, |index| start + index + 1)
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
            while part.end < text.len() {
                let next = starting_near(&text, part.end);
                assert!(next.start <= part.end && next.end > part.end);
                assert!(text[next.clone()].starts_with(line) && next.len() < 2 * PART_BYTES);
                part = next;
            }
            while part.start > 0 {
                let before = ending_at(&text, part.start);
                assert!(before.end >= part.start && before.start < part.start);
                assert!(text[before.clone()].starts_with(line));
                part = before;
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
