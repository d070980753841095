//! Reads the waves in a hang dump, finds their PCs in some code, and says what each was doing there.

#![warn(missing_docs)]

// The layers, lowest first. Each uses only those before it, which `xtask/tests/architecture` checks.
mod hex;

mod read;

mod stop;

mod window;

mod placement;

mod values;

mod scene;

mod accesses;

mod overview;

mod diagnosis;

pub use accesses::{Access, AccessOperand, Suspicion, Timing};
pub use diagnosis::Diagnosis;
pub use hex::Hex;
pub use overview::{Group, Inquest, WaveSummary};
pub use placement::Place;
pub use read::{Dump, DumpedWave, Fault, is_dump};
pub use scene::Line;
pub use values::{Decodable, Value};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
