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
//! The default feature `containers` opens ELF, COFF and PE files, static libraries and offload
//! bundles. It includes `metadata`, which reads the YAML in assembly. The feature `serde` adds
//! the records that the command prints as JSON.

#![warn(missing_docs)]

// The layers, lowest first. Each uses only those before it, which `xtask/tests/architecture` checks.
mod model;

mod demangle;

#[cfg(feature = "metadata")]
mod metadata;

mod annotate;

mod target;

mod file_type;

mod lines;

mod assembly;

mod dump;

mod text;

mod file;

mod stretch;

mod words;

#[cfg(feature = "serde")]
mod record;

pub use annotate::Annotator;
pub use assembly::{
    ExactText, TranscriptEntry, TranscriptOptions, assemble_each_line, target_of_assembly,
    transcribe,
};
pub use demangle::demangle;
pub use file::{File, Part, read_file};
pub use file_type::encoding::text_of;
pub use model::annotation::{Annotation, AnnotationKind};
pub use model::branch::Destination;
pub use model::code_object::CodeObject;
pub use model::error::{
    Error, MAX_FILE_BYTES, MAX_REPEATED_BYTES, MAX_TEXT_BYTES, MAX_UNPACKED_BYTES,
};
pub use model::function::Function;
pub use model::input::Input;
pub use model::mark::{Mark, MarkRole};
pub use model::metadata::{Argument, KernelMetadata};
pub use model::notice::{Notice, Severity};
pub use model::options::{Form, Options};
pub use model::reading::{ByteOrder, Reading};
pub use model::region::{Label, Region};
#[cfg(feature = "serde")]
pub use record::{Cursor, Detail, Entry, Record};
pub use stretch::Stretch;
pub use target::{Candidate, Origin, Suggestion, TargetChoice};
pub use text::{assemble, read_each_line, read_programs, read_text};
pub use words::{BadWord, Words};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
