//! The registers and memory that an instruction touches, by name.

use alloc::string::ToString;

use super::wording::distinct;
use crate::facts::{Facts, Flow};
use crate::model::Effects;

/// `size` is the instruction's.
pub(super) fn of(facts: &Facts, size: u8) -> Effects {
    Effects {
        size,
        load: facts.loads,
        store: facts.stores,
        branch: !matches!(facts.flow, Flow::Next | Flow::End),
        reads: distinct(facts.reads().map(|registers| registers.to_string())),
        writes: distinct(facts.writes().map(|registers| registers.to_string())),
    }
}
