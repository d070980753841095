//! Kernel descriptors: what the hardware is told when it starts a kernel.

mod builder;
mod entry;

pub use builder::{DescriptorBuilder, DirectiveFault};
pub use entry::EntryRegister;

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::structure::row::{Meaning, Row};
use crate::structure::tables::kernel as layout;
use crate::{Attribute, Target};

/// A kernel's descriptor, or the `amd_kernel_code_t` that older code objects have in its place.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct KernelDescriptor {
    /// The wave size, the registers and the memory, in one short line.
    pub summary: String,
    /// In order of position. Reserved bits are among them only where they are set.
    pub fields: Vec<DescriptorField>,
    /// What the registers hold when the kernel starts: SGPRs, then `ttmp` registers, then VGPRs.
    pub entry_registers: Vec<EntryRegister>,
    /// How many VGPRs it asks for, in whole blocks. On CDNA 2 and later, the AGPRs are among them.
    pub vgprs: u32,
    /// How many SGPRs it asks for, in whole blocks. From gfx10 on, every wave has them all.
    pub sgprs: Option<u32>,
    /// The LDS of a workgroup, without any that is asked for at launch.
    pub lds_bytes: u32,
    /// The scratch memory of a work-item, without any stack that is sized at launch.
    pub scratch_bytes: u32,
    /// The size of its arguments.
    pub argument_bytes: u32,
    /// How many of the [`vgprs`](Self::vgprs) come before the AGPRs, where the two share a file.
    pub accum_offset: Option<u32>,
}

/// A field of a [`KernelDescriptor`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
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
    pub const SIZE: usize = layout::SIZE;
    /// The size of an `amd_kernel_code_t`, in bytes.
    pub const HEADER_SIZE: usize = layout::HEADER_SIZE;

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
        self.kernel_descriptor_with_sizes(bytes, [None; 3])
    }

    /// The same, given the bytes of LDS, scratch and arguments that a kernel's metadata states. They
    /// count where the descriptor leaves a size 0, though its fields stay as they are.
    pub fn kernel_descriptor_with_sizes(
        self,
        bytes: &[u8],
        stated: [Option<u32>; 3],
    ) -> Option<KernelDescriptor> {
        let rows = layout::rows(self, bytes.len())?;
        let wave32 = self.is_wave32_kernel(bytes);
        let mut summary = String::from(if wave32 { "wave32" } else { "wave64" });
        let (mut vgprs, mut sgprs, mut accum_offset, mut sizes) = (0, None, None, [0; 3]);
        let mut fields = Vec::new();
        let mut unclaimed = bytes.to_vec();
        for row in rows {
            let value = row.read(bytes);
            let amount = row.amount(value, self, wave32);
            let mut summarised = None;
            match row.meaning {
                Meaning::Vgprs => (vgprs, summarised) = (amount, Some(amount)),
                Meaning::Sgprs => (sgprs, summarised) = (Some(amount), Some(amount)),
                Meaning::AccumOffset => accum_offset = Some(amount),
                Meaning::Memory(space) => {
                    let size = stated[space as usize].filter(|_| value == 0).unwrap_or(value);
                    (sizes[space as usize], summarised) = (size, Some(size));
                }
                _ => {}
            }
            if let Some(amount) = summarised {
                summary = summary + ", " + &row.describe(amount, self);
            }
            for bit in row.bit..row.bit + u16::from(row.width) {
                unclaimed[usize::from(bit / 8)] &= !(1 << (bit % 8));
            }
            let (&Row { name, bit, width, .. }, meaning) = (row, row.describe(amount, self));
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
        let [lds_bytes, scratch_bytes, argument_bytes] = sizes;
        Some(KernelDescriptor {
            summary,
            fields,
            entry_registers: entry::registers(self, bytes),
            vgprs,
            sgprs,
            lds_bytes,
            scratch_bytes,
            argument_bytes,
            accum_offset,
        })
    }

    fn is_wave32_kernel(self, descriptor: &[u8]) -> bool {
        match self.kernel_wave_size(descriptor) {
            Some(size) => size == Attribute::WAVE32,
            None => Target::new(self.cpu()).has(Attribute::WAVE32),
        }
    }
}
