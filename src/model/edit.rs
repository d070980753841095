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
        let same = |(a, b): &(char, char)| a == b;
        let bytes = |(c, _): (char, char)| c.len_utf8();
        let head: usize = old.chars().zip(new.chars()).take_while(same).map(bytes).sum();
        let (old_rest, new_rest) = (&old[head..], &new[head..]);
        let tail: usize =
            old_rest.chars().rev().zip(new_rest.chars().rev()).take_while(same).map(bytes).sum();
        let removed = &old_rest[..old_rest.len() - tail];
        let inserted = &new_rest[..new_rest.len() - tail];

        if removed.chars().nth(1).is_none() && inserted.chars().nth(1).is_none() {
            Edit::Keystroke
        } else if removed.len() * 2 >= old.len() {
            Edit::Replacement
        } else {
            Edit::Block
        }
    }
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
