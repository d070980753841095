//! How many instructions of each sort some code has.

use crate::passes::passes;
use crate::{Function, Step};
use gfxlens_decoder::Target;
use gfxlens_decoder::facts::Unit;
use std::ops::{AddAssign, Range};

const CYCLES_IN_A_PASS: u64 = 4;

/// Instructions by the unit that runs them. Each counts once, however often it runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Mix {
    /// Matrix products.
    pub matrix: u32,
    /// Other vector arithmetic, without the transcendentals.
    pub vector: u32,
    /// Reciprocals, roots, logarithms and the like.
    pub transcendental: u32,
    /// Scalar arithmetic.
    pub scalar: u32,
    /// Buffer, image, flat, global and scratch instructions.
    pub vector_memory: u32,
    /// Scalar loads and stores.
    pub scalar_memory: u32,
    /// LDS and GDS instructions.
    pub lds: u32,
    /// Exports.
    pub export: u32,
    /// Branches, waits, barriers and the like.
    pub control: u32,
    /// Words that do not decode.
    pub invalid: u32,
    /// How long the products keep the matrix unit busy. `None` if that is not known for one of them.
    pub matrix_cycles: Option<u64>,
}

impl Mix {
    /// That of no code.
    pub const EMPTY: Mix = Mix {
        matrix: 0,
        vector: 0,
        transcendental: 0,
        scalar: 0,
        vector_memory: 0,
        scalar_memory: 0,
        lds: 0,
        export: 0,
        control: 0,
        invalid: 0,
        matrix_cycles: Some(0),
    };

    /// Each count with a name for people, always in the same order.
    pub fn counts(&self) -> [(&'static str, u32); 10] {
        [
            ("matrix", self.matrix),
            ("vector", self.vector),
            ("transcendental", self.transcendental),
            ("scalar", self.scalar),
            ("vector memory", self.vector_memory),
            ("scalar memory", self.scalar_memory),
            ("LDS", self.lds),
            ("export", self.export),
            ("control", self.control),
            ("invalid", self.invalid),
        ]
    }

    /// The sum of the counts.
    pub fn instructions(&self) -> u32 {
        self.counts().iter().map(|(_, count)| count).sum()
    }

    fn count(&mut self, step: &Step, target: Target) {
        *match step.unit {
            _ if step.is_matrix => {
                self.add_cycles(passes(step, target).map(|n| u64::from(n) * CYCLES_IN_A_PASS));
                &mut self.matrix
            }
            Some(Unit::Vector) => &mut self.vector,
            Some(Unit::Transcendental | Unit::Transcendental64) => &mut self.transcendental,
            Some(Unit::Scalar) => &mut self.scalar,
            Some(Unit::VectorMemory) => &mut self.vector_memory,
            Some(Unit::ScalarMemory) => &mut self.scalar_memory,
            Some(Unit::DataShare) => &mut self.lds,
            Some(Unit::Export) => &mut self.export,
            Some(_) => &mut self.control,
            None => &mut self.invalid,
        } += 1;
    }

    fn add_cycles(&mut self, cycles: Option<u64>) {
        self.matrix_cycles = self.matrix_cycles.zip(cycles).map(|(sum, more)| sum + more);
    }
}

impl AddAssign for Mix {
    fn add_assign(&mut self, other: Mix) {
        self.matrix += other.matrix;
        self.vector += other.vector;
        self.transcendental += other.transcendental;
        self.scalar += other.scalar;
        self.vector_memory += other.vector_memory;
        self.scalar_memory += other.scalar_memory;
        self.lds += other.lds;
        self.export += other.export;
        self.control += other.control;
        self.invalid += other.invalid;
        self.add_cycles(other.matrix_cycles);
    }
}

impl Function<'_> {
    /// The totals of the steps in this range. It may run past the last.
    pub fn mix(&self, steps: Range<usize>) -> Mix {
        let mut mix = Mix::EMPTY;
        for step in self.steps().iter().take(steps.end).skip(steps.start) {
            mix.count(step, self.target());
        }
        mix
    }
}
