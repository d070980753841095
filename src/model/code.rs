//! Machine code with its addresses: what a link holds and what the listing shows.

use gfxlens_decoder::Target;

/// Regions of addressed bytes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Code {
    pub regions: Vec<Region>,
    /// The address at which a wave stopped.
    pub pc: Option<u64>,
}

/// Bytes at consecutive addresses.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Region {
    pub address: u64,
    pub bytes: Vec<u8>,
    /// In order of offset.
    pub labels: Vec<Label>,
    /// Attributes of this region alone, such as a kernel's wave size, spelled as for `--mattr`.
    pub attributes: String,
}

/// A name for a place in a region.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    pub offset: usize,
    pub name: String,
}

impl Code {
    pub fn byte_count(&self) -> usize {
        self.regions.iter().map(|region| region.bytes.len()).sum()
    }

    /// The bytes of all regions, joined.
    pub fn bytes(&self) -> impl Iterator<Item = u8> {
        self.regions.iter().flat_map(|region| region.bytes.iter().copied())
    }
}

impl Region {
    /// The page's target with this region's attributes on top.
    pub fn target(&self, page: Target) -> Target {
        let cpu = page.cpu();
        self.attributes.split(',').fold(page, |target, item| {
            let name = item.trim_start_matches(['+', '-']);
            match cpu.attributes().find(|attribute| attribute.name() == name) {
                Some(attribute) => target.with(attribute, !item.starts_with('-')),
                None => target,
            }
        })
    }
}
