//! The lines between the rows of a listing: labels and kernel descriptors.

use super::columns::hex;
use crate::output::Output;
use crate::terminal::{BOLD, FAINT, escaped, paint};
use gfxlens_decoder::KernelDescriptor;
use gfxlens_input::{Destination, Region};
use std::io;
use std::iter::Peekable;

/// The labels and branch targets of a region that the listing has yet to reach.
pub struct Labels<S: Iterator, T: Iterator> {
    start: u64,
    symbols: Peekable<S>,
    branch_targets: Peekable<T>,
    /// No label of either kind has a lower offset.
    next_offset: usize,
    colour: bool,
}

impl<'a, S: Iterator<Item = (usize, &'a str)>, T: Iterator<Item = usize>> Labels<S, T> {
    pub fn new(region: &Region, symbols: S, branch_targets: T, colour: bool) -> Self {
        Labels {
            start: region.address(),
            symbols: symbols.peekable(),
            branch_targets: branch_targets.peekable(),
            next_offset: 0,
            colour,
        }
    }

    /// Writes a line for each name of `address`, and passes over those inside the last instruction.
    #[inline]
    pub fn write_at(&mut self, address: u64, output: &mut Output) -> io::Result<()> {
        let offset = address.wrapping_sub(self.start) as usize;
        if offset >= self.next_offset { self.write_up_to(offset, address, output) } else { Ok(()) }
    }

    #[inline(never)]
    fn write_up_to(&mut self, offset: usize, address: u64, output: &mut Output) -> io::Result<()> {
        let mut is_named = false;
        while let Some((at, name)) = self.symbols.next_if(|label| label.0 <= offset) {
            if at == offset {
                is_named = true;
                self.write_line(Destination::Label(name, 0), &mut output.buffer);
                // One place may have a million names.
                output.drain()?;
            }
        }
        while let Some(target) = self.branch_targets.next_if(|&target| target <= offset) {
            if target == offset && !is_named {
                self.write_line(Destination::Local(address), &mut output.buffer);
            }
        }
        let next_symbol = self.symbols.peek().map_or(usize::MAX, |label| label.0);
        self.next_offset =
            self.branch_targets.peek().map_or(next_symbol, |&at| at.min(next_symbol));
        Ok(())
    }

    fn write_line(&self, name: Destination, out: &mut Vec<u8>) {
        paint(BOLD, self.colour, out, |out| write_name(name, out));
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
        paint(FAINT, colour, out, |out| out.extend_from_slice(text.as_bytes()));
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
