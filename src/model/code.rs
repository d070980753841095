//! Machine code with its addresses: what a link holds and what the listing shows.

use gfxlens_input::{Input, Region};

/// Regions of addressed bytes, from a text, a file or a link.
#[derive(Clone, Debug, Default)]
pub struct Code {
    pub input: Input,
    /// The addresses at which waves stopped.
    pub pcs: Vec<u64>,
    /// For each region, the number of bytes up to its end.
    ends: Vec<usize>,
}

impl Code {
    pub fn new(regions: Vec<Region>, pcs: Vec<u64>) -> Code {
        Code { pcs, ..Input::from_regions(regions).into() }
    }

    pub fn regions(&self) -> &[Region] {
        self.input.regions()
    }

    pub fn byte_count(&self) -> usize {
        self.start_of(self.ends.len())
    }

    /// The bytes of all regions, joined.
    pub fn bytes(&self) -> impl Iterator<Item = u8> {
        self.regions().iter().flat_map(|region| region.bytes().iter().copied())
    }

    /// Whether it is nothing but bytes.
    pub fn is_bare(&self) -> bool {
        *self == Code::new(vec![Region::new(0, self.bytes().collect())], Vec::new())
    }

    /// The offset in [`bytes`](Self::bytes) of the region with this index.
    pub fn start_of(&self, region: usize) -> usize {
        region.checked_sub(1).map_or(0, |before| self.ends[before])
    }

    /// The offset in [`bytes`](Self::bytes) of the first byte that has this address.
    pub fn offset_of(&self, address: u64) -> Option<usize> {
        let mut regions = self.regions().iter().enumerate();
        regions.find_map(|(index, region)| Some(self.start_of(index) + region.offset_of(address)?))
    }
}

impl From<Input> for Code {
    fn from(input: Input) -> Code {
        let ends = input.regions().iter().scan(0, |end, region| {
            *end += region.bytes().len();
            Some(*end)
        });
        Code { pcs: input.pcs().to_vec(), ends: ends.collect(), input }
    }
}

/// Code is equal if it lists alike, wherever it came from.
impl PartialEq for Code {
    fn eq(&self, other: &Code) -> bool {
        let is_alike = |(a, b): (&Region, &Region)| {
            (a.start(), a.bytes(), a.labels()) == (b.start(), b.bytes(), b.labels())
                && (a.attributes(), a.descriptor()) == (b.attributes(), b.descriptor())
        };
        (&self.pcs, &self.ends) == (&other.pcs, &other.ends)
            && self.regions().iter().zip(other.regions()).all(is_alike)
    }
}
