//! The URL fragment, as docs/links.md describes it.
//!
//! The bytes in a link are the truth and its text is only how they were written, so a later release
//! that reads text differently still shows the same code. What the command writes too is in `gfxlens_api::link`.

mod read;
mod spelling;
#[cfg(test)]
mod tests;
mod write;

pub use gfxlens_api::link::{CHAT_LENGTH, MAX_LENGTH, Omission, Written};
pub use read::{Opened, disagreement, read};
pub use write::{write, write_bare, write_excerpt};
