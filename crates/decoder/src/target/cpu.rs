//! The CPUs, by LLVM's names.

use alloc::vec::Vec;
use core::cmp::Reverse;
use core::fmt;
use core::mem::replace;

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

    /// Those that are hardware, in the order of the numbers in their names.
    pub(crate) fn by_number() -> &'static [Cpu] {
        static SORTED: ([Cpu; CPUS.len()], usize) = {
            let (mut sorted, mut count, mut index) = ([Cpu(0); CPUS.len()], 0, 0);
            while index < CPUS.len() {
                if let Some(number) = number_in(CPUS[index].name) {
                    let mut place = count;
                    while place > 0
                        && number_in(CPUS[sorted[place - 1].index()].name).unwrap() > number
                    {
                        sorted[place] = sorted[place - 1];
                        place -= 1;
                    }
                    sorted[place] = Cpu(index as u8);
                    count += 1;
                }
                index += 1;
            }
            (sorted, count)
        };
        &SORTED.0[..SORTED.1]
    }

    /// Its place in [`all`](Self::all).
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    /// Takes LLVM's name or an alias, in either case. [`from_target_id`](Self::from_target_id) takes more.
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

    pub(super) fn names(self) -> impl Iterator<Item = &'static str> {
        [self.name()].into_iter().chain(self.aliases().iter().copied())
    }

    /// `RDNA 4`
    pub fn family(self) -> &'static str {
        self.row().family.name
    }

    /// The first or best known of the CPUs that share its encodings: `gfx9`, `gfx90a`, `gfx12`.
    pub fn generation_name(self) -> &'static str {
        self.generation().name()
    }

    /// `Radeon RX 9070`; empty where no product is known.
    pub fn products(self) -> &'static str {
        self.row().products
    }

    /// The CPU that the low byte of an ELF file's `e_flags` stands for.
    pub fn from_elf_number(number: u8) -> Option<Cpu> {
        Cpu::all().find(|cpu| cpu.row().elf_number == number)
    }

    /// Whether it is no hardware, but what a family has in common: `gfx11-generic`.
    pub fn is_generic(self) -> bool {
        self.name().ends_with("-generic")
    }

    /// Whether code for this CPU runs on `other`: it is the same, or a generic one that covers it.
    pub fn runs_on(self, other: Cpu) -> bool {
        let mut families = [self.row().family].into_iter().chain(self.row().also_runs_on);
        self == other || self.is_generic() && families.any(|family| family.name == other.family())
    }

    /// Its place among the CPUs that people meet most often, from 1. It breaks ties in a guess.
    pub fn commonness(self) -> Option<u8> {
        self.row().commonness
    }

    /// Whether no CPU of its family is among the common ones.
    pub fn is_rare(self) -> bool {
        self.relatives().all(|cpu| cpu.commonness().is_none())
    }

    /// Whether it is a common CPU, nearly all of whose code later ones decode too.
    pub fn is_extended(self) -> bool {
        self.row().is_extended
    }

    /// Of each family, the CPU with the most instructions. Any real code fits one of them well.
    pub fn representatives() -> impl Iterator<Item = Cpu> {
        let merit = |cpu: &Cpu| {
            let features = cpu.features().within(cpu.telling_features());
            (features.bits().count_ones(), cpu.commonness().is_some(), Reverse(*cpu))
        };
        Cpu::all().filter(move |&cpu| cpu.relatives().max_by_key(merit) == Some(cpu))
    }

    /// The CPUs of its family, itself among them.
    fn relatives(self) -> impl Iterator<Item = Cpu> {
        let is_related = |row: &&Row| row.family.name == self.family();
        let (before, rest) = CPUS.split_at(self.0.into());
        let first = before.len() - before.iter().rev().take_while(is_related).count();
        let end = before.len() + rest.iter().take_while(is_related).count();
        (first as u8..end as u8).map(Cpu)
    }

    /// The features that bear on how bytes decode and fit in its generation.
    pub(super) fn telling_features(self) -> Features {
        const READ_BY_CODE: Features = Features::of(
            "wavefrontsize32 unpacked-d16-vmem gfx10_b-encoding gfx950-insts mai-insts",
        );
        super::consulted::features_consulted(self.generation()).with(READ_BY_CODE)
    }

    /// Whether a program chooses between wave32 and wave64.
    pub(crate) fn has_both_wave_sizes(self) -> bool {
        self.generation() >= Generation::Gfx10 && self.generation() != Generation::Gfx1250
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

/// A generic CPU has none.
const fn number_in(name: &str) -> Option<u32> {
    match u32::from_str_radix(name.split_at("gfx".len()).1, 16) {
        Ok(number) => Some(number),
        Err(_) => None,
    }
}

impl fmt::Debug for Cpu {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

pub(crate) fn edit_distance(a: &str, b: &str) -> usize {
    let mut row: Vec<usize> = (0..=b.len()).collect();
    for (i, x) in a.bytes().enumerate() {
        let mut diagonal = replace(&mut row[0], i + 1);
        for (j, y) in b.bytes().enumerate() {
            let cost = (diagonal + usize::from(!x.eq_ignore_ascii_case(&y)))
                .min(row[j] + 1)
                .min(row[j + 1] + 1);
            diagonal = replace(&mut row[j + 1], cost);
        }
    }
    row[b.len()]
}
