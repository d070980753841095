//! The same instruction on every CPU, grouped by result.

use crate::model::target::with_cpu;
use gfxlens_decoder::port::{FieldMove, Port};
use gfxlens_decoder::{Attribute, Cpu, Instruction, Target};

/// What becomes of the instruction on some CPUs.
pub struct Outcome {
    /// On the first of them, or why there is none.
    pub port: Result<Port, String>,
    pub cpus: Vec<Cpu>,
}

/// As switching to `cpu` gives, but in the same wave size if it has that.
pub fn target_on(current: Target, cpu: Cpu) -> Target {
    let sizes = [Attribute::WAVE32, Attribute::WAVE64];
    let size = cpu.attributes().find(|size| sizes.contains(size) && current.has(*size));
    let target = with_cpu(current, cpu);
    size.map_or(target, |size| target.with(size, true))
}

/// Those that have it come first, each kind from the oldest CPU on.
pub fn outcomes(instruction: &Instruction, current: Target) -> Vec<Outcome> {
    let mut outcomes: Vec<Outcome> = Vec::new();
    let mut last: Option<(Target, usize)> = None;
    for cpu in Cpu::all() {
        let target = if cpu == current.cpu() { current } else { target_on(current, cpu) };
        let index = match last {
            Some((last, index)) if last.decodes_like(target) => index,
            _ => {
                // Without the name, CPUs that lack it for one reason fall in one group.
                let port = instruction.port(target).map_err(|reason| {
                    let reason = reason.to_string();
                    let subject =
                        if reason.starts_with(cpu.name()) { "This GPU" } else { "this GPU" };
                    reason.replace(cpu.name(), subject)
                });
                outcomes.iter().position(|known| is_alike(&known.port, &port)).unwrap_or_else(
                    || {
                        let index =
                            outcomes.partition_point(|known| known.port.is_ok() || port.is_err());
                        outcomes.insert(index, Outcome { port, cpus: Vec::new() });
                        index
                    },
                )
            }
        };
        outcomes[index].cpus.push(cpu);
        last = Some((target, index));
    }
    outcomes
}

fn is_alike(a: &Result<Port, String>, b: &Result<Port, String>) -> bool {
    match (a, b) {
        (Ok(a), Ok(b)) => {
            a.instruction.bytes() == b.instruction.bytes()
                && a.instruction.text() == b.instruction.text()
                && (&a.moves, &a.caveats) == (&b.moves, &b.caveats)
        }
        _ => a.as_ref().err() == b.as_ref().err(),
    }
}

/// `25:18 → 18:13`, `new at 56` or `14 → gone`
pub fn movement(field: &FieldMove) -> String {
    let bits = |runs: &[(u8, u8)]| {
        let run = |&(high, low): &(u8, u8)| {
            if high == low { low.to_string() } else { format!("{high}:{low}") }
        };
        runs.iter().map(run).collect::<Vec<_>>().join(",")
    };
    match (&field.old_bits[..], &field.new_bits[..]) {
        ([], new) => format!("new at {}", bits(new)),
        (old, []) => format!("{} → gone", bits(old)),
        (old, new) => format!("{} → {}", bits(old), bits(new)),
    }
}
