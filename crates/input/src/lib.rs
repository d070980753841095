//! Turns pasted text and files into regions of addressed bytes, and says how it read them.
//!
//! [`read_text`] takes dumps, listings, logs, arrays and assembly. [`read_file`] also takes code
//! objects, the files that hold them, and raw code. Both give an [`Input`].
//!
//! ```
//! use gfxlens_decoder::Target;
//! use gfxlens_input::{ByteOrder, Options, read_text};
//!
//! let input = read_text("1600: 060a0501\n1604: bfb00000", &Options::default())?;
//! assert_eq!(input.reading().byte_order(), ByteOrder::Dwords);
//! assert!(input.notices().is_empty());
//!
//! let region = &input.regions()[0];
//! assert_eq!((region.address(), region.line_of(4)), (0x1600, Some(2)));
//! let (target, _warnings) = Target::parse("gfx1200", "").unwrap();
//! let texts: Vec<String> = region.instructions(target).map(|(_, found)| found.text()).collect();
//! assert_eq!(texts, ["v_add_f32_e32 v5, v1, v2", "s_endpgm"]);
//! # Ok::<(), gfxlens_input::Error>(())
//! ```
//!
//! The default feature `containers` opens ELF, COFF and PE files and offload bundles. The feature
//! `serde` adds the records that the command prints as JSON.

#![warn(missing_docs)]

mod assembly;
mod attributes;
mod branch;
mod error;
mod exact_text;
mod file;
mod function;
mod leb128;
mod line_map;
mod mark;
mod named_target;
mod notice;
mod options;
mod placement;
mod reading;
#[cfg(feature = "serde")]
mod record;
mod region;
mod rewrite;
mod sort;
mod target;
mod text;
#[cfg(feature = "transfer")]
mod transfer;

pub use assembly::{
    TranscriptEntry, TranscriptOptions, assemble, assemble_each_line, target_of_assembly,
    transcribe,
};
pub use branch::Destination;
pub use error::{Error, MAX_FILE_BYTES, MAX_REPEATED_BYTES, MAX_TEXT_BYTES, MAX_UNPACKED_BYTES};
pub use exact_text::ExactText;
pub use file::{CodeObject, File, Part, read_file, text_of};
pub use function::Function;
pub use mark::{Mark, MarkRole};
pub use notice::{Notice, Severity};
pub use options::{Form, Options};
pub use reading::{ByteOrder, Reading};
#[cfg(feature = "serde")]
pub use record::{Detail, Record};
pub use region::{Label, Region};
pub use target::{Candidate, Origin, Suggestion, TargetChoice};
pub use text::{read_each_line, read_programs, read_text, read_unless_assembly};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

/// The code in a text or a file, and how it was read. The default holds no code.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Input {
    regions: Vec<Region>,
    reading: Reading,
    other_readings: Vec<Reading>,
    notices: Vec<Notice>,
    pcs: Vec<u64>,
    marks: Vec<Mark>,
    named_target: named_target::NamedTarget,
    testimony: target::Testimony,
    objects: std::sync::Arc<Vec<CodeObject>>,
    object: Option<usize>,
    program: assembly::Program,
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

    /// The addresses at which the input says that waves stopped, in order. Each starts an instruction.
    pub fn pcs(&self) -> &[u64] {
        &self.pcs
    }

    /// The parts of the text that were used, in order. Empty without [`Options::mark_text`].
    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    /// The reading that was taken.
    pub fn reading(&self) -> Reading {
        self.reading
    }

    /// The other readings that the text allows. To take one, put its form and byte order in [`Options`].
    pub fn other_readings(&self) -> &[Reading] {
        &self.other_readings
    }

    /// What the user should know about the text, in input order.
    ///
    /// The list is capped; past the cap, one notice counts those that were left out.
    pub fn notices(&self) -> &[Notice] {
        &self.notices
    }

    pub(crate) fn add_notice(&mut self, notice: Notice) {
        let place = self.notices.partition_point(|other| other.span.start <= notice.span.start);
        self.notices.insert(place, notice);
    }
}
