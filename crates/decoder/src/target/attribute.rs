//! Attributes: the features that `--mattr` can switch.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use super::Generation::{Gfx6, Gfx7, Gfx10};
use super::consulted::features_consulted;
use super::feature::FEATURES;
use super::target_id::without_settings;
use super::{Cpu, Features, Product, Target, UnknownCpu, product};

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

    /// Whether a program chooses it, where other attributes say what the hardware has.
    pub(crate) fn is_mode(self) -> bool {
        Features::MODES.contains(self.0)
    }

    /// One line on what it changes.
    pub fn description(self) -> &'static str {
        FEATURES[self.0.bits().ilog2() as usize].1
    }
}

fn attributes_in(features: Features) -> impl Iterator<Item = Attribute> {
    (0..FEATURES.len())
        .map(|index| Attribute(Features::from_bits(1 << index)))
        .filter(move |attribute| features.contains(attribute.0))
}

impl Cpu {
    /// The attributes worth offering for this CPU: the modes that it has, and those in which the CPUs
    /// of its generation differ. Both wave sizes are among them where it has both.
    pub fn attributes(self) -> impl Iterator<Item = Attribute> {
        let siblings =
            Cpu::all().filter(|cpu| cpu.generation() == self.generation()).map(Cpu::features);
        let (some, all) = siblings.fold((Features::NONE, self.features()), |(some, all), own| {
            (some.with(own), all.within(own))
        });
        let wave_sizes = if self.has_both_wave_sizes() { WAVE_SIZES } else { Features::NONE };
        attributes_in(
            some.without(all)
                .with(wave_sizes)
                .with(Features::REAL_TRUE16)
                .within(self.switchable()),
        )
    }

    /// The attributes that change how some bytes decode on this CPU.
    fn switchable(self) -> Features {
        let read_by_operands = match self.generation() {
            Gfx6 | Gfx7 => Features::NONE,
            generation if generation < Gfx10 => Features::UNPACKED_D16,
            _ => Features::GFX10_B_ENCODING,
        };
        features_consulted(self.generation())
            .with(read_by_operands)
            .with(WAVE_SIZES)
            .within(Features::SWITCHABLE)
    }

    /// The settings in a target id change no encoding.
    fn from_mcpu(id: &str, warnings: &mut Vec<TargetWarning>) -> Result<Cpu, UnknownCpu> {
        let cpu = Cpu::from_target_id(id)?;
        let name = without_settings(id);
        // Nearly every call has one of LLVM's names, and so need not search the products.
        if name != cpu.name()
            && let Some(caveat) = product::named(name).and_then(Product::caveat)
        {
            TargetWarning::add(warnings, caveat);
        }
        let unknown = id.trim().split(':').skip(1).filter(|setting| {
            !matches!(setting.strip_suffix(['+', '-']), Some("xnack" | "sramecc"))
        });
        for setting in unknown {
            let message = format!("the target id's setting {setting:?} has no effect here");
            TargetWarning::add(warnings, message);
        }
        Ok(cpu)
    }
}

/// Something in `--mcpu` or `--mattr` that had no effect, is only approximate, or contradicts something else.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TargetWarning(String);

impl TargetWarning {
    /// A paste or a link can hold millions of attributes, so the list is capped.
    fn add(warnings: &mut Vec<TargetWarning>, message: String) {
        const MOST: usize = 100;
        match warnings.len() {
            ..MOST => warnings.push(TargetWarning(message)),
            MOST => warnings.push(TargetWarning("further warnings are not listed".into())),
            _ => {}
        }
    }
}

impl fmt::Display for TargetWarning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Target {
    /// Reads `--mcpu` as [`Cpu::from_target_id`] does, and `--mattr` as LLVM does.
    pub fn parse(mcpu: &str, mattr: &str) -> Result<(Target, Vec<TargetWarning>), UnknownCpu> {
        let mut warnings = Vec::new();
        let cpu = Cpu::from_mcpu(mcpu, &mut warnings)?;
        let mut warn = |message: String| TargetWarning::add(&mut warnings, message);
        let (mut on, mut off) = (Features::NONE, Features::NONE);
        for item in mattr.split(',').map(str::trim).filter(|item| !item.is_empty()) {
            let name = item.strip_prefix(['+', '-']).unwrap_or(item);
            let Some(feature) =
                Features::named(name).filter(|&feature| cpu.switchable().contains(feature))
            else {
                warn(format!("the attribute {item:?} has no effect here, on {}", cpu.name()));
                continue;
            };
            let (sign, same, opposite) = if item.starts_with('-') {
                ('-', &mut off, &mut on)
            } else {
                ('+', &mut on, &mut off)
            };
            if opposite.contains(feature) {
                warn(format!(
                    "+{name} contradicts -{name}; as in LLVM the later one, {sign}{name}, wins"
                ));
            }
            (*same, *opposite) = (same.with(feature), opposite.without(feature));
        }
        if on.contains(Features::of("mad-mix-insts fma-mix-insts")) {
            warn(
                "+mad-mix-insts contradicts +fma-mix-insts; as in LLVM, +fma-mix-insts wins".into(),
            );
        }

        // LLVM gives a wave size to the older CPUs before it reads the list, and to the newer ones after.
        let default_size = cpu.features().within(WAVE_SIZES);
        let unsettled = if cpu.generation() >= Gfx10 { default_size } else { Features::NONE };
        let features = cpu.features().without(unsettled).with(on).without(off);
        let asked = features.within(WAVE_SIZES);
        let size =
            if asked == WAVE_SIZES || asked == Features::NONE { default_size } else { asked };
        let winner = Attribute(size).name();
        if asked == WAVE_SIZES {
            warn(format!(
                "wavefrontsize32 contradicts wavefrontsize64; as in LLVM, {winner} wins on {}",
                cpu.name()
            ));
        } else if off.contains(size) {
            warn(format!(
                "-{winner} has no effect here without +{}",
                Attribute(WAVE_SIZES.without(size)).name()
            ));
        }
        Ok((
            Target { features: features.without(WAVE_SIZES).with(size), ..Target::new(cpu) },
            warnings,
        ))
    }

    /// Whether the attribute is on.
    pub fn has(self, attribute: Attribute) -> bool {
        self.features.contains(attribute.0)
    }

    /// Switches an attribute, if it means anything on this CPU. Switching one wave size switches the other the opposite way.
    #[must_use]
    pub fn with(self, attribute: Attribute, on: bool) -> Target {
        if !self.cpu.switchable().contains(attribute.0) {
            return self;
        }
        let opposite = if WAVE_SIZES.contains(attribute.0) {
            WAVE_SIZES.without(attribute.0)
        } else {
            Features::NONE
        };
        let (gained, lost) = if on { (attribute.0, opposite) } else { (opposite, attribute.0) };
        Target { features: self.features.with(gained).without(lost), ..self }
    }

    /// This target with an attribute turned the other way.
    pub(crate) fn toggled(self, attribute: Attribute) -> Target {
        self.with(attribute, !self.has(attribute))
    }

    /// How `--mattr` spells turning an attribute the other way.
    pub(crate) fn toggle_text(self, attribute: Attribute) -> String {
        format!("{}{}", if self.has(attribute) { '-' } else { '+' }, attribute.name())
    }

    /// The shortest `--mattr` that gives this target; empty for the defaults.
    pub fn mattr(self) -> String {
        let default = Target::new(self.cpu);
        let changed = attributes_in(Features::SWITCHABLE)
            .filter(|&attribute| self.has(attribute) != default.has(attribute));
        // Asking for wave64 is enough to leave wave32, but not the other way round.
        let needed =
            changed.filter(|&attribute| attribute != Attribute::WAVE32 || self.has(attribute));
        needed.map(|attribute| default.toggle_text(attribute)).collect::<Vec<_>>().join(",")
    }
}
