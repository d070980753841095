//! The `key=value` pairs of a link, and how they are kept within its limit.

use super::escape::{IN_ATTRIBUTES, IN_BASE64, IN_NAME, IN_TEXT, push_escaped};
use super::kernel::{write_annotations, write_metadata};
use super::pack::{MAX_UNPACKED, pack};
use gfxlens_decoder::Target;
use gfxlens_input::{ByteOrder, Form, Region};

/// The longest fragment that is written. Firefox opens no URL of more than 1 MiB.
pub const MAX_LENGTH: usize = 1_000_000;

/// The shortest limit on a message among common chat tools, which is Discord's.
pub const CHAT_LENGTH: usize = 2000;
/// A fragment is compressed if the page's address might take it past [`CHAT_LENGTH`].
const MAX_PLAIN_LENGTH: usize = CHAT_LENGTH - 100;

/// Some pairs.
#[derive(Clone, Debug, Default)]
pub struct Fragment(String);

/// The pairs of a link, by what they are about.
#[derive(Clone, Debug, Default)]
pub struct Parts {
    /// It goes first, so that a link that gets cut short still owns up to a guess.
    pub target: Fragment,
    /// `None` if it is known not to fit.
    pub code: Option<Fragment>,
    /// What is selected, and how the text is read.
    pub view: Fragment,
    /// It goes last, so that such a link loses it before any code. `None` if it is known not to fit.
    pub text: Option<Fragment>,
}

/// A whole link's fragment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Written {
    /// Without its `#`.
    pub fragment: String,
    /// What it lacks.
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

impl Parts {
    /// Leaves out the text, and then the code, until the rest fits.
    pub fn join(&self) -> Written {
        let (head, view) = (&self.target.0, &self.view.0);
        let with = |text: &str| {
            let code = &self.code.as_ref()?.0;
            let plain = joined(&[head, code, view, text]);
            if plain.len() <= MAX_PLAIN_LENGTH {
                return Some(plain);
            }
            let pairs = Some(joined(&[code, text])).filter(|pairs| pairs.len() < MAX_UNPACKED)?;
            let (mut packed, value) = (Fragment::default(), pack(&pairs));
            packed.number("zlen", value.len() as u64);
            push_escaped(packed.key("z"), &value, IN_BASE64);
            let packed = joined(&[head, view, &packed.0]);
            Some(if packed.len() < plain.len() { packed } else { plain })
                .filter(|fragment| fragment.len() <= MAX_LENGTH)
        };
        let (fragment, omission) =
            (self.text.as_ref().and_then(|text| Some((with(&text.0)?, None))))
                .or_else(|| Some((with("")?, Some(Omission::Text))))
                .unwrap_or_else(|| (joined(&[head, "omitted=code", view]), Some(Omission::Code)));
        Written { fragment, omission }
    }
}

fn joined(parts: &[&str]) -> String {
    parts.iter().copied().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("&")
}

impl From<Fragment> for String {
    fn from(fragment: Fragment) -> String {
        fragment.0
    }
}

impl Fragment {
    /// `auto` says how the target was found, unless the user chose it.
    pub fn of_target(target: Target, auto: Option<&str>) -> Fragment {
        let mut link = Fragment::default();
        link.word("cpu", target.cpu().name());
        link.attributes("attr", &target.mattr());
        auto.inspect(|auto| link.word("auto", auto));
        link
    }

    /// `None` if there are more bytes than any link has room for.
    pub fn of_code(regions: &[Region], pcs: &[u64]) -> Option<Fragment> {
        let size: usize = regions.iter().map(|region| region.bytes().len()).sum();
        let mut link = (2 * size <= MAX_UNPACKED).then(Fragment::default)?;
        for (index, region) in regions.iter().enumerate() {
            link.region(index + 1, region);
        }
        let pcs: Vec<String> = pcs.iter().map(|pc| format!("{pc:#x}")).collect();
        if !pcs.is_empty() {
            link.word("pc", &pcs.join(","));
        }
        Some(link)
    }

    /// `None` if it is longer than any link has room for. `is_forced` says that it is assembled whatever it looks like.
    pub fn of_text(text: &str, is_forced: bool) -> Option<Fragment> {
        let mut link = (text.len() <= MAX_UNPACKED).then(Fragment::default)?;
        link.text(if is_forced { "asm" } else { "text" }, text);
        Some(link)
    }

    /// Adds the user's choices of how a text is read.
    pub fn reading(
        &mut self,
        form: Option<Form>,
        order: Option<ByteOrder>,
        start: Option<u64>,
        skip: Option<usize>,
    ) {
        form.inspect(|form| self.word("form", form.name()));
        order.inspect(|order| self.word("order", order.name()));
        start.inspect(|&address| self.number("start", address));
        skip.inspect(|&skip| self.number("skip", skip as u64));
    }

    /// Adds a value that needs no escapes.
    pub fn word(&mut self, key: &str, word: &str) {
        self.key(key).push_str(word);
    }

    /// Adds a number, in hex.
    pub fn number(&mut self, key: &str, number: u64) {
        self.word(key, &format!("{number:#x}"));
    }

    /// Adds a short text.
    pub fn name(&mut self, key: &str, name: &str) {
        push_escaped(self.key(key), name, IN_NAME);
    }

    /// Adds lines, whose usual punctuation stays as it is.
    pub fn text(&mut self, key: &str, text: &str) {
        push_escaped(self.key(key), text, IN_TEXT);
    }

    /// Adds what `--mattr` would take, unless that is nothing.
    pub fn attributes(&mut self, key: &str, attributes: &str) {
        if !attributes.is_empty() {
            push_escaped(self.key(key), attributes, IN_ATTRIBUTES);
        }
    }

    /// Starts a pair, and returns the string to which its value is to be appended.
    fn key(&mut self, key: &str) -> &mut String {
        self.0.extend([if self.0.is_empty() { "" } else { "&" }, key, "="]);
        &mut self.0
    }

    fn region(&mut self, number: usize, region: &Region) {
        let key = |name: &str| if number == 1 { name.into() } else { format!("{name}.{number}") };
        if region.address() != 0 {
            self.number(&key("addr"), region.address());
        }
        if region.leftover() != 0 {
            self.number(&key("lead"), region.leftover().into());
        }
        // Always numbered, because plain `attr` is for all regions.
        self.attributes(&format!("attr.{number}"), region.attributes());
        self.word(&key("hex"), &const_hex::encode(region.bytes()));
        if let Some(descriptor) = region.descriptor() {
            self.word(&key("kd"), &const_hex::encode(descriptor));
        }
        let [meta, args] = region.metadata().map(write_metadata).unwrap_or_default();
        let notes = write_annotations(region.stored_annotations());
        for (name, value) in [("meta", meta), ("args", args), ("notes", notes)] {
            if !value.is_empty() {
                self.word(&key(name), &value);
            }
        }
        for (index, label) in region.labels().iter().enumerate() {
            if index == 0 {
                self.key(&key("labels"));
            } else {
                self.0.push(',');
            }
            self.0.push_str(&format!("{:#x}:", label.offset));
            push_escaped(&mut self.0, &label.name, IN_NAME);
        }
    }
}
