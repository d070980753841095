//! What a program tells of its CPU beside its mnemonics: the keys of its descriptors, and spellings
//! that only some CPUs have a use for.

use super::outline::Statement;
use super::syntax::Piece;
use crate::lines::vocabulary::is_among;
use gfxlens_decoder::Cpu;
use gfxlens_decoder::assemble::predefined;

/// Major, minor and stepping.
type Version = [i64; 3];
type Fits = fn(Version) -> bool;

/// Keys of a kernel's descriptor, and the CPUs for which llvm-mc takes them.
const KEYS: [(&str, Fits); 6] = [
    ("accum_offset tg_split", shares_vector_registers),
    ("wavefront_size32 workgroup_processor_mode memory_ordered forward_progress", |v| v[0] >= 10),
    ("inst_pref_size", |v| v[0] >= 11),
    ("round_robin_scheduling", |v| v[0] >= 12),
    ("ieee_mode dx10_clamp", |v| v[0] < 12),
    ("user_sgpr_private_segment_buffer user_sgpr_flat_scratch_init reserve_flat_scratch", |v| {
        v[0] < 11 && !matches!(v, [9, 4 | 5, _])
    }),
];

#[derive(Default)]
pub(super) struct Clues {
    has_keys: [bool; KEYS.len()],
    has_descriptor: bool,
    has_accum_offset: bool,
    has_wave_size_key: bool,
    has_wave64_metadata: bool,
    /// Up to gfx10, `bound_ctrl:0` sets the bit. Later it says nothing, so nobody writes it.
    has_old_bound_ctrl: bool,
}

impl Clues {
    pub fn read(&mut self, statement: Statement<'_>) {
        match statement {
            Statement::Instruction(text) => {
                self.has_old_bound_ctrl |= text.text.contains("bound_ctrl:0");
            }
            Statement::Directive(name, _) => self.has_descriptor |= name.text == ".amdhsa_kernel",
            Statement::Described(line) => {
                let (name, value) = line.split_name();
                self.has_wave64_metadata |=
                    name.text == ".wavefront_size" && value.text.ends_with(" 64");
                let Some(key) = name.text.strip_prefix(".amdhsa_") else { return };
                self.has_accum_offset |= key == "accum_offset";
                self.has_wave_size_key |= key == "wavefront_size32";
                for (has_key, (keys, _)) in self.has_keys.iter_mut().zip(KEYS) {
                    *has_key |= is_among(key.as_bytes(), keys);
                }
            }
            _ => {}
        }
    }

    /// How many of them speak against `cpu`.
    pub fn against(&self, cpu: Cpu) -> usize {
        let version = version_of(cpu);
        let keys = KEYS.iter().zip(self.has_keys).map(|((_, fits), has)| has && !fits(version));
        let lacks = |has_key: bool| self.has_descriptor && !has_key;
        let others = [
            lacks(self.has_accum_offset) && shares_vector_registers(version),
            // Where there are two sizes, a descriptor that names none is for wave32.
            lacks(self.has_wave_size_key) && self.has_wave64_metadata && version[0] >= 10,
            self.has_old_bound_ctrl && version[0] >= 11,
        ];
        keys.chain(others).filter(|&is_against| is_against).count()
    }
}

/// The CPU that a directive names, in today's way or in that of the oldest code objects.
pub(super) fn declared_cpu(name: &str, arguments: Piece<'_>) -> Option<Cpu> {
    match name {
        ".amdgcn_target" => Cpu::from_target_id(arguments.string()?).ok(),
        ".hsa_code_object_isa" => {
            let mut numbers = arguments.arguments().map(|number| number.text.parse::<u8>().ok());
            let [major, minor, stepping] = [numbers.next()??, numbers.next()??, numbers.next()??];
            Cpu::from_name(&format!("gfx{major}{minor}{stepping:x}"))
        }
        _ => None,
    }
}

fn version_of(cpu: Cpu) -> Version {
    ["number", "minor", "stepping"]
        .map(|part| predefined(&format!(".amdgcn.gfx_generation_{part}"), cpu).unwrap_or(0))
}

/// Whether VGPRs and AGPRs lie in one file, which a descriptor must divide.
fn shares_vector_registers(version: Version) -> bool {
    matches!(version, [9, 0, 10] | [9, 4 | 5, _])
}
