//! From a snapshot to a fragment.

use super::{escape::push_escaped, spelling::Spelling};
use crate::model::{Snapshot, code::Region, hex};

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

pub fn write(snapshot: &Snapshot) -> Written {
    let Snapshot { source, target, .. } = snapshot;
    let mut link = Fragment::default();
    link.key("cpu").push_str(target.cpu().name());
    link.attributes("attr", &target.mattr());
    let target_length = link.0.len();

    let code_may_fit = source.code.byte_count() * 2 <= MAX_LENGTH;
    if code_may_fit {
        for (index, region) in source.code.regions.iter().enumerate() {
            link.region(index + 1, region);
        }
        if let Some(pc) = source.code.pc {
            link.number("pc", pc);
        }
    }
    link.view(snapshot);
    if !code_may_fit || link.0.len() > MAX_LENGTH {
        link.0.truncate(target_length);
        link.key("omitted").push_str("code");
        link.view(snapshot);
        return Written { fragment: link.0, omission: Some(Omission::Code) };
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
        if region.address != 0 {
            self.number(&key("addr"), region.address);
        }
        // Always numbered, because plain `attr` is for all regions.
        self.attributes(&format!("attr.{number}"), &region.attributes);
        hex::push_bytes(self.key(&key("hex")), region.bytes.iter().copied());
        for (index, label) in region.labels.iter().enumerate() {
            if index == 0 {
                self.key(&key("labels"));
            } else {
                self.0.push(',');
            }
            self.0.push_str(&format!("{:#x}:", label.offset));
            push_escaped(&mut self.0, &label.name, "-_.");
        }
    }

    fn view(&mut self, snapshot: &Snapshot) {
        if snapshot.selection != 0 {
            self.number("sel", snapshot.selection as u64);
        }
        if let Some(order) = snapshot.source.byte_order {
            self.key("order").push_str(order.name());
        }
    }
}
