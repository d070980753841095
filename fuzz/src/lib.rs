//! What the fuzz targets share: how an input names its settings, and the seeds.
//!
//! What each target asserts is in the `checks` module of a crate's tests, where seeded property
//! tests use it too.

pub mod seeds;

use gfxlens_decoder::{Cpu, Target};
use gfxlens_input::{ByteOrder, Options};

/// The first bytes of an input, which say how to read the rest.
#[derive(Clone, Copy, Default)]
pub struct Settings {
    /// An index of [`Cpu::all`].
    cpu: u8,
    /// A bit for each of the CPU's attributes that differs from its default.
    switches: u16,
    /// A bit for each option of the reader.
    choices: u8,
}

impl Settings {
    pub fn split(input: &[u8]) -> Option<(Settings, &[u8])> {
        let (&[cpu, low, high, choices], rest) = input.split_first_chunk()?;
        Some((Settings { cpu, switches: u16::from_le_bytes([low, high]), choices }, rest))
    }

    /// The reverse of [`split`](Self::split).
    fn before(self, rest: &[u8]) -> Vec<u8> {
        [&[self.cpu][..], &self.switches.to_le_bytes(), &[self.choices], rest].concat()
    }

    fn of(target: Target) -> Settings {
        let (cpu, defaults) = (target.cpu(), Target::new(target.cpu()));
        let changed = cpu.attributes().zip(0..).filter(|&(a, _)| target.has(a) != defaults.has(a));
        Settings {
            cpu: Cpu::all().take_while(|&other| other != cpu).count() as u8,
            switches: changed.map(|(_, bit)| 1 << bit).sum(),
            choices: 0,
        }
    }

    pub fn target(self) -> Target {
        let cpu = Cpu::all().nth(usize::from(self.cpu) % Cpu::all().count()).unwrap();
        let changed = cpu.attributes().zip(0..).filter(|(_, bit)| self.switches >> bit & 1 == 1);
        changed.fold(Target::new(cpu), |target, (a, _)| target.with(a, !target.has(a)))
    }

    /// So near the top that the addresses of the code wrap around, or else 0.
    pub fn address(self) -> u64 {
        if self.has(0) { u64::MAX - 9 } else { 0 }
    }

    pub fn options(self) -> Options {
        use ByteOrder::{Dwords, Halfwords, Memory, Qwords};
        let order = [Memory, Dwords, Halfwords, Qwords][usize::from(self.choices >> 6)];
        let mut options = Options::default().with_byte_order(self.has(1).then_some(order));
        options.address = self.has(0).then(|| self.address());
        options.skip = self.has(2).then_some(usize::from(self.switches >> 8));
        options.mcpu = (!self.has(3)).then(|| self.target().cpu().name().into());
        options.mattr = Some(self.target().mattr()).filter(|mattr| !mattr.is_empty());
        options.mark_text = !self.has(4);
        options
    }

    /// Whether to take a target's second way, such as with each line as an input of its own.
    pub fn is_second_way(self) -> bool {
        self.has(5)
    }

    fn has(self, bit: u8) -> bool {
        self.choices >> bit & 1 == 1
    }
}
