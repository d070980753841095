//! All of gfxlens behind one interface: [`Options`] in, records out.
//!
//! [`decode`] and [`assemble`] give a [`Program`], whose target is settled. Every record
//! serializes as one object of the command's JSON.
//!
//! ```
//! use gfxlens_api::{Detail, Options, assemble};
//!
//! let program = assemble("s_load_dwordx2 s[0:1], s[4:5], 0x0 glc", &Options::default())?;
//! assert!(program.choice().origin.is_guess());
//! assert!(program.records(Detail::Plain).all(|record| record.is_valid()));
//! # Ok::<(), gfxlens_api::Error>(())
//! ```

#![warn(missing_docs)]

mod check;
mod contents;
mod detection;
mod diff;
mod dump;
mod error;
mod illustration;
mod lanes;
pub mod lean;
pub mod link;
mod opcodes;
mod program;
pub mod request;
mod run;
mod stats;
mod structure;
mod test_vectors;

pub use check::FindingRecord;
pub use contents::{Contents, FunctionRecord, ObjectRecord, name_object, name_objects};
pub use detection::CandidateRecord;
pub use diff::{ChangeRecord, DiffRecord, DiffStatus, InstructionRecord};
pub use dump::DumpRecord;
pub use error::Error;
pub use gfxlens_input::{Detail, Options, Record};
pub use illustration::{Illustration, Illustrator};
pub use lanes::LanesRecord;
pub use opcodes::{
    FormRecord, FormatRecord, OpcodeRecord, OperandPlace, TableRecord, opcode_table,
};
pub use program::{Program, assemble, decode, records, records_in, target_named_in};
pub use run::{
    DEFAULT_STEP_LIMIT, PerLane, RunRecord, StopRecord, doubts_about, function_like,
    function_to_run,
};
pub use stats::{LoopRecord, PeakRecord, StatsRecord};
pub use structure::{FieldRecord, StructureRecord, likely_structure, structures};
pub use test_vectors::TestVectors;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
