//! Which features the instruction tables ask about, as the build script found.

use super::{Features, Generation};

include!(concat!(env!("OUT_DIR"), "/consulted.rs"));

/// The features that some row or form of a generation needs, on or off.
pub(super) fn features_consulted(generation: Generation) -> Features {
    Features::from_bits(FEATURES_CONSULTED[generation as usize])
}
