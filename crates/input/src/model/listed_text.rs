//! A sample of the text that stood beside the bytes, which tells of their target.

/// The first instructions are kept, and after them only those that rule out a target.
const FIRST: usize = 32;
const MOST: usize = 48;

/// Some instructions as a listing spells them, each with its bytes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct ListedText(pub Vec<(String, Vec<u8>)>);

impl ListedText {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn add(&mut self, text: &str, bytes: &[u8], is_telling: bool) {
        if self.0.len() < if is_telling { MOST } else { FIRST } {
            self.0.push((text.into(), bytes.into()));
        }
    }
}
