//! A target: a CPU, and the features that its attributes leave it with.

mod attribute;
mod availability;
mod consulted;
mod cpu;
mod cpu_table;
mod feature;
mod generation;
mod product;
mod product_table;
mod selection;
mod target_id;
mod unknown_cpu;

pub use attribute::{Attribute, TargetWarning};
pub(crate) use availability::{Availability, between, since};
pub use cpu::Cpu;
pub(crate) use cpu::edit_distance;
pub(crate) use feature::Features;
pub(crate) use generation::Generation;
pub use product::Product;
pub use selection::is_among;
pub use unknown_cpu::UnknownCpu;

/// A CPU with its attributes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Target {
    cpu: Cpu,
    generation: Generation,
    features: Features,
}

impl Target {
    /// The CPU with LLVM's default attributes.
    pub fn new(cpu: Cpu) -> Target {
        Target { cpu, generation: cpu.generation(), features: cpu.features() }
    }

    /// The CPU.
    pub fn cpu(self) -> Cpu {
        self.cpu
    }

    /// How many lanes a wave has.
    pub fn wave_size(self) -> u32 {
        32 * u32::from(self.lane_mask_dwords())
    }

    /// Whether any bytes decode and [`fit`](Self::fit) on `other` just as they do on this target.
    pub fn decodes_like(self, other: Target) -> bool {
        let telling = self.cpu.telling_features();
        self.generation == other.generation
            && self.features.within(telling) == other.features.within(telling)
    }

    #[inline]
    pub(crate) fn generation(self) -> Generation {
        self.generation
    }

    #[inline]
    pub(crate) fn features(self) -> Features {
        self.features
    }

    #[inline]
    pub(crate) fn lane_mask_dwords(self) -> u8 {
        if self.features.contains(Features::WAVE32) { 1 } else { 2 }
    }

    /// No instruction has more bytes than this. LLVM looks no further for a literal.
    #[inline]
    pub fn longest_instruction(self) -> u8 {
        match self.generation {
            Generation::Gfx1250 => 16,
            generation if generation >= Generation::Gfx10 => 20,
            _ if self.features.contains(Features::GFX950) => 16,
            _ => 8,
        }
    }

    /// Whether 16-bit memory data lies two values to a register.
    pub(crate) fn packs_d16(self) -> bool {
        !self.features.contains(Features::UNPACKED_D16)
    }
}
