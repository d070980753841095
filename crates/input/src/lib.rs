//! Turns pasted text and files into regions of addressed bytes, and says how it read them.
//!
//! ```
//! use gfxlens_input::{ByteOrder, Options, read_text};
//!
//! let input = read_text("060a0501  // v_add_f32\nbfb00000", &Options::default())?;
//! assert_eq!(input.regions()[0].bytes(), [0x01, 0x05, 0x0a, 0x06, 0x00, 0x00, 0xb0, 0xbf]);
//! assert_eq!(input.regions()[0].line_of(4), Some(2));
//! assert_eq!(input.reading().byte_order(), ByteOrder::Dwords);
//! assert!(input.notices().is_empty());
//! # Ok::<(), gfxlens_input::Error>(())
//! ```

#![warn(missing_docs)]

mod error;
mod file;
mod line_map;
mod notice;
mod reading;
#[cfg(feature = "serde")]
mod record;
mod region;
mod text;

pub use error::{Error, MAX_FILE_BYTES, MAX_TEXT_BYTES};
pub use file::{read_file, text_of};
pub use notice::{Notice, Severity};
pub use reading::{ByteOrder, Reading};
#[cfg(feature = "serde")]
pub use record::{Detail, Record};
pub use region::Region;
pub use text::{read_each_line, read_text};

/// What the user chose. The default leaves every choice to the reader.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The order of the bytes in groups of digits. A list of single bytes ignores it.
    pub byte_order: Option<ByteOrder>,
}

impl Options {
    /// These options with [`byte_order`](Self::byte_order) replaced.
    #[must_use]
    pub fn with_byte_order(mut self, byte_order: Option<ByteOrder>) -> Options {
        self.byte_order = byte_order;
        self
    }
}

/// The code in a text or a file, and how it was read. The default holds no code.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Input {
    regions: Vec<Region>,
    reading: Reading,
    other_readings: Vec<Reading>,
    notices: Vec<Notice>,
}

impl Input {
    /// Code that needs no reading, such as the bytes in a link.
    pub fn from_regions(regions: impl IntoIterator<Item = Region>) -> Input {
        let regions = regions.into_iter().filter(|region| !region.bytes().is_empty()).collect();
        Input { regions, ..Input::default() }
    }

    /// The code, in input order. No region is empty, and no instruction spans two of them.
    pub fn regions(&self) -> &[Region] {
        &self.regions
    }

    /// The reading that was taken.
    pub fn reading(&self) -> Reading {
        self.reading
    }

    /// The other readings that the text allows. To take one, put its byte order in [`Options`].
    pub fn other_readings(&self) -> &[Reading] {
        &self.other_readings
    }

    /// What the user should know about the text, in input order.
    ///
    /// The list is capped; past the cap, one notice counts those that were left out.
    pub fn notices(&self) -> &[Notice] {
        &self.notices
    }
}
