//! Links to the playground. [`to_input`] makes one, and the page builds its own from the rest.
//!
//! A link that once worked works for ever: add keys, and never change what one means.

mod escape;
mod fragment;
mod input;
mod kernel;
mod pack;

pub use escape::unescape;
pub use fragment::{CHAT_LENGTH, Fragment, MAX_LENGTH, Omission, Parts, Written};
pub use input::{Shown, to_input};
pub use kernel::{read_annotations, read_metadata};
pub use pack::{Fault, MAX_UNPACKED, pack, unpack};
