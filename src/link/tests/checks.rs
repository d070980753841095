//! What must hold of any fragment. The fuzz target asserts it too.

use crate::link::{self, MAX_LENGTH, Opened, write};

/// What the page shows once it has done the reading that the link left pending.
pub fn read(fragment: &str, kept_text: Option<String>) -> Opened {
    let Opened { snapshot, mut problems } = link::read(fragment, kept_text);
    let Some(job) = snapshot.source.pending.clone() else { return Opened { snapshot, problems } };
    let read = snapshot.with_outcome(job.run(snapshot.source.bytes().to_vec()));
    if snapshot.source.awaits_text_of_link() {
        problems.extend(link::disagreement(&read.source));
    }
    Opened { snapshot: read, problems }
}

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
