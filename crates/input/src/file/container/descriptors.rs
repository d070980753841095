//! Finds a kernel's descriptor by the kernel's name.

use super::image::{Image, Symbol};
use gfxlens_decoder::KernelDescriptor;
use object::elf;

/// The indices of the descriptors' symbols, in order of the kernels' names.
pub(super) struct Descriptors(Vec<u32>);

impl Descriptors {
    pub fn of(image: &Image) -> Descriptors {
        let symbols = image.symbols().filter(|symbol| descriptor(image, symbol).is_some());
        let mut indices: Vec<u32> = symbols.map(|symbol| symbol.place.index() as u32).collect();
        let name = |index| at(image, index).map(|(name, _)| name);
        indices.sort_unstable_by_key(|&index| (name(index), image.place(index as usize)));
        Descriptors(indices)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Of several for one name, the last counts.
    pub fn get<'a>(&self, image: &Image<'a>, kernel: &[u8]) -> Option<&'a [u8]> {
        let is_not_after = |&index: &u32| at(image, index).is_some_and(|(name, _)| name <= kernel);
        let (name, bytes) = at(image, *self.0[..self.0.partition_point(is_not_after)].last()?)?;
        (name == kernel).then_some(bytes)
    }
}

fn at<'a>(image: &Image<'a>, index: u32) -> Option<(&'a [u8], &'a [u8])> {
    descriptor(image, &image.symbol(image.place(index as usize)?)?)
}

/// If the symbol is a kernel's descriptor, the kernel's name and the descriptor's bytes.
pub(super) fn descriptor<'a>(
    image: &Image<'a>,
    symbol: &Symbol<'a>,
) -> Option<(&'a [u8], &'a [u8])> {
    let name = (symbol.entry.st_type() == elf::STT_OBJECT).then_some(symbol.name)?;
    let bytes =
        image.areas[symbol.area()].bytes[symbol.offset()..].get(..KernelDescriptor::SIZE)?;
    Some((name.strip_suffix(b".kd")?, bytes))
}
