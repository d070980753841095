//! Which targets have a name, for the small tables that operand kinds keep.

use super::{Features, Generation, Target};

/// A range of generations, narrowed by features.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Availability {
    first: Generation,
    last: Generation,
    with: Features,
    without: Features,
}

pub(crate) const fn between(first: Generation, last: Generation) -> Availability {
    Availability { first, last, with: Features::NONE, without: Features::NONE }
}

pub(crate) const fn since(first: Generation) -> Availability {
    between(first, Generation::ALL[Generation::ALL.len() - 1])
}

impl Availability {
    pub const fn with(self, with: Features) -> Availability {
        Availability { with, ..self }
    }

    pub const fn without(self, without: Features) -> Availability {
        Availability { without, ..self }
    }

    pub fn on(self, target: Target) -> bool {
        (self.first..=self.last).contains(&target.generation)
            && target.features.contains(self.with)
            && !target.features.intersects(self.without)
    }
}
