//! Where a line applies: ranges of generations, and features.

use crate::feature::Features;
use crate::generation::Generation;
use crate::source::Line;

pub fn generation(line: &Line, name: &str) -> Generation {
    let found = Generation::ALL.into_iter().find(|generation| generation.name() == name);
    found.unwrap_or_else(|| line.fail(format!("{name:?} is not a generation")))
}

/// Whether a list such as `..gfx7,gfx10..gfx11` holds `wanted`.
pub fn covers(line: &Line, ranges: &str, wanted: Generation) -> bool {
    ranges.split(',').any(|range| {
        let (first, last) = range.split_once("..").unwrap_or((range, range));
        (first.is_empty() || generation(line, first) <= wanted)
            && (last.is_empty() || wanted <= generation(line, last))
    })
}

/// The line without its closing `@ranges`, or `None` where those leave out `generation`.
pub fn select(line: &Line, generation: Generation) -> Option<Line> {
    let mut line = line.clone();
    match line.words.pop_if(|word| word.starts_with('@')) {
        Some(guard) => covers(&line, &guard[1..], generation).then_some(line),
        None => Some(line),
    }
}

/// The bit that stands for a generation in a set of them.
pub fn bit(generation: Generation) -> u16 {
    1 << generation as u16
}

/// The set of the generations that a line applies to.
pub fn generations(line: &Line) -> u16 {
    Generation::ALL.into_iter().filter(|&each| select(line, each).is_some()).map(bit).sum()
}

/// Features that a target must have, and features that it must lack.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Needs {
    pub on: u64,
    pub off: u64,
}

impl Needs {
    /// Adds a word such as `+dl-insts` or `-real-true16`.
    pub fn add(&mut self, line: &Line, word: &str) {
        let feature = Features::named(&word[1..])
            .unwrap_or_else(|| line.fail(format!("{word:?} is not a feature")));
        *(if word.starts_with('+') { &mut self.on } else { &mut self.off }) |= feature.bits();
    }

    pub fn and(self, other: Needs) -> Needs {
        Needs { on: self.on | other.on, off: self.off | other.off }
    }

    /// Whether no target can meet both.
    pub fn excludes(self, other: Needs) -> bool {
        let both = self.and(other);
        both.on & both.off != 0
    }
}
