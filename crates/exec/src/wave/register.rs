//! One numbering for the registers of a wave.

use gfxlens_decoder::Cpu;
use gfxlens_decoder::facts::{RegisterFile, Registers, SpecialRegister};
use std::fmt;
use std::ops::Range;

/// One dword of a wave's registers. It displays as its name in assembly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Register(pub(super) u16);

const VECTORS: Range<u16> = 0..1024;
const ACCUMULATORS: Range<u16> = 1024..1280;
/// VCC follows them, since a tuple of SGPRs can run on into it.
const SCALARS: Range<u16> = 1280..1386;
const TEMPORARIES: Range<u16> = 1400..1416;
const FILES: [(&str, Range<u16>); 4] =
    [("v", VECTORS), ("a", ACCUMULATORS), ("s", SCALARS), ("ttmp", TEMPORARIES)];

/// Those that follow the SGPRs, with how many dwords each has.
const SPECIALS: [(SpecialRegister, u16); 7] = {
    use SpecialRegister::*;
    [(Vcc, 2), (Exec, 2), (Scc, 1), (M0, 1), (Mode, 1), (FlatScratch, 2), (XnackMask, 2)]
};

fn specials() -> impl Iterator<Item = (SpecialRegister, Range<u16>)> {
    SPECIALS.into_iter().scan(SCALARS.end, |next, (special, dwords)| {
        *next += dwords;
        Some((special, *next - dwords..*next))
    })
}

impl Register {
    pub(crate) const VCC: Register = Register(SCALARS.end);
    pub(crate) const EXEC: Register = Register(SCALARS.end + 2);
    pub(crate) const SCC: Register = Register(SCALARS.end + 4);
    pub(crate) const M0: Register = Register(SCALARS.end + 5);
    pub(crate) const MODE: Register = Register(SCALARS.end + 6);
    pub(super) const COUNT: usize = TEMPORARIES.end as usize;

    /// The first of some registers, if a wave here has them all.
    pub(crate) fn first_of(registers: Registers) -> Option<Register> {
        let file = match registers.file {
            RegisterFile::Vector => VECTORS,
            RegisterFile::Accumulator => ACCUMULATORS,
            RegisterFile::Scalar => SCALARS.start..Register::EXEC.0,
            RegisterFile::TrapTemporary => TEMPORARIES,
            RegisterFile::Special(own) => specials().find(|(special, _)| *special == own)?.1,
            _ => return None,
        };
        let first = file.start + registers.first;
        (first + u16::from(registers.count) <= file.end).then_some(Register(first))
    }

    /// Each dword of some registers, or none if a wave here lacks any.
    pub fn all_of(registers: Registers) -> impl Iterator<Item = Register> {
        Register::first_of(registers)
            .into_iter()
            .flat_map(move |first| first.and_following(registers.count.into()))
    }

    /// So many from this one on, as far as there are any.
    pub fn and_following(self, count: u32) -> impl Iterator<Item = Register> + Clone {
        (self.0..Register::COUNT as u16).take(count as usize).map(Register)
    }

    /// The first of those with this name, and how many they are: `v1`, `s[4:7]`, `vcc` or `exec_lo`.
    pub fn named(name: &str) -> Option<(Register, u32)> {
        let special = specials().find_map(|(special, dwords)| {
            match (name.strip_prefix(special.name())?, dwords.len()) {
                ("", count) => Some((Register(dwords.start), count as u32)),
                ("_lo", 2) => Some((Register(dwords.start), 1)),
                ("_hi", 2) => Some((Register(dwords.start + 1), 1)),
                _ => None,
            }
        });
        special.or_else(|| {
            FILES.iter().find_map(|(prefix, file)| {
                let numbers = name.strip_prefix(prefix)?;
                let numbers = numbers
                    .strip_prefix('[')
                    .map_or(Some(numbers), |rest| rest.strip_suffix(']'))?;
                let (first, last) = numbers.split_once(':').unwrap_or((numbers, numbers));
                let (first, last): (u16, u16) =
                    (first.trim().parse().ok()?, last.trim().parse().ok()?);
                (first <= last && usize::from(last) < file.len())
                    .then(|| (Register(file.start + first), u32::from(last - first) + 1))
            })
        })
    }

    /// Whether each lane has its own.
    pub fn is_vector(self) -> bool {
        self.0 < ACCUMULATORS.end
    }

    /// Whether a GPU has it, if it is a vector register. Any other is taken to be there.
    pub(crate) fn exists_on(self, cpu: Cpu) -> bool {
        match self.0 {
            _ if ACCUMULATORS.contains(&self.0) => cpu.is_among("gfx908 @gfx90a..gfx942"),
            256.. if self.is_vgpr() => cpu.is_among("@gfx1250.."),
            _ => true,
        }
    }

    /// Whether it is a VGPR, and not an AGPR.
    pub(crate) fn is_vgpr(self) -> bool {
        VECTORS.contains(&self.0)
    }

    /// The one that is so many dwords on, which the caller knows to be there.
    pub(crate) fn plus(self, dwords: u32) -> Register {
        Register(self.0 + dwords as u16)
    }

    /// The same, if so many `dwords` from there are still in this one's file.
    pub(crate) fn indexed(self, index: i128, dwords: u32) -> Option<Register> {
        let (_, file) = FILES.iter().find(|(_, file)| file.contains(&self.0))?;
        let first = u16::try_from(i128::from(self.0) + index).ok()?;
        (file.start <= first && u32::from(first) + dwords <= file.end.into())
            .then_some(Register(first))
    }

    /// The name of so many dwords from this one.
    pub fn name_of(self, dwords: u32) -> String {
        let file = FILES.iter().find(|(_, file)| file.contains(&self.0));
        if let Some((prefix, file)) = file {
            let first = u32::from(self.0 - file.start);
            return match dwords {
                0 | 1 => format!("{prefix}{first}"),
                _ => format!("{prefix}[{first}:{}]", first + dwords - 1),
            };
        }
        let (special, own) =
            specials().find(|(_, own)| own.contains(&self.0)).expect("it is in no file");
        let half = if dwords as usize >= own.len() {
            ""
        } else if self.0 == own.start {
            "_lo"
        } else {
            "_hi"
        };
        [special.name(), half].concat()
    }
}

impl fmt::Display for Register {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name_of(1))
    }
}
