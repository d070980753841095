//! The counters of work that is still in flight.

use crate::target::Generation::{self, Gfx10, Gfx12, Gfx13, Gfx1250};

/// An instruction raises a counter when it starts, and lowers it when its work is done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Counter {
    /// Vector memory, before gfx12. From gfx10 it leaves out stores.
    Vm,
    /// Vector stores, on gfx10 and gfx11.
    Vs,
    /// LDS, GDS, scalar memory and messages, before gfx12.
    Lgkm,
    /// Exports, and other work that has yet to read its VGPRs.
    Exp,
    /// Vector loads, from gfx12.
    Load,
    /// Vector stores, from gfx12.
    Store,
    /// Samples and gathers, from gfx12.
    Sample,
    /// Ray intersections, from gfx12.
    Bvh,
    /// LDS, from gfx12.
    Ds,
    /// Scalar memory and messages, from gfx12.
    Km,
    /// Copies between memory and LDS, from gfx1250.
    Async,
    /// Tensor copies, from gfx1250.
    Tensor,
    /// Accesses whose address is not yet translated, on gfx1250.
    X,
}

/// An instruction holds the wave until a counter has fallen far enough.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CounterWait {
    /// The counter.
    pub counter: Counter,
    /// How much may still be in flight afterwards. `None` where that depends on a register.
    pub at_most: Option<u8>,
}

impl Counter {
    /// As in assembly: `vmcnt`.
    pub fn name(self) -> &'static str {
        match self {
            Counter::Vm => "vmcnt",
            Counter::Vs => "vscnt",
            Counter::Lgkm => "lgkmcnt",
            Counter::Exp => "expcnt",
            Counter::Load => "loadcnt",
            Counter::Store => "storecnt",
            Counter::Sample => "samplecnt",
            Counter::Bvh => "bvhcnt",
            Counter::Ds => "dscnt",
            Counter::Km => "kmcnt",
            Counter::Async => "asynccnt",
            Counter::Tensor => "tensorcnt",
            Counter::X => "xcnt",
        }
    }

    /// Those that a wait for everything covers. Copies that run apart from the wave are not among them.
    pub(crate) fn of_wave(generation: Generation) -> &'static [Counter] {
        use Counter::*;
        match generation {
            Gfx1250 => &[Load, Store, Ds, Km, X],
            Gfx12 | Gfx13 => &[Load, Store, Sample, Bvh, Exp, Ds, Km],
            _ if generation >= Gfx10 => &[Vm, Vs, Exp, Lgkm],
            _ => &[Vm, Exp, Lgkm],
        }
    }
}
