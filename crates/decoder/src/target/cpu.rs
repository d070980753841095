//! The CPUs, by LLVM's names.

use alloc::string::String;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::fmt;

use super::cpu_table::{CPUS, Row};
use super::{Features, Generation};

/// A GPU by LLVM's name, which calls it a CPU. CPUs compare in the order of [`Cpu::all`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cpu(u8);

impl Cpu {
    /// Every CPU, oldest family first, each family in one run. Aliases are not repeated.
    pub fn all() -> impl Iterator<Item = Cpu> {
        (0..CPUS.len() as u8).map(Cpu)
    }

    /// Takes a name or an alias, in either case.
    pub fn from_name(name: &str) -> Option<Cpu> {
        Cpu::all().find(|cpu| cpu.names().any(|known| known.eq_ignore_ascii_case(name)))
    }

    /// `gfx1201`
    pub fn name(self) -> &'static str {
        self.row().name
    }

    /// Its other names, such as `fiji` and `polaris10` for gfx803.
    pub fn aliases(self) -> &'static [&'static str] {
        self.row().aliases
    }

    fn names(self) -> impl Iterator<Item = &'static str> {
        [self.name()].into_iter().chain(self.aliases().iter().copied())
    }

    /// `RDNA 4`
    pub fn family(self) -> &'static str {
        self.row().family.name
    }

    /// `Radeon RX 9070`; empty where no product is known.
    pub fn products(self) -> &'static str {
        self.row().products
    }

    /// Whether llvm-mc disassembles for it. For the oldest CPUs it only assembles.
    pub fn has_llvm_disassembler(self) -> bool {
        self.generation() >= Generation::Gfx8
    }

    pub(crate) fn generation(self) -> Generation {
        self.row().family.generation
    }

    pub(crate) fn features(self) -> Features {
        self.row().family.features.with(self.row().features)
    }

    fn row(self) -> &'static Row {
        &CPUS[usize::from(self.0)]
    }
}

impl fmt::Debug for Cpu {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// The error for a name that is no CPU. It displays with the nearest name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownCpu(pub(super) String);

impl fmt::Display for UnknownCpu {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name: String = self.0.chars().take(40).collect();
        // Among equally near names, a shared start means a shared family.
        let distance = |known: &&str| {
            let shared = name
                .bytes()
                .zip(known.bytes())
                .take_while(|(a, b)| a.eq_ignore_ascii_case(b))
                .count();
            (edit_distance(&name, known), Reverse(shared))
        };
        let nearest = Cpu::all().flat_map(Cpu::names).min_by_key(distance).unwrap_or_default();
        let wanted = squeezed(&name);
        let product =
            Cpu::all().find(|cpu| wanted.len() > 3 && squeezed(cpu.products()).contains(&wanted));
        write!(f, "unknown CPU {name:?}; ")?;
        match product {
            Some(cpu) => write!(f, "{} is the CPU of {}", cpu.name(), cpu.products()),
            // A name that is far from all would lead to the wrong architecture.
            None if 2 * edit_distance(&name, nearest) < nearest.len() => {
                write!(f, "the nearest name is {nearest}")
            }
            None => f.write_str("CPUs go by LLVM's names, such as gfx90a and gfx1100"),
        }
    }
}

impl core::error::Error for UnknownCpu {}

fn squeezed(text: &str) -> String {
    text.chars()
        .filter(char::is_ascii_alphanumeric)
        .map(|letter| letter.to_ascii_lowercase())
        .collect()
}

pub(crate) fn edit_distance(a: &str, b: &str) -> usize {
    let mut row: Vec<usize> = (0..=b.len()).collect();
    for (i, x) in a.bytes().enumerate() {
        let mut diagonal = core::mem::replace(&mut row[0], i + 1);
        for (j, y) in b.bytes().enumerate() {
            let cost = (diagonal + usize::from(!x.eq_ignore_ascii_case(&y)))
                .min(row[j] + 1)
                .min(row[j + 1] + 1);
            diagonal = core::mem::replace(&mut row[j + 1], cost);
        }
    }
    row[b.len()]
}
