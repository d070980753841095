//! The wave size of each function, which changes how its code reads and is not in its encodings.

mod by_code;
mod mesa;
mod pal;
mod stage;

use super::code::OpenObject;
use crate::CodeObject;
use crate::target::has_both_wave_sizes;
use crate::{Options, Region};
use by_code::by_code;
use gfxlens_decoder::{Attribute, Target};
use std::collections::BTreeMap;

/// What an object says of a function's wave size.
#[derive(Clone, Copy)]
enum Claim {
    Stated(Attribute),
    /// It follows from something else, so code that shows the other size overrules it.
    Implied(Attribute),
}

impl Claim {
    fn size(self) -> Attribute {
        let (Claim::Stated(size) | Claim::Implied(size)) = self;
        size
    }
}

/// Where the size of a whole object comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Source {
    Descriptors,
    Metadata,
    Code,
}

/// The wave sizes in an object.
pub(super) struct WaveSizes {
    target: Target,
    /// For shaders, which have no descriptors, by the names of their symbols.
    shaders: BTreeMap<String, Claim>,
    /// The size of the whole object.
    common: Attribute,
    source: Source,
    /// If not, only a region that differs from the whole object has attributes.
    marks_every_region: bool,
}

impl WaveSizes {
    /// `None` where the CPU has no choice, or the user has made it.
    pub fn of(code: &OpenObject, object: &CodeObject, options: &Options) -> Option<WaveSizes> {
        let mattr = options.mattr.as_deref().unwrap_or_default().to_ascii_lowercase();
        let chosen = || Some(Target::parse(options.mcpu.as_ref()?, "").ok()?.0);
        let target = object.cpu.map(Target::new).or_else(chosen)?;
        if !has_both_wave_sizes(target.cpu())
            || [Attribute::WAVE32, Attribute::WAVE64].iter().any(|size| mattr.contains(size.name()))
        {
            return None;
        }
        let from_pal = pal::shaders(&object.bytes);
        let source = if from_pal.is_empty() { Source::Code } else { Source::Metadata };
        let mut shaders = mesa::shaders(&object.bytes, code, target);
        shaders.extend(from_pal);
        let common = Attribute::WAVE32;
        let mut sizes = WaveSizes { target, shaders, common, source, marks_every_region: false };
        sizes.settle_common(code);
        // The user's attributes take the place of the object's, so then each region needs its own.
        sizes.marks_every_region |= sizes.mattr().is_some() && options.mattr.is_some();
        Some(sizes)
    }

    /// Takes the size that most kernels and shaders have, or without any, the one that the code shows.
    fn settle_common(&mut self, code: &OpenObject) {
        let mut tally = Tally::default();
        if !self.shaders.is_empty() || code.may_have_kernels() {
            for region in code.regions() {
                let Some(claim) = self.claim_for(&region) else { continue };
                let size = self.size_of(claim, &region.bytes);
                tally.add(size);
                if region.descriptor.is_some() {
                    self.source = Source::Descriptors;
                } else if size != claim.size() && self.source == Source::Metadata {
                    self.source = Source::Code;
                }
            }
        }
        self.marks_every_region = tally.wave32 > 0 && tally.wave64 > 0;
        if tally.wave32 + tally.wave64 > 0 {
            self.common = tally.majority();
            return;
        }
        // Metadata may name no symbol that is there, and still be about this code.
        self.shaders.values().for_each(|claim| tally.add(claim.size()));
        self.common = by_code(self.target, code.sections(), tally.majority());
        if self.common != tally.majority() {
            self.source = Source::Code;
        }
    }

    fn claim_for(&self, region: &Region) -> Option<Claim> {
        let mut functions = region.labels.iter().filter(|label| label.function_size.is_some());
        match region.descriptor() {
            Some(descriptor) => self.target.kernel_wave_size(descriptor).map(Claim::Stated),
            None => functions.find_map(|label| self.shaders.get(&label.name).copied()),
        }
    }

    fn size_of(&self, claim: Claim, function: &[u8]) -> Attribute {
        match claim {
            Claim::Stated(size) => size,
            Claim::Implied(size) => by_code(self.target, [function], size),
        }
    }

    /// The attributes of the whole object, where they are not the default.
    pub fn mattr(&self) -> Option<String> {
        (self.common == Attribute::WAVE64).then(|| switch(self.common))
    }

    /// What to add to the phrase on where the object's target comes from. A guess is called one.
    pub fn place(&self) -> &'static str {
        match self.source {
            Source::Code => " and, for the wave size, a guess from the code",
            _ if self.common == Attribute::WAVE32 => "",
            Source::Descriptors => " and the kernel descriptors",
            Source::Metadata => " and the metadata",
        }
    }

    pub fn walk(&self) -> Walk<'_> {
        Walk { sizes: self, size: self.common, section: None, function_rest: 0 }
    }
}

#[derive(Default)]
struct Tally {
    wave32: usize,
    wave64: usize,
}

impl Tally {
    fn add(&mut self, size: Attribute) {
        *if size == Attribute::WAVE64 { &mut self.wave64 } else { &mut self.wave32 } += 1;
    }

    fn majority(&self) -> Attribute {
        if self.wave64 > self.wave32 { Attribute::WAVE64 } else { Attribute::WAVE32 }
    }
}

/// Follows the wave size through the regions, in order.
pub(super) struct Walk<'a> {
    sizes: &'a WaveSizes,
    size: Attribute,
    section: Option<u32>,
    /// How many bytes of the last function that was looked at are still to come.
    function_rest: usize,
}

impl Walk<'_> {
    /// Gives the region attributes of its own, if it needs any. `function` is the code from its
    /// start to the end of the function that it is in.
    pub fn mark(&mut self, region: &mut Region, function: &[u8]) {
        let sizes = self.sizes;
        let starts_section = self.section.replace(region.section) != Some(region.section);
        // The stretches after a function's local labels keep its size.
        if starts_section || region.starts_function() || region.descriptor.is_some() {
            // Functions that overlap must not have the same code judged again and again.
            let is_nested = !starts_section && self.function_rest > 0;
            let code = if is_nested { &region.bytes } else { function };
            // A linker keeps the functions of one source file together, and they share a size.
            let follows_last = is_nested || sizes.source == Source::Code;
            let usual = Claim::Implied(if follows_last { self.size } else { sizes.common });
            self.size = sizes.size_of(sizes.claim_for(region).unwrap_or(usual), code);
            if !is_nested {
                self.function_rest = function.len();
            }
        }
        self.function_rest = self.function_rest.saturating_sub(region.bytes.len());
        if sizes.marks_every_region || self.size != sizes.common {
            region.attributes = switch(self.size);
        }
    }
}

fn switch(size: Attribute) -> String {
    format!("+{}", size.name())
}
