//! Kernel descriptors: what the hardware is told when it starts a kernel.

mod layout;

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::target::Generation;
use crate::{Attribute, Target};
use layout::{Meaning, Row};

/// A kernel's descriptor, or the `amd_kernel_code_t` that older code objects have in its place.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct KernelDescriptor {
    /// The wave size, the registers and the memory, in one short line.
    pub summary: String,
    /// In order of position. Reserved bits are among them only where they are set.
    pub fields: Vec<DescriptorField>,
}

/// A field of a [`KernelDescriptor`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct DescriptorField {
    /// AMD's name, such as `GRANULATED_WORKITEM_VGPR_COUNT`.
    pub name: &'static str,
    /// Its lowest bit. Bit 0 is the lowest of the first byte.
    pub bit: u16,
    /// In bits, at most 32.
    pub width: u8,
    /// The number that the bits hold.
    pub value: u32,
    /// What that value means. Empty where the name and the number say it all.
    pub meaning: String,
}

impl KernelDescriptor {
    /// The size of a descriptor, in bytes.
    pub const SIZE: usize = 64;
    /// The size of an `amd_kernel_code_t`, in bytes.
    pub const HEADER_SIZE: usize = 256;

    /// Whether `code` starts with an `amd_kernel_code_t`, by its version, machine and entry offset.
    pub fn heads(code: &[u8]) -> bool {
        code.len() >= Self::HEADER_SIZE
            && matches!(code, [1, 0, 0, 0, _, 0, 0, 0, 1, 0, ..])
            && code[16..24] == (Self::HEADER_SIZE as u64).to_le_bytes()
    }
}

impl Target {
    /// The wave size that a descriptor asks for, if this CPU has a choice.
    pub fn kernel_wave_size(self, descriptor: &[u8]) -> Option<Attribute> {
        (self.cpu().has_both_wave_sizes() && descriptor.len() >= KernelDescriptor::SIZE).then(
            || {
                if layout::WAVE32.read(descriptor) == 1 {
                    Attribute::WAVE32
                } else {
                    Attribute::WAVE64
                }
            },
        )
    }

    /// Reads the 64 bytes of a descriptor or the 256 of an `amd_kernel_code_t`, and no other size.
    pub fn kernel_descriptor(self, bytes: &[u8]) -> Option<KernelDescriptor> {
        let own = match bytes.len() {
            KernelDescriptor::SIZE => layout::DESCRIPTOR,
            KernelDescriptor::HEADER_SIZE => layout::HEADER,
            _ => return None,
        };
        let wave32 = match self.kernel_wave_size(bytes) {
            Some(size) => size == Attribute::WAVE32,
            None => Target::new(self.cpu()).has(Attribute::WAVE32),
        };
        let mut summary = String::from(if wave32 { "wave32" } else { "wave64" });
        let mut fields = Vec::new();
        let mut unclaimed = bytes.to_vec();
        for row in layout::SHARED.iter().chain(own).filter(|row| row.on.on(self)) {
            let value = row.read(bytes);
            let meaning = self.meaning(row, value, wave32);
            if matches!(row.meaning, Meaning::Vgprs | Meaning::Sgprs | Meaning::Memory(_)) {
                summary = summary + ", " + &meaning;
            }
            for bit in row.bit..row.bit + u16::from(row.width) {
                unclaimed[usize::from(bit / 8)] &= !(1 << (bit % 8));
            }
            let &Row { name, bit, width, .. } = row;
            fields.push(DescriptorField { name, bit, width, value, meaning });
        }
        for (bit, &byte) in (0..).step_by(8).zip(&unclaimed).filter(|(_, byte)| **byte != 0) {
            let (low, high) = (byte.trailing_zeros(), byte.ilog2());
            fields.push(DescriptorField {
                name: "RESERVED",
                bit: bit + low as u16,
                width: (high - low + 1) as u8,
                value: u32::from(byte >> low),
                meaning: format!("set, though no field is here on {}", self.cpu().name()),
            });
        }
        fields.sort_by_key(|field| field.bit);
        Some(KernelDescriptor { summary, fields })
    }

    fn meaning(self, row: &Row, value: u32, wave32: bool) -> String {
        match row.meaning {
            Meaning::Plain => String::new(),
            Meaning::Memory(of) => format!("{value} bytes of {of}"),
            Meaning::Choice(names) => {
                names.get(value as usize).copied().unwrap_or("reserved").into()
            }
            Meaning::Scaled(scale, unit) => format!("{} {unit}", value * u32::from(scale)),
            Meaning::Offset => format!("{:+} bytes from here to the code", value as i32),
            Meaning::AccumOffset => format!("the AGPRs start after {} VGPRs", (value + 1) * 4),
            Meaning::Sgprs => format!("{} SGPRs", (value + 1) * 8),
            Meaning::Vgprs => {
                let (granule, unit) = match self.generation() {
                    Generation::Gfx90a | Generation::Gfx942 => (8, "VGPRs and AGPRs"),
                    Generation::Gfx1250 => (16, "VGPRs"),
                    _ => (if wave32 { 8 } else { 4 }, "VGPRs"),
                };
                format!("{} {unit}", (value + 1) * granule)
            }
        }
    }
}
