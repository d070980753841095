//! What a compiler says of a kernel beside its descriptor.

use crate::{Input, Notice, Region};
use gfxlens_decoder::{KernelDescriptor, Target};
use std::fmt::Write;
use std::sync::Arc;

/// A kernel's entry in a code object's metadata. Whatever that leaves out is `None`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(any(feature = "serde", feature = "transfer"), derive(serde::Serialize))]
#[cfg_attr(feature = "transfer", derive(serde::Deserialize))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct KernelMetadata {
    /// In order of offset, with the hidden ones that a runtime adds.
    pub arguments: Vec<Argument>,
    /// The size of them all.
    pub argument_bytes: Option<u32>,
    /// The size in X, Y and Z that its workgroups must have.
    pub workgroup_size: Option<[u32; 3]>,
    /// The most work-items that a workgroup may have.
    pub max_workgroup_size: Option<u32>,
    /// How many VGPRs it uses. On CDNA 2 and later, the AGPRs are among them.
    pub vgprs: Option<u32>,
    /// How many AGPRs it uses.
    pub agprs: Option<u32>,
    /// How many SGPRs it uses, with the special ones such as VCC.
    pub sgprs: Option<u32>,
    /// How many times the compiler spills a VGPR.
    pub vgpr_spills: Option<u32>,
    /// How many times it spills an SGPR.
    pub sgpr_spills: Option<u32>,
    /// The LDS of a workgroup, without any that is asked for at launch.
    pub lds_bytes: Option<u32>,
    /// The scratch memory of a work-item.
    pub scratch_bytes: Option<u32>,
}

/// An argument of a kernel. Its texts are as the input has them, so they may hold any character.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(any(feature = "serde", feature = "transfer"), derive(serde::Serialize))]
#[cfg_attr(feature = "transfer", derive(serde::Deserialize))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Argument {
    /// May be empty.
    pub name: String,
    /// May be empty.
    pub type_name: String,
    /// How it is passed, such as `by_value` or `global_buffer`.
    pub kind: String,
    /// In bytes, from the start of the arguments.
    pub offset: u32,
    /// In bytes.
    pub size: u32,
}

impl KernelMetadata {
    /// What to call the argument with this index: its name, the kind of a hidden one, or else `arg`
    /// and the index.
    pub fn argument_name(&self, index: usize) -> String {
        match self.arguments.get(index) {
            Some(argument) if !argument.name.is_empty() => argument.name.clone(),
            Some(argument) if argument.kind.starts_with("hidden_") => argument.kind.clone(),
            _ => format!("arg{index}"),
        }
    }

    /// The names of the arguments that have any of these bytes, with commas between them. One that
    /// starts before the bytes do has that distance after it, as in `params+16`.
    pub(crate) fn arguments_in(&self, offset: u32, size: u8) -> Option<String> {
        let first = self.arguments.partition_point(|each| each.offset <= offset).saturating_sub(1);
        let end = offset.saturating_add(size.into());
        let mut names = String::new();
        // More can lie there only if they overlap or are empty.
        for (index, argument) in
            self.arguments.iter().enumerate().skip(first).take(usize::from(size) + 1)
        {
            if argument.offset < end && offset < argument.offset.saturating_add(argument.size) {
                names += if names.is_empty() { "" } else { ", " };
                names += &self.argument_name(index);
                if argument.offset < offset {
                    _ = write!(names, "+{}", offset - argument.offset);
                }
            }
        }
        (!names.is_empty()).then_some(names)
    }

    /// The workgroup's size and the counts of registers and spills, in one line.
    pub fn summary(&self) -> String {
        let mut parts = Vec::new();
        parts.extend(self.workgroup_size.map(|[x, y, z]| format!("workgroup size {x}x{y}x{z}")));
        for (before, count, after) in [
            ("at most ", self.max_workgroup_size, "work-items"),
            ("", self.vgprs, "VGPRs"),
            ("", self.agprs, "AGPRs"),
            ("", self.sgprs, "SGPRs"),
            ("", self.vgpr_spills, "VGPR spills"),
            ("", self.sgpr_spills, "SGPR spills"),
        ] {
            parts.extend(count.map(|count| format!("{before}{count} {after}")));
        }
        parts.join(", ")
    }
}

impl Region {
    /// If a kernel starts here, what the metadata says of it.
    pub fn metadata(&self) -> Option<&KernelMetadata> {
        self.metadata.as_deref()
    }

    /// This region with this [`metadata`](Self::metadata).
    #[must_use]
    pub fn with_metadata(self, metadata: KernelMetadata) -> Region {
        Region { metadata: Some(Arc::new(metadata)), ..self }
    }

    /// Its [`descriptor`](Self::descriptor), as [`Target::kernel_descriptor`] reads it. The metadata
    /// gives the sizes that the descriptor leaves 0, and the names of preloaded arguments.
    pub fn kernel_descriptor(&self, target: Target) -> Option<KernelDescriptor> {
        let (bytes, metadata) = (self.descriptor()?, self.metadata());
        let sizes =
            metadata.map_or([None; 3], |m| [m.lds_bytes, m.scratch_bytes, m.argument_bytes]);
        let mut descriptor = target.kernel_descriptor_with_sizes(bytes, sizes)?;
        for entry in &mut descriptor.entry_registers {
            let names = entry.argument_offset.and_then(|offset| metadata?.arguments_in(offset, 4));
            if let Some(names) = names {
                entry.meaning = format!("argument {names}");
            }
        }
        Some(descriptor)
    }
}

/// An `.amdgpu_metadata` block of assembly. Reading YAML takes more code than the page can carry.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct MetadataBlock {
    pub yaml: String,
    /// A warning at its directive, which lacks only a message.
    pub place: Notice,
}

impl Input {
    /// Whether it is assembly with metadata that `with_assembly_metadata` has yet to read.
    pub fn has_unread_metadata(&self) -> bool {
        !self.program.unread_metadata.is_empty()
    }
}
