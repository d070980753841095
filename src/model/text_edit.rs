//! Sorts changes to the input box, so that history keeps steps rather than keystrokes.

/// The size of a change to the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    /// One character typed, deleted or changed.
    Keystroke,
    /// Several characters pasted or cut.
    Block,
    /// Most of the text went, so choices made about it no longer apply.
    Replacement,
}

impl Edit {
    pub fn between(old: &str, new: &str) -> Edit {
        let (removed, inserted) = differing_parts(old, new);
        if removed.chars().nth(1).is_none() && inserted.chars().nth(1).is_none() {
            Edit::Keystroke
        } else if removed.len() * 2 >= old.len() {
            Edit::Replacement
        } else {
            Edit::Block
        }
    }
}

/// What is left of each text without the start and the end that they share.
fn differing_parts<'a>(old: &'a str, new: &'a str) -> (&'a str, &'a str) {
    let is_same = |(a, b): &(u8, u8)| a == b;
    let head = old.floor_char_boundary(old.bytes().zip(new.bytes()).take_while(is_same).count());
    let (old, new) = (&old[head..], &new[head..]);
    let tail = old.bytes().rev().zip(new.bytes().rev()).take_while(is_same).count();
    let without_tail = |text: &'a str| &text[..text.ceil_char_boundary(text.len() - tail)];
    (without_tail(old), without_tail(new))
}

#[cfg(test)]
mod tests {
    use super::Edit;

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
