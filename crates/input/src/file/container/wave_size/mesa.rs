//! What Mesa's `.AMDGPU.config` implies of its shaders' wave sizes.
//!
//! It lists some registers for each function in turn. None of them is the wave size, which the
//! driver remembers, but `PGM_RSRC1` counts VGPRs in blocks that depend on it.

use super::Claim;
use super::stage::{COMPUTE_PGM_RSRC1, STAGES, register_pairs, size_by_blocks};
use crate::Region;
use crate::file::container::code::OpenObject;
use crate::file::container::elf::named_sections;
use gfxlens_decoder::Target;
use gfxlens_decoder::facts::{Facts, RegisterFile};
use object::LittleEndian as Le;
use object::read::elf::SectionHeader;
use std::collections::BTreeMap;

/// Finding the registers of an instruction is slow, and longer code shows its size by itself.
const MAX_CODE_BYTES: usize = 16 << 10;

/// The shaders' sizes, by the names of their symbols.
pub(super) fn shaders(file: &[u8], code: &OpenObject, target: Target) -> BTreeMap<String, Claim> {
    let Some(config) = config(file).filter(|_| code.size() <= MAX_CODE_BYTES) else {
        return BTreeMap::new();
    };
    // Mesa numbers registers in bytes.
    let resources = || {
        register_pairs(config).filter(|pair| STAGES.iter().any(|each| 4 * each.resources == pair.0))
    };
    let functions = || code.regions().filter(Region::starts_function);
    if functions().count() != resources().count() {
        return BTreeMap::new();
    }
    let shaders = functions().zip(resources()).filter_map(|(function, pair)| {
        // A function that is no shader has a blank in this place.
        let (_, value) = Some(pair).filter(|&pair| pair != (4 * COMPUTE_PGM_RSRC1, 0))?;
        let size = size_by_blocks(value, vgprs_used(&function, target))?;
        let label = function.labels.into_iter().find(|label| label.function_size.is_some())?;
        Some((label.name, Claim::Implied(size)))
    });
    shaders.collect()
}

fn config(file: &[u8]) -> Option<&[u8]> {
    let mut sections = named_sections(file).ok()?;
    sections.find(|(name, _)| name.starts_with(b".AMDGPU.config\0"))?.1.data(Le, file).ok()
}

fn vgprs_used(function: &Region, target: Target) -> u32 {
    let needs = |facts: Facts| {
        let vgprs =
            facts.reads().chain(facts.writes()).filter(|each| each.file == RegisterFile::Vector);
        vgprs.map(|each| u32::from(each.first) + u32::from(each.count)).max()
    };
    function.instructions(target).filter_map(|(at, code)| needs(code.facts(at)?)).max().unwrap_or(0)
}
