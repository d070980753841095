//! The targets to check: each CPU in each of its wave sizes and true16 modes.

use anyhow::Result;
use gfxlens_decoder::{Attribute, Cpu, Target};

/// The CPUs of these names, or all of them if there are no names.
pub fn cpus(names: &[String]) -> Result<Vec<Cpu>> {
    if names.is_empty() {
        return Ok(Cpu::all().collect());
    }
    names.iter().map(|name| Ok(Target::parse(name, "")?.0.cpu())).collect()
}

/// These CPUs by family, oldest first.
pub fn families(cpus: &[Cpu]) -> Vec<Vec<Cpu>> {
    let in_order: Vec<Cpu> = Cpu::all().filter(|cpu| cpus.contains(cpu)).collect();
    in_order.chunk_by(|a, b| a.family() == b.family()).map(<[Cpu]>::to_vec).collect()
}

/// The CPU's defaults first.
pub fn variants(cpu: Cpu) -> Vec<Target> {
    let offers = |attribute| cpu.attributes().any(|offered| offered == attribute);
    let switches = [
        (Attribute::WAVE64, offers(Attribute::WAVE32) && offers(Attribute::WAVE64)),
        (Attribute::REAL_TRUE16, offers(Attribute::REAL_TRUE16)),
    ];
    let mut targets = vec![Target::new(cpu)];
    for (attribute, _) in switches.into_iter().filter(|&(_, offered)| offered) {
        let switched = targets.iter().map(|target| target.with(attribute, !target.has(attribute)));
        targets.extend(switched.collect::<Vec<_>>());
    }
    targets
}

/// `gfx1200`, or `gfx1200:+wavefrontsize64,+real-true16`.
pub fn name(target: Target) -> String {
    format!("{}:{}", target.cpu().name(), target.mattr()).trim_end_matches(':').to_owned()
}
