//! The wave size of each function, which changes how its code reads and is not in the code.

use super::code::Code;
use super::image;
use crate::file::CodeObject;
use crate::target::has_both_wave_sizes;
use crate::{Options, Region};
use gfxlens_decoder::{Attribute, Target};
use std::collections::BTreeMap;

const NOTE_METADATA: u32 = 32;

/// What an object says of its wave sizes.
pub(super) struct WaveSizes {
    target: Target,
    shaders: BTreeMap<String, Attribute>,
    /// How many functions are known to be wave32, and how many wave64.
    tally: [usize; 2],
    has_descriptors: bool,
    has_users_attributes: bool,
}

impl WaveSizes {
    /// `None` where the CPU has no choice, or the user has made it.
    pub fn of(code: &Code, object: &CodeObject, options: &Options) -> Option<WaveSizes> {
        let mattr = options.mattr.as_deref().unwrap_or_default().to_ascii_lowercase();
        let chosen = || Some(Target::parse(options.mcpu.as_ref()?, "").ok()?.0);
        let target = object.cpu.map(Target::new).or_else(chosen)?;
        if !has_both_wave_sizes(target.cpu())
            || [Attribute::WAVE32, Attribute::WAVE64].iter().any(|size| mattr.contains(size.name()))
        {
            return None;
        }
        let mut sizes = WaveSizes {
            target,
            shaders: shader_sizes(&object.bytes),
            tally: [0, 0],
            has_descriptors: false,
            has_users_attributes: options.mattr.is_some(),
        };
        if sizes.shaders.is_empty() && !code.may_have_kernels() {
            return None;
        }
        for region in code.regions() {
            sizes.has_descriptors |= region.descriptor.is_some();
            if let Some(size) = sizes.stated_for(&region) {
                sizes.tally[usize::from(size == Attribute::WAVE64)] += 1;
            }
        }
        Some(sizes)
    }

    fn stated_for(&self, region: &Region) -> Option<Attribute> {
        let mut functions = region.labels.iter().filter(|label| label.function_size.is_some());
        match region.descriptor() {
            Some(descriptor) => self.target.kernel_wave_size(descriptor),
            None => functions.find_map(|label| self.shaders.get(&label.name).copied()),
        }
    }

    /// The size of the whole object, where that is not the default.
    fn common(&self) -> Option<Attribute> {
        (self.tally[1] > self.tally[0]).then_some(Attribute::WAVE64)
    }

    /// The attributes of the whole object, and a phrase on where they come from.
    pub fn mattr(&self) -> Option<(String, &'static str)> {
        let place =
            if self.has_descriptors { " and the kernel descriptors" } else { " and the metadata" };
        Some((switch(self.common()?), place))
    }

    /// What gives each region attributes of its own, if they need any.
    pub fn marker(&self) -> Option<Walk<'_>> {
        // The user's attributes take the place of the object's, so then each region needs its own.
        let is_overruled = self.common().is_some() && self.has_users_attributes;
        let walk = Walk { sizes: self, size: None, section: 0 };
        (!self.tally.contains(&0) || is_overruled).then_some(walk)
    }
}

/// Follows the wave size through the regions, in order.
pub(super) struct Walk<'a> {
    sizes: &'a WaveSizes,
    size: Option<Attribute>,
    section: u32,
}

impl Walk<'_> {
    pub fn mark(&mut self, region: &mut Region) {
        // The stretches after a function's local labels keep its size.
        if region.starts_function() || region.descriptor.is_some() || region.section != self.section
        {
            self.size = self.sizes.stated_for(region);
        }
        self.section = region.section;
        region.attributes = self.size.or(self.sizes.common()).map(switch).unwrap_or_default();
    }
}

fn switch(size: Attribute) -> String {
    format!("+{}", size.name())
}

/// The wave sizes of PAL's shaders, which have no descriptors, by the names of their symbols.
///
/// The metadata is MessagePack, in which each hardware stage is a map under a key such as `.ps`.
fn shader_sizes(file: &[u8]) -> BTreeMap<String, Attribute> {
    const STAGES: [&[u8; 2]; 7] = [b"ls", b"hs", b"es", b"gs", b"vs", b"ps", b"cs"];
    const KEY: &[u8] = b"\xaf.wavefront_size";
    let mut sizes = BTreeMap::new();
    let notes = image::notes(file);
    let Some(note) = notes.iter().find(|n| (n.owner, n.kind) == (b"AMDGPU", NOTE_METADATA)) else {
        return sizes;
    };
    let mut stage = None;
    for at in 0..note.bytes.len() {
        match &note.bytes[at..] {
            // A string of three bytes, and then the start of a map.
            &[0xa3, b'.', a, b, 0x80..=0x8f | 0xde, ..] if STAGES.contains(&&[a, b]) => {
                stage = Some(format!("_amdgpu_{}{}_main", char::from(a), char::from(b)));
            }
            rest => match rest.strip_prefix(KEY) {
                Some([32, ..]) => sizes.extend(stage.take().zip(Some(Attribute::WAVE32))),
                Some([64, ..]) => sizes.extend(stage.take().zip(Some(Attribute::WAVE64))),
                _ => {}
            },
        }
    }
    sizes
}
