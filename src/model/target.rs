//! Choosing a target.

use gfxlens_decoder::{Cpu, Target};

/// What the page opens on, and assumes for a link that names no CPU.
pub const DEFAULT_CPU: &str = "gfx1200";

pub fn default_target() -> Target {
    Target::new(Cpu::from_name(DEFAULT_CPU).expect("the decoder knows the default CPU"))
}

/// Moves to another CPU, keeping the switches that the user changed where it has them too.
pub fn with_cpu(old: Target, cpu: Cpu) -> Target {
    let old_defaults = Target::new(old.cpu());
    cpu.attributes()
        .filter(|&attribute| old.has(attribute) != old_defaults.has(attribute))
        .fold(Target::new(cpu), |target, attribute| target.with(attribute, old.has(attribute)))
}

/// The target's settings, such as `-dl-insts`, of attributes that its CPU does not offer.
pub fn unoffered_attributes(target: Target) -> Vec<String> {
    let is_offered = |name: &str| target.cpu().attributes().any(|offered| offered.name() == name);
    let mattr = target.mattr();
    let settings = mattr.split_terminator(',');
    settings.filter(|setting| !is_offered(&setting[1..])).map(str::to_owned).collect()
}

/// Takes back one of [`unoffered_attributes`].
pub fn without(target: Target, setting: &str) -> Target {
    let mattr = target.mattr();
    let others: Vec<&str> = mattr.split(',').filter(|&other| other != setting).collect();
    Target::parse(target.cpu().name(), &others.join(",")).map_or(target, |(target, _)| target)
}

/// Groups `cpus`, which are in the order of [`Cpu::all`], by family. Those closest in age to `current` lead.
pub fn families_nearest_first(cpus: &[Cpu], current: Cpu) -> Vec<&[Cpu]> {
    let mut all_families: Vec<&str> = Cpu::all().map(Cpu::family).collect();
    all_families.dedup();
    let age = |cpu: Cpu| all_families.iter().take_while(|&&family| family != cpu.family()).count();
    let mut families: Vec<&[Cpu]> = cpus.chunk_by(|a, b| a.family() == b.family()).collect();
    families.sort_by_key(|family| age(family[0]).abs_diff(age(current)));
    families
}
