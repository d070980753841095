//! Lists and ranges in running text.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::Cpu;
use crate::isa::Bits;

/// `a, b and c`
pub(crate) fn list(items: &[String]) -> String {
    match items {
        [] => String::new(),
        [only] => only.clone(),
        [others @ .., last] => format!("{} and {last}", others.join(", ")),
    }
}

/// Each item once, in the order that they first come.
pub(crate) fn distinct(items: impl Iterator<Item = String>) -> Vec<String> {
    let mut distinct = Vec::new();
    for item in items {
        if !distinct.contains(&item) {
            distinct.push(item);
        }
    }
    distinct
}

/// `bit 7`, or `bits 15:14 and 3`
pub(super) fn bit_ranges(runs: impl IntoIterator<Item = Bits>) -> String {
    let runs: Vec<Bits> = runs.into_iter().collect();
    let range = |run: &Bits| {
        if run.width == 1 {
            format!("{}", run.low)
        } else {
            format!("{}:{}", run.end() - 1, run.low)
        }
    };
    let noun = if matches!(runs[..], [Bits { width: 1, .. }]) { "bit" } else { "bits" };
    format!("{noun} {}", list(&runs.iter().map(range).collect::<Vec<_>>()))
}

/// `bit 10 cleared and bits 3:2 set`: what flipping the `wrong` bits of `head` comes to.
pub(super) fn bit_changes(wrong: u128, head: u128, cleared: &str) -> String {
    let changes = [(wrong & head, cleared), (wrong & !head, "set")]
        .into_iter()
        .filter(|&(mask, _)| mask != 0);
    list(
        &changes
            .map(|(mask, change)| format!("{} {change}", bit_ranges(runs_of(mask))))
            .collect::<Vec<_>>(),
    )
}

/// The runs of set bits, highest first.
fn runs_of(mask: u128) -> Vec<Bits> {
    let mut runs: Vec<Bits> = Vec::new();
    for bit in (0..128).rev().filter(|bit| mask >> bit & 1 == 1) {
        match runs.last_mut() {
            Some(last) if last.low == bit + 1 && last.low % 32 != 0 => {
                *last = Bits::new(bit, last.width + 1)
            }
            _ => runs.push(Bits::new(bit, 1)),
        }
    }
    runs
}

/// Decimal where that reads the same as hex.
pub(super) fn number(value: u32) -> String {
    if value < 10 { format!("{value}") } else { format!("{value:#x}") }
}

/// As the listing shows code.
pub(super) fn dwords(bytes: &[u8]) -> String {
    let dwords =
        bytes.as_chunks().0.iter().map(|&dword| format!("{:08x}", u32::from_le_bytes(dword)));
    dwords.collect::<Vec<_>>().join(" ")
}

/// `gfx906 and gfx1010 to gfx1013`, in the order of their numbers. Generic targets have none, and are left out.
pub(crate) fn cpus(chosen: &[Cpu]) -> String {
    let chosen = chosen.iter().fold(0_u128, |set, cpu| set | 1 << cpu.index());
    let all = Cpu::by_number();
    let mut names: Vec<String> = Vec::new();
    for run in all.split(|cpu| chosen >> cpu.index() & 1 == 0) {
        match run {
            _ if run.len() == all.len() => return "every CPU".into(),
            [first, _, .., last] => names.push([first.name(), " to ", last.name()].concat()),
            _ => names.extend(run.iter().map(|cpu| cpu.name().into())),
        }
    }
    list(&names)
}
