//! What the page shows, as plain data that tests can reach without a browser.

pub mod code;
pub mod diagram;
pub mod edit;
pub mod examples;
pub mod field_id;
pub mod hex;
pub mod listing;
pub mod pieces;
pub mod source;
pub mod target;
pub mod viewport;

use gfxlens_decoder::Target;
use source::Source;
use std::sync::Arc;

/// Everything that a link or a history entry restores.
#[derive(Clone, Debug, PartialEq)]
pub struct Snapshot {
    pub source: Arc<Source>,
    pub target: Target,
    /// The offset in the code of a byte of the selected instruction.
    pub selection: usize,
}
