//! What must hold of any fragment. The fuzz target asserts it too.

use crate::link::{MAX_LENGTH, read, write};

/// It opens, and the link that the page then writes opens on the same code.
pub fn fragment(fragment: &str) {
    let first = read(fragment, None).snapshot;
    // A repeat can make megabytes, whose compression would take all of the time.
    if first.source.code.byte_count() > 1 << 16 {
        return;
    }
    let written = write(&first);
    assert!(written.fragment.len() <= MAX_LENGTH);
    assert!(written.fragment.bytes().all(|c| c.is_ascii_graphic() && !b"#<>\"()".contains(&c)));
    if written.omission.is_none() {
        let second = read(&written.fragment, None).snapshot;
        let place = format!("{fragment:?}, then {:?}", written.fragment);
        assert_eq!(second.source.code, first.source.code, "{place}");
        assert_eq!((second.target, second.selection), (first.target, first.selection), "{place}");
    }
}
