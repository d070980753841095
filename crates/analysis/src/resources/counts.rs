//! How many registers the code names.

use crate::Function;
use gfxlens_decoder::facts::RegisterFile;

/// A figure for each file of numbered registers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "PerFile_{T}"))]
pub struct PerFile<T> {
    /// For the VGPRs.
    pub vgprs: T,
    /// For the AGPRs.
    pub agprs: T,
    /// For the SGPRs, without special ones such as VCC.
    pub sgprs: T,
}

impl<T> PerFile<T> {
    /// Each with its file's name, such as `VGPRs`.
    pub fn named(self) -> [(&'static str, T); 3] {
        [("VGPRs", self.vgprs), ("AGPRs", self.agprs), ("SGPRs", self.sgprs)]
    }

    /// Borrows each.
    pub fn as_ref(&self) -> PerFile<&T> {
        PerFile { vgprs: &self.vgprs, agprs: &self.agprs, sgprs: &self.sgprs }
    }

    pub(crate) fn of_mut(&mut self, file: RegisterFile) -> Option<&mut T> {
        match file {
            RegisterFile::Vector => Some(&mut self.vgprs),
            RegisterFile::Accumulator => Some(&mut self.agprs),
            RegisterFile::Scalar => Some(&mut self.sgprs),
            _ => None,
        }
    }

    /// Changes each in the same way.
    pub fn map<U>(self, change: impl Fn(T) -> U) -> PerFile<U> {
        PerFile { vgprs: change(self.vgprs), agprs: change(self.agprs), sgprs: change(self.sgprs) }
    }
}

/// The highest number in each file, plus one.
pub(super) fn used_registers(function: &Function) -> PerFile<u32> {
    let mut used = PerFile::<u32>::default();
    for each in (0..function.steps().len()).flat_map(|step| function.uses(step)) {
        let Some(count) = used.of_mut(each.registers.file) else { continue };
        *count = (*count).max(u32::from(each.registers.first) + u32::from(each.registers.count));
    }
    used
}
