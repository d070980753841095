//! The text in the input box, and the code that it stands for.

use super::code::{Code, Region};
use gfxlens_input::{ByteOrder, Error, Notice, Options, Reading, read_text};
use std::sync::Arc;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Source {
    pub text: String,
    /// The byte order that the user chose, if any.
    pub byte_order: Option<ByteOrder>,
    /// What the text reads as, except in a source from a link, whose own code stands until an edit.
    pub code: Arc<Code>,
    pub reading: Reading,
    pub other_readings: Vec<Reading>,
    pub notices: Vec<Notice>,
    /// Why none of the text was read.
    pub refusal: Option<Error>,
}

impl Source {
    pub fn read(text: String, byte_order: Option<ByteOrder>) -> Source {
        let input = match read_text(&text, &Options::default().with_byte_order(byte_order)) {
            Ok(input) => input,
            Err(error) => {
                return Source { text, byte_order, refusal: Some(error), ..Source::default() };
            }
        };
        let regions = input.regions().iter().map(|region| Region {
            address: region.address(),
            bytes: region.bytes().to_vec(),
            ..Region::default()
        });
        Source {
            text,
            byte_order,
            code: Arc::new(Code { regions: regions.collect(), pc: None }),
            reading: input.reading(),
            other_readings: input.other_readings().to_vec(),
            notices: input.notices().to_vec(),
            refusal: None,
        }
    }

    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty() && self.code.regions.is_empty()
    }
}
