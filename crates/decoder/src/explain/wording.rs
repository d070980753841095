//! Lists and ranges in running text.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Display, Write};

use crate::Cpu;
use crate::isa::Bits;

/// `a, b and c`
pub(crate) fn list(items: &[String]) -> String {
    listed(items.iter()).to_string()
}

/// The same, for a place in a longer text.
pub(super) fn listed(items: impl Iterator<Item: Display> + Clone) -> impl Display {
    fmt::from_fn(move |f| {
        let mut rest = items.clone().peekable();
        rest.next().map_or(Ok(()), |first| first.fmt(f))?;
        while let Some(item) = rest.next() {
            f.write_str(if rest.peek().is_some() { ", " } else { " and " })?;
            item.fmt(f)?;
        }
        Ok(())
    })
}

/// What `format!` gives, with room for a whole sentence from the start.
pub(super) fn sentence(words: fmt::Arguments<'_>) -> String {
    let mut text = String::with_capacity(128);
    text.write_fmt(words).expect("a `String` takes any text");
    text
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
pub(super) fn bit_ranges(runs: impl IntoIterator<Item = Bits, IntoIter: Clone>) -> impl Display {
    let runs = runs.into_iter();
    let range = |run: Bits| {
        fmt::from_fn(move |f| match run.width {
            1 => run.low.fmt(f),
            _ => write!(f, "{}:{}", run.end() - 1, run.low),
        })
    };
    fmt::from_fn(move |f| {
        let is_one = runs.clone().map(|run| run.width).eq([1]);
        f.write_str(if is_one { "bit " } else { "bits " })?;
        listed(runs.clone().map(range)).fmt(f)
    })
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
pub(crate) fn cpus(chosen: &[Cpu]) -> impl Display + use<> {
    let (all, chosen) =
        (Cpu::by_number(), chosen.iter().fold(0_u128, |set, cpu| set | 1 << cpu.index()));
    let runs = all.split(|cpu| chosen >> cpu.index() & 1 == 0);
    let runs: Vec<&[Cpu]> =
        runs.flat_map(|run| run.chunks(if run.len() > 2 { run.len() } else { 1 })).collect();
    let name = move |run: &'static [Cpu]| {
        fmt::from_fn(move |f| match run {
            _ if run.len() == all.len() => f.write_str("every CPU"),
            [first, .., last] => write!(f, "{} to {}", first.name(), last.name()),
            _ => f.write_str(run[0].name()),
        })
    };
    fmt::from_fn(move |f| listed(runs.iter().copied().map(name)).fmt(f))
}
