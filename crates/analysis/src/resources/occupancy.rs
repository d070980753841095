//! How many waves fit on a SIMD, and what stands in the way of one more.

use super::hardware::{Agprs, Hardware, Pool};
use std::ops::RangeInclusive;

/// How many waves of a function fit on a SIMD.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Occupancy {
    /// As clang counts them.
    pub waves: u32,
    /// How many the SIMD could hold.
    pub most_waves: u32,
    /// What each resource allows. All that [are limiting](Limit::is_limiting) must give way for
    /// another wave.
    pub limits: Vec<Limit>,
}

/// What one resource allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Limit {
    /// Which it is.
    pub resource: Resource,
    /// How much of it counts: registers, bytes or work-items.
    pub amount: u32,
    /// The waves that would fit if nothing else limited them.
    pub waves: u32,
    /// Whether it keeps another wave out.
    pub is_limiting: bool,
    /// If it does, how much less would let that wave in.
    pub excess: Option<u32>,
}

/// Something that can limit [`Occupancy`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Resource {
    /// VGPRs.
    Vgprs,
    /// Their sum where they share a file, and otherwise the larger count.
    VgprsAndAgprs,
    /// SGPRs, with the special ones such as VCC.
    Sgprs,
    /// The LDS of a workgroup.
    Lds,
    /// Only whole workgroups run, and each of several waves takes a barrier.
    WorkgroupSize,
}

impl Resource {
    /// What its amount counts, for people: `bytes of LDS`.
    pub fn unit(self) -> &'static str {
        match self {
            Resource::Vgprs => "VGPRs",
            Resource::VgprsAndAgprs => "VGPRs and AGPRs",
            Resource::Sgprs => "SGPRs",
            Resource::Lds => "bytes of LDS",
            Resource::WorkgroupSize => "work-items in a workgroup",
        }
    }
}

/// What a function asks of the hardware.
pub(super) struct Demand {
    pub vector_registers: u32,
    pub has_agprs: bool,
    pub sgprs: u32,
    /// The sizes that a kernel's workgroups may have, and their LDS.
    pub workgroup: Option<(RangeInclusive<u32>, u32)>,
}

impl Occupancy {
    pub(super) fn limiting_count(&self) -> usize {
        self.limits.iter().filter(|limit| limit.is_limiting).count()
    }

    /// `None` if not even one wave fits.
    pub(super) fn new(hardware: &Hardware, demand: &Demand) -> Option<Occupancy> {
        let most_waves = hardware.most_waves;
        // Each comes with the most of it that would leave room for one more wave than it does.
        let registers = |resource, pool: Pool, amount| {
            let waves = pool.takers(amount).min(most_waves);
            (resource, amount, waves, Some(pool.share(waves + 1)))
        };
        let has_agprs = demand.has_agprs && hardware.agprs != Agprs::None;
        let vector = if has_agprs { Resource::VgprsAndAgprs } else { Resource::Vgprs };
        let mut bounds = vec![registers(vector, hardware.vgprs, demand.vector_registers)];
        bounds.extend(hardware.sgprs.map(|pool| registers(Resource::Sgprs, pool, demand.sgprs)));
        if let Some((sizes, lds_bytes)) = &demand.workgroup {
            let [with_lds, without] =
                [*lds_bytes, 0].map(|bytes| hardware.waves_in_workgroups(sizes, bytes));
            if *lds_bytes > 0 {
                let enough = hardware.lds_for(sizes, with_lds + 1);
                let waves = if with_lds < without { with_lds } else { most_waves };
                bounds.push((Resource::Lds, *lds_bytes, waves, enough));
            }
            bounds.push((Resource::WorkgroupSize, *sizes.end(), without, None));
        }

        let fewest = bounds.iter().map(|&(_, _, waves, _)| waves).min().filter(|&min| min > 0)?;
        let limits = bounds.into_iter().map(|(resource, amount, waves, enough)| {
            let is_limiting = waves == fewest && waves < most_waves;
            let excess = enough.filter(|_| is_limiting).and_then(|most| amount.checked_sub(most));
            Limit { resource, amount, waves, is_limiting, excess }
        });
        Some(Occupancy { waves: fewest, most_waves, limits: limits.collect() })
    }
}
