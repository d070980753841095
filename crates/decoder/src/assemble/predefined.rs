//! The constants that LLVM gives every program.

use crate::operand::version_constant;
use crate::target::Cpu;

/// The value of a constant that needs no definition, such as `.amdgcn.gfx_generation_number`.
///
/// ```
/// use gfxlens_decoder::{Cpu, assemble::predefined};
///
/// let cpu = Cpu::from_name("gfx90a").unwrap();
/// assert_eq!(predefined(".option.machine_version_stepping", cpu), Some(10));
/// ```
pub fn predefined(name: &str, cpu: Cpu) -> Option<i64> {
    let part = match name {
        ".amdgcn.gfx_generation_number" | ".option.machine_version_major" => 0,
        ".amdgcn.gfx_generation_minor" | ".option.machine_version_minor" => 1,
        ".amdgcn.gfx_generation_stepping" | ".option.machine_version_stepping" => 2,
        _ => return version_constant(name).map(i64::from),
    };
    let number = cpu.name().strip_prefix("gfx")?;
    let digits = match number.strip_suffix("-generic") {
        Some(family) => family.split('-').nth(part).unwrap_or("0"),
        None => {
            let (major, rest) = number.split_at(number.len() - 2);
            [major, &rest[..1], &rest[1..]][part]
        }
    };
    i64::from_str_radix(digits, if part == 0 { 10 } else { 16 }).ok()
}
