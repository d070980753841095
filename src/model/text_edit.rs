//! Sorts changes to the input box, so that history keeps steps rather than keystrokes.

use std::ops::Range;

/// The size of a change to the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    /// One character typed, deleted or changed.
    Keystroke,
    /// Several characters pasted or cut.
    Block,
    /// Most of the code went, so choices made about it no longer apply.
    Replacement,
}

impl Edit {
    pub fn between(old: &str, new: &str) -> Edit {
        Edit::of(old, new, 0..old.len(), 0..0)
    }

    /// `code` is the part of `old` from its first instruction to its last. What was `selected`
    /// counts as gone, however much of it a paste brings back.
    pub fn of(old: &str, new: &str, code: Range<usize>, selected: Range<usize>) -> Edit {
        let (start, removed, inserted) = differing_parts(old, new);
        let gone = if selected.is_empty() { start..start + removed.len() } else { selected };
        let is_several = |text: &str| text.chars().nth(1).is_some();
        let code_gone = gone.end.min(code.end).saturating_sub(gone.start.max(code.start));
        if !old.get(gone).is_some_and(is_several) && !is_several(inserted) {
            Edit::Keystroke
        } else if code_gone * 2 >= code.len() {
            Edit::Replacement
        } else {
            Edit::Block
        }
    }
}

/// Where `new` first differs from `old`, unless they differ only in white space.
pub fn start_of_rewording(old: &str, new: &str) -> Option<usize> {
    let (start, removed, inserted) = differing_parts(old, new);
    (!removed.trim().is_empty() || !inserted.trim().is_empty()).then_some(start)
}

/// The length of the start that two texts share, and what is left of each without that and their shared end.
fn differing_parts<'a>(old: &'a str, new: &'a str) -> (usize, &'a str, &'a str) {
    let head = old.floor_char_boundary(shared_start(old.as_bytes(), new.as_bytes()));
    let (old, new) = (&old[head..], &new[head..]);
    let tail = shared_end(old.as_bytes(), new.as_bytes());
    let without_tail = |text: &'a str| &text[..text.ceil_char_boundary(text.len() - tail)];
    (head, without_tail(old), without_tail(new))
}

// These two go a word at a time, since each key typed in a text of megabytes waits for them.

pub fn shared_start(old: &[u8], new: &[u8]) -> usize {
    let words = old.as_chunks().0.iter().zip(new.as_chunks().0);
    let whole = 8 * words.take_while(is_same_word).count();
    whole + old[whole..].iter().zip(&new[whole..]).take_while(|(a, b)| a == b).count()
}

pub fn shared_end(old: &[u8], new: &[u8]) -> usize {
    let words = old.as_rchunks().1.iter().rev().zip(new.as_rchunks().1.iter().rev());
    let whole = 8 * words.take_while(is_same_word).count();
    let [old, new] = [old, new].map(|text| text[..text.len() - whole].iter().rev());
    whole + old.zip(new).take_while(|(a, b)| a == b).count()
}

fn is_same_word(&(a, b): &(&[u8; 8], &[u8; 8])) -> bool {
    u64::from_ne_bytes(*a) == u64::from_ne_bytes(*b)
}

#[cfg(test)]
mod tests {
    use super::{Edit, differing_parts};

    #[test]
    fn a_difference_is_found_at_any_place() {
        let old = "abcdefghijklmnopqrstuvwxyz";
        for (start, end) in (0..=26).flat_map(|start| (start..=26).map(move |end| (start, end))) {
            let new = [&old[..start], "é!", &old[end..]].concat();
            assert_eq!(differing_parts(old, &new), (start, &old[start..end], "é!"));
        }
    }

    #[test]
    fn edits_are_sorted_by_how_much_they_change() {
        for (old, new, edit) in [
            ("", "0", Edit::Keystroke),
            ("00", "000", Edit::Keystroke),
            ("01 # é", "01 # è", Edit::Keystroke),
            ("01 05", "01 5", Edit::Keystroke),
            ("060a0501", "060a0501 bfb00000", Edit::Block),
            ("01 05 0a 06", "01 05 06", Edit::Block),
            ("", "060a0501", Edit::Replacement),
            ("060a0501", "", Edit::Replacement),
            ("0x060a0501", "0xbfb00000", Edit::Replacement),
        ] {
            assert_eq!(Edit::between(old, new), edit, "{old:?} to {new:?}");
        }
    }
}
