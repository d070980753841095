//! The wave size of each function, which changes how its code reads and is not in the code.

use super::image;
use crate::file::CodeObject;
use crate::{Options, Region};
use gfxlens_decoder::{Attribute, Target};
use std::collections::BTreeMap;

const NOTE_METADATA: u32 = 32;

/// Gives the attributes of the whole object, and marks the regions where its functions differ.
pub(super) fn settle(
    regions: &mut [Region],
    object: &CodeObject,
    options: &Options,
) -> Option<String> {
    let mattr = options.mattr.as_deref().unwrap_or_default().to_ascii_lowercase();
    let chosen = || Some(Target::parse(options.mcpu.as_ref()?, "").ok()?.0);
    let target = object.cpu.map(Target::new).or_else(chosen)?;
    let has_choice = target.cpu().attributes().any(|attribute| attribute == Attribute::WAVE64);
    if !has_choice
        || [Attribute::WAVE32, Attribute::WAVE64].iter().any(|size| mattr.contains(size.name()))
    {
        return None;
    }

    let shaders = shader_sizes(&object.bytes);
    let (mut size, mut section) = (None, 0);
    let mut tally = [0, 0];
    let sizes = regions.iter().map(|region| {
        let mut functions =
            region.labels.iter().filter(|label| label.function_size.is_some()).peekable();
        // The stretches after a function's local labels keep its size.
        if functions.peek().is_some() || region.descriptor.is_some() || region.section != section {
            size = match region.descriptor() {
                Some(descriptor) => target.kernel_wave_size(descriptor),
                None => functions.find_map(|label| shaders.get(&label.name).copied()),
            };
            if let Some(size) = size {
                tally[usize::from(size == Attribute::WAVE64)] += 1;
            }
        }
        section = region.section;
        size
    });
    let sizes: Vec<Option<Attribute>> = sizes.collect();

    let switch = |size: Attribute| format!("+{}", size.name());
    let common = (tally[1] > tally[0]).then_some(Attribute::WAVE64);
    // The user's attributes take the place of the object's, so then each region needs its own.
    if !tally.contains(&0) || common.is_some() && options.mattr.is_some() {
        for (region, size) in regions.iter_mut().zip(sizes) {
            region.attributes = size.or(common).map(switch).unwrap_or_default();
        }
    }
    common.map(switch)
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
