//! The hardware's shader stages, and the registers that set each one up.
//!
//! Registers go by their numbers in dwords, as PAL has them.

use gfxlens_decoder::Attribute;

pub(super) struct Stage {
    pub name: &'static str,
    /// Its `PGM_RSRC1`.
    pub resources: u32,
    /// The register and the bit that turn wave32 on. LS and ES run as a part of the next stage.
    pub wave32_switch: Option<(u32, u8)>,
}

pub(super) const COMPUTE_PGM_RSRC1: u32 = 0x2e12;
const COMPUTE_DISPATCH_INITIATOR: u32 = 0x2e00;
const SPI_PS_IN_CONTROL: u32 = 0xa1b6;
const VGT_SHADER_STAGES_EN: u32 = 0xa2d5;

/// In PAL's order.
pub(super) const STAGES: [Stage; 7] = [
    Stage { name: "ls", resources: 0x2d4a, wave32_switch: None },
    Stage { name: "hs", resources: 0x2d0a, wave32_switch: Some((VGT_SHADER_STAGES_EN, 21)) },
    Stage { name: "es", resources: 0x2cca, wave32_switch: None },
    Stage { name: "gs", resources: 0x2c8a, wave32_switch: Some((VGT_SHADER_STAGES_EN, 22)) },
    Stage { name: "vs", resources: 0x2c4a, wave32_switch: Some((VGT_SHADER_STAGES_EN, 23)) },
    Stage { name: "ps", resources: 0x2c0a, wave32_switch: Some((SPI_PS_IN_CONTROL, 15)) },
    Stage {
        name: "cs",
        resources: COMPUTE_PGM_RSRC1,
        wave32_switch: Some((COMPUTE_DISPATCH_INITIATOR, 15)),
    },
];

/// The wave size for which `PGM_RSRC1` asks for just enough VGPRs, if there is only one.
///
/// It counts them in blocks of 8 for wave32, and of 4 for wave64.
pub(super) fn size_by_blocks(resources: u32, vgprs: u32) -> Option<Attribute> {
    let blocks = (resources & 0x3f) + 1;
    match [8, 4].map(|block| vgprs.div_ceil(block) == blocks) {
        [true, false] => Some(Attribute::WAVE32),
        [false, true] => Some(Attribute::WAVE64),
        _ => None,
    }
}

/// The registers and values in a list of pairs of dwords.
pub(super) fn register_pairs(bytes: &[u8]) -> impl Iterator<Item = (u32, u32)> {
    let pairs = bytes.as_chunks().0.iter().map(|&pair| u64::from_le_bytes(pair));
    pairs.map(|pair| (pair as u32, (pair >> 32) as u32))
}
