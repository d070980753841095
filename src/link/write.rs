//! From a snapshot to a fragment.

use super::{escape::push_escaped, spelling::Spelling};
use crate::model::view::{Pane, View};
use crate::model::{Snapshot, code::Code, excerpt::Excerpt, hex, target::Basis};
use gfxlens_input::Region;

/// The longest fragment that is written. Firefox opens no URL of more than 1 MiB.
pub const MAX_LENGTH: usize = 1_000_000;

/// A fragment, without its `#`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Written {
    pub fragment: String,
    pub omission: Option<Omission>,
}

/// What had to be left out to keep within [`MAX_LENGTH`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Omission {
    /// The code is all there, but not its comments and layout.
    Text,
    /// Only the target is there.
    Code,
}

/// The link to a file, which holds a part of its code and no text.
pub fn write_excerpt(snapshot: &Snapshot, excerpt: &Excerpt) -> Written {
    let start = snapshot.selection.saturating_sub(excerpt.selection);
    let anchor = snapshot.view.anchor.map(|anchor| anchor.saturating_sub(start));
    let view = |link: &mut Fragment| link.selection(excerpt.selection, anchor);
    let (link, omission) = Fragment::of_code(snapshot, &excerpt.code, view);
    Written { fragment: link.0, omission }
}

pub fn write(snapshot: &Snapshot) -> Written {
    let Snapshot { source, target, .. } = snapshot;
    let (mut link, omission) =
        Fragment::of_code(snapshot, &source.code, |link| link.view(snapshot));
    if omission.is_some() {
        return Written { fragment: link.0, omission };
    }

    // The text goes last, so that a link that gets cut short loses it before any code.
    let length_without_text = link.0.len();
    match Spelling::of(&source.text, &source.code, *target) {
        Some(Spelling::Llvm) => {}
        Some(spelling) => link.key("as").push_str(spelling.name()),
        None if source.text.len() > MAX_LENGTH => {
            return Written { fragment: link.0, omission: Some(Omission::Text) };
        }
        None => push_escaped(link.key("text"), &source.text, "-_.,:;/"),
    }
    let omission = (link.0.len() > MAX_LENGTH).then_some(Omission::Text);
    if omission.is_some() {
        link.0.truncate(length_without_text);
    }
    Written { fragment: link.0, omission }
}

#[derive(Default)]
struct Fragment(String);

impl Fragment {
    /// The target, the code if it fits, and what `view` adds.
    fn of_code(
        snapshot: &Snapshot,
        code: &Code,
        view: impl Fn(&mut Fragment),
    ) -> (Fragment, Option<Omission>) {
        let mut link = Fragment::default();
        link.key("cpu").push_str(snapshot.target.cpu().name());
        link.attributes("attr", &snapshot.target.mattr());
        // Before the code, so that a link that gets cut short still owns up to a guess.
        match snapshot.basis {
            Basis::Chosen => {}
            Basis::Named => link.key("auto").push_str("named"),
            Basis::Guess => link.key("auto").push_str("guess"),
        }
        link.pane(&snapshot.view);
        let target_length = link.0.len();

        if code.byte_count() * 2 <= MAX_LENGTH {
            for (index, region) in code.regions().iter().enumerate() {
                link.region(index + 1, region);
            }
            let pcs: Vec<String> = code.pcs.iter().map(|pc| format!("{pc:#x}")).collect();
            if !pcs.is_empty() {
                link.key("pc").push_str(&pcs.join(","));
            }
            view(&mut link);
            if link.0.len() <= MAX_LENGTH {
                return (link, None);
            }
        }
        link.0.truncate(target_length);
        link.key("omitted").push_str("code");
        view(&mut link);
        (link, Some(Omission::Code))
    }

    /// Starts a pair, and returns the string to which its value is to be appended.
    fn key(&mut self, key: &str) -> &mut String {
        self.0.extend([if self.0.is_empty() { "" } else { "&" }, key, "="]);
        &mut self.0
    }

    fn number(&mut self, key: &str, number: u64) {
        self.key(key).push_str(&format!("{number:#x}"));
    }

    fn attributes(&mut self, key: &str, attributes: &str) {
        if !attributes.is_empty() {
            push_escaped(self.key(key), attributes, "+-_,");
        }
    }

    fn region(&mut self, number: usize, region: &Region) {
        let key = |name: &str| if number == 1 { name.into() } else { format!("{name}.{number}") };
        if region.address() != 0 {
            self.number(&key("addr"), region.address());
        }
        if region.lead() != 0 {
            self.number(&key("lead"), region.lead().into());
        }
        // Always numbered, because plain `attr` is for all regions.
        self.attributes(&format!("attr.{number}"), region.attributes());
        hex::push_bytes(self.key(&key("hex")), region.bytes().iter().copied());
        if let Some(descriptor) = region.descriptor() {
            hex::push_bytes(self.key(&key("kd")), descriptor.iter().copied());
        }
        for (index, label) in region.labels().iter().enumerate() {
            if index == 0 {
                self.key(&key("labels"));
            } else {
                self.0.push(',');
            }
            self.0.push_str(&format!("{:#x}:", label.offset));
            push_escaped(&mut self.0, &label.name, "-_.");
        }
    }

    fn pane(&mut self, view: &View) {
        if view.pane == Pane::default() {
            return;
        }
        self.key("view").push_str(view.pane.name());
        for (key, text) in [("format", &view.format), ("find", &view.query)] {
            if !text.is_empty() {
                push_escaped(self.key(key), text, "-_.");
            }
        }
    }

    fn selection(&mut self, selection: usize, anchor: Option<usize>) {
        if let Some(anchor) = anchor {
            self.number("from", anchor as u64);
        }
        if selection != 0 {
            self.number("sel", selection as u64);
        }
    }

    fn view(&mut self, snapshot: &Snapshot) {
        self.selection(snapshot.selection, snapshot.view.anchor);
        let adjustments = snapshot.source.adjustments;
        if let Some(order) = adjustments.byte_order {
            self.key("order").push_str(order.name());
        }
        if let Some(address) = adjustments.address {
            self.number("start", address);
        }
        if let Some(skip) = adjustments.skip {
            self.number("skip", skip as u64);
        }
    }
}
