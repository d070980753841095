//! The lines between the rows of a listing: labels and kernel descriptors.

use super::columns::hex;
use crate::terminal::{Colour, escaped};
use gfxlens_decoder::KernelDescriptor;
use gfxlens_input::{Destination, Label, Region};
use std::iter::Peekable;

/// The labels and branch targets of a region that the listing has yet to reach.
pub struct Labels<'a, T: Iterator> {
    start: u64,
    symbols: &'a [Label],
    branch_targets: Peekable<T>,
    /// No label of either kind has a lower offset.
    next_offset: usize,
    colour: Colour,
}

impl<'a, T: Iterator<Item = usize>> Labels<'a, T> {
    pub fn new(region: &'a Region, branch_targets: T, colour: bool) -> Self {
        Labels {
            start: region.address(),
            symbols: region.labels(),
            branch_targets: branch_targets.peekable(),
            next_offset: 0,
            colour: Colour::Bold.when(colour),
        }
    }

    /// Writes a line for each name of `address`, and passes over those inside the last instruction.
    #[inline]
    pub fn write_at(&mut self, address: u64, out: &mut Vec<u8>) {
        let offset = address.wrapping_sub(self.start) as usize;
        if offset >= self.next_offset {
            self.write_up_to(offset, address, out);
        }
    }

    #[inline(never)]
    fn write_up_to(&mut self, offset: usize, address: u64, out: &mut Vec<u8>) {
        let mut is_named = false;
        while let [label, later @ ..] = self.symbols
            && label.offset <= offset
        {
            self.symbols = later;
            if label.offset == offset {
                is_named = true;
                self.write_line(Destination::Label(&label.name, 0), out);
            }
        }
        while let Some(target) = self.branch_targets.next_if(|&target| target <= offset) {
            if target == offset && !is_named {
                self.write_line(Destination::Local(address), out);
            }
        }
        let next_symbol = self.symbols.first().map_or(usize::MAX, |label| label.offset);
        self.next_offset =
            self.branch_targets.peek().map_or(next_symbol, |&at| at.min(next_symbol));
    }

    fn write_line(&self, name: Destination, out: &mut Vec<u8>) {
        self.colour.paint(out, |out| write_name(name, out));
        out.extend_from_slice(b":\n");
    }
}

pub fn write_name(name: Destination, out: &mut Vec<u8>) {
    let (label, prefix, number) = name.parts();
    if label.bytes().fold(true, |all, byte| all & byte.is_ascii_graphic()) {
        out.extend_from_slice(label.as_bytes());
    } else {
        out.extend_from_slice(escaped(label).as_bytes());
    }
    out.extend_from_slice(prefix.as_bytes());
    if let Some(number) = number {
        let digits = [hex((number >> 32) as u32), hex(number as u32)];
        out.extend_from_slice(&digits.as_flattened()[(number | 1).leading_zeros() as usize / 4..]);
    }
}

/// Writes the summary and the fields as comments. Most fields are 0, and those need `all_fields`.
pub fn write_descriptor(
    descriptor: &KernelDescriptor,
    all_fields: bool,
    colour: bool,
    out: &mut Vec<u8>,
) {
    let mut comment = |text: String| {
        Colour::Faint.when(colour).paint(out, |out| out.extend_from_slice(text.as_bytes()));
        out.push(b'\n');
    };
    comment(format!("; kernel descriptor: {}", descriptor.summary));
    for field in descriptor.fields.iter().filter(|field| all_fields || field.value != 0) {
        let (name, value) = (field.name, field.value);
        comment(match (&field.meaning[..], value) {
            ("", _) => format!(";   {name} = {value}"),
            (meaning, 0..=0xffff) => format!(";   {name} = {value} ({meaning})"),
            (meaning, _) => format!(";   {name} = {value:#x} ({meaning})"),
        });
    }
}
