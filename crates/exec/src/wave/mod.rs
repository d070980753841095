//! The state of one wave.

mod lds;
mod register;
mod settings;
mod values;
mod word;

pub(crate) use lds::Lds;
pub use register::Register;
pub use settings::BadSetting;
pub use word::Word;
pub(crate) use word::{Patch, gather, scatter};

use crate::number::{Integer, Mode};
use gfxlens_decoder::Target;

/// The GPUs whose MODE has the bits IEEE and DX10_CLAMP. The others act as if both were set.
pub(crate) const HAVE_IEEE_MODE: &str = "@gfx6..gfx11 -gfx117* -gfx11-7*";

/// The fields of a kernel's descriptor that MODE starts from, each with its lowest bit there.
const MODE_FIELDS: [(&str, u32); 7] = [
    ("FLOAT_ROUND_MODE_32", 0),
    ("FLOAT_ROUND_MODE_16_64", 2),
    ("FLOAT_DENORM_MODE_32", 4),
    ("FLOAT_DENORM_MODE_16_64", 6),
    ("ENABLE_DX10_CLAMP", 8),
    ("ENABLE_IEEE_MODE", 9),
    ("FP16_OVFL", 23),
];

/// The registers of a wave, and its LDS. Whatever has not been set or written is unknown.
#[derive(Clone, Debug)]
pub struct Wave {
    target: Target,
    /// By register: a word for each lane, one for all, or none if nothing has touched it.
    registers: Vec<Vec<Word>>,
    pub(crate) lds: Lds,
}

impl Wave {
    /// All its lanes are active, and it rounds to nearest even and keeps denormals.
    pub fn new(target: Target) -> Wave {
        let mut wave =
            Wave { target, registers: vec![Vec::new(); Register::COUNT], lds: Lds::default() };
        wave.write(Register::EXEC, 0, 0, target.wave_size(), (-1).into());
        let has_ieee = target.cpu().is_among(HAVE_IEEE_MODE);
        wave.start_mode(if has_ieee { Mode::PLAIN.0 } else { Mode::DENORMALS });
        wave
    }

    /// The same, with MODE as a kernel's descriptor says.
    pub fn of_kernel(target: Target, descriptor: &[u8]) -> Wave {
        let mut wave = Wave::new(target);
        if let Some(descriptor) = target.kernel_descriptor(descriptor) {
            let bits = |&(name, low): &(&str, u32)| {
                Some(descriptor.fields.iter().find(|field| field.name == name)?.value << low)
            };
            wave.start_mode(MODE_FIELDS.iter().filter_map(bits).sum());
        }
        wave
    }

    /// Its other bits, such as those for exceptions, are taken to be clear.
    fn start_mode(&mut self, bits: u32) {
        self.write(Register::MODE, 0, 0, 32, i128::from(bits).into());
    }

    /// What it runs on.
    pub fn target(&self) -> Target {
        self.target
    }

    /// How many lanes it has.
    pub fn lanes(&self) -> usize {
        self.target.wave_size() as usize
    }

    /// A word for each lane, or one for a scalar register, or none if it has been neither set nor written.
    pub fn words(&self, register: Register) -> &[Word] {
        &self.registers[usize::from(register.0)]
    }

    /// Those that have been set or written, in order.
    pub fn registers(&self) -> impl Iterator<Item = Register> {
        (0..Register::COUNT as u16)
            .map(Register)
            .filter(|&register| !self.words(register).is_empty())
    }

    /// The dwords of LDS that have been set or written, each with its address.
    pub fn lds(&self) -> impl Iterator<Item = (u32, Word)> {
        self.lds.words()
    }

    /// The dword of LDS that has this address.
    pub fn lds_word(&self, address: u32) -> Word {
        self.lds.word(address / 4)
    }

    /// A register as one lane sees it.
    pub fn word(&self, register: Register, lane: usize) -> Word {
        let lane = if register.is_vector() { lane } else { 0 };
        self.words(register).get(lane).copied().unwrap_or(Word::UNKNOWN)
    }

    /// Sets a register in one lane, or in all if it is a scalar one. A lane that the wave lacks is passed over.
    pub fn set_word(&mut self, register: Register, lane: usize, word: Word) {
        if lane < self.lanes() {
            self.patch(register, lane, Patch { word, mask: u32::MAX });
        }
    }

    pub(crate) fn patch(&mut self, register: Register, lane: usize, patch: Patch) {
        let (lane, count) = if register.is_vector() { (lane, self.lanes()) } else { (0, 1) };
        let words = &mut self.registers[usize::from(register.0)];
        if words.is_empty() {
            *words = vec![Word::UNKNOWN; count];
        }
        words[lane] = words[lane].patched(patch);
    }

    /// So many bits of the registers from `first` on, and whether they are approximate.
    pub(crate) fn read(
        &self,
        first: Register,
        lane: usize,
        offset: u32,
        width: u32,
    ) -> (Integer, bool) {
        gather(|index| self.word(first.plus(index), lane), offset, width)
    }

    pub(crate) fn write(
        &mut self,
        first: Register,
        lane: usize,
        offset: u32,
        width: u32,
        bits: Integer,
    ) {
        for (index, patch) in scatter(bits, false, offset, width) {
            self.patch(first.plus(index), lane, patch);
        }
    }
}
