//! Attributes: the features that `--mattr` can switch.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use super::feature::FEATURES;
use super::{Cpu, Features, Target, UnknownCpu};

const WAVE_SIZES: Features = Features::WAVE32.with(Features::WAVE64);

/// A switch of `--mattr`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Attribute(Features);

impl Attribute {
    /// `wavefrontsize32`
    pub const WAVE32: Attribute = Attribute(Features::WAVE32);
    /// `wavefrontsize64`
    pub const WAVE64: Attribute = Attribute(Features::WAVE64);
    /// `real-true16`
    pub const REAL_TRUE16: Attribute = Attribute(Features::REAL_TRUE16);

    /// LLVM's name.
    pub fn name(self) -> &'static str {
        FEATURES[self.0.bits().ilog2() as usize].0
    }

    /// One line on what it changes.
    pub fn description(self) -> &'static str {
        FEATURES[self.0.bits().ilog2() as usize].1
    }
}

impl Cpu {
    /// The attributes worth offering for this CPU. Both wave sizes are among them where it has both.
    pub fn attributes(self) -> impl Iterator<Item = Attribute> {
        (0..FEATURES.len()).map(|index| Attribute(Features::from_bits(1 << index)))
    }
}

/// Something in `--mattr` that had no effect, or that contradicts something else.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TargetWarning(String);

impl fmt::Display for TargetWarning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Target {
    /// Reads `--mcpu` and `--mattr` as LLVM does.
    pub fn parse(mcpu: &str, mattr: &str) -> Result<(Target, Vec<TargetWarning>), UnknownCpu> {
        let cpu = Cpu::from_name(mcpu).ok_or_else(|| UnknownCpu(mcpu.into()))?;
        let mut warnings = Vec::new();
        // LLVM applies the list to a CPU with no wave size, and settles that afterwards.
        let mut features = cpu.features().without(WAVE_SIZES);
        for item in mattr.split(',').map(str::trim).filter(|item| !item.is_empty()) {
            match Features::named(item.strip_prefix(['+', '-']).unwrap_or(item)) {
                Some(feature) if item.starts_with('-') => features = features.without(feature),
                Some(feature) => features = features.with(feature),
                None => warnings
                    .push(TargetWarning(format!("the attribute {item:?} has no effect here"))),
            }
        }
        if features.contains(WAVE_SIZES) {
            warnings.push(TargetWarning(
                "+wavefrontsize32 contradicts +wavefrontsize64; as in LLVM, wave32 wins".into(),
            ));
            features = features.without(Features::WAVE64);
        }
        if !features.intersects(WAVE_SIZES) {
            features = features.with(cpu.features());
        }
        Ok((Target { features, ..Target::new(cpu) }, warnings))
    }

    /// Whether the attribute is on.
    pub fn has(self, attribute: Attribute) -> bool {
        self.features.contains(attribute.0)
    }

    /// Switches an attribute. Switching one wave size switches the other the opposite way.
    #[must_use]
    pub fn with(self, attribute: Attribute, on: bool) -> Target {
        let opposite = if WAVE_SIZES.contains(attribute.0) {
            WAVE_SIZES.without(attribute.0)
        } else {
            Features::NONE
        };
        let (gained, lost) = if on { (attribute.0, opposite) } else { (opposite, attribute.0) };
        Target { features: self.features.with(gained).without(lost), ..self }
    }

    /// The shortest `--mattr` that gives this target; empty for the defaults.
    pub fn mattr(self) -> String {
        let default = Target::new(self.cpu);
        let changed = self
            .cpu
            .attributes()
            .filter(|&attribute| self.has(attribute) != default.has(attribute));
        let needed =
            changed.filter(|&attribute| self.has(attribute) || !WAVE_SIZES.contains(attribute.0));
        let items = needed.map(|attribute| {
            format!("{}{}", if self.has(attribute) { '+' } else { '-' }, attribute.name())
        });
        items.collect::<Vec<_>>().join(",")
    }
}
