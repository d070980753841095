//! The features that tell CPUs of one generation apart, by LLVM's names. The build script compiles this file too.

/// Each feature's name, and a model-written line on what it changes. Its place here is its bit.
pub(crate) const FEATURES: &[(&str, &str)] = &[
    ("wavefrontsize32", "32 lanes per wave: a lane mask is one SGPR, such as vcc_lo"),
    ("wavefrontsize64", "64 lanes per wave: a lane mask is a pair of SGPRs, such as vcc"),
    ("real-true16", "16-bit operands name a half of a register, such as v1.h"),
    ("unpacked-d16-vmem", "16-bit buffer and image data takes a whole register for each value"),
    ("mad-mix-insts", "the mixed-precision opcodes are v_mad_mix*"),
    ("fma-mix-insts", "the mixed-precision opcodes are v_fma_mix*, whatever mad-mix-insts says"),
    ("dl-insts", "v_fmac_f32 and v_xnor_b32"),
    ("dot1-insts", "v_dot4_i32_i8 and v_dot8_i32_i4"),
    ("dot2-insts", "v_dot2_i32_i16 and v_dot2_u32_u16"),
    ("dot3-insts", "the instruction v_dot8c_i32_i4"),
    ("dot4-insts", "the instruction v_dot2c_i32_i16"),
    ("dot5-insts", "v_dot2c_f32_f16, later called v_dot2acc_f32_f16"),
    ("dot6-insts", "the instruction v_dot4c_i32_i8"),
    ("dot7-insts", "v_dot4_u32_u8 and v_dot8_u32_u4"),
    ("dot8-insts", "v_dot4_i32_iu8 and v_dot8_i32_iu4"),
    ("dot9-insts", "v_dot2_f16_f16 and v_dot2_bf16_bf16"),
    ("dot10-insts", "the instruction v_dot2_f32_f16"),
    ("dot11-insts", "the dot products of 8-bit floats"),
    ("dot12-insts", "the instruction v_dot2_f32_bf16"),
    ("dot13-insts", "the instruction v_dot2c_f32_bf16"),
    ("mai-insts", "the matrix instructions of CDNA, and the moves to and from AGPRs"),
    ("gfx10_a-encoding", "ray tracing and image_msaa_load"),
    ("gfx10_b-encoding", "the opcodes that RDNA 2 added, such as buffer_atomic_csub"),
    // From here on, a CPU has a feature or lacks it, and `--mattr` has no say.
    ("gfx950-insts", "the instructions that CDNA 4 added"),
    ("gfx10-3-insts", "RDNA 2, which dropped the unfused multiply-adds and scalar stores"),
    ("salu-float", "floating point in the scalar ALU"),
    ("fp8-insts", "matrix instructions on 8-bit floats"),
    ("fp8-conversion-insts", "conversions to and from 8-bit floats"),
    ("xf32-insts", "matrix instructions on reduced-precision f32"),
    ("pk-fmac-f16-inst", "the instruction v_pk_fmac_f16"),
    ("atomic-fadd-no-rtn-insts", "atomic float additions that return nothing"),
    ("xnack-support", "the xnack_mask register"),
    ("dpp-src1-sgpr", "a scalar second source with DPP"),
    ("dpp-64bit", "DPP on 64-bit operands"),
    ("gfx11-7-insts", "gfx11.7, which has the minimum, maximum and matrix instructions of gfx12"),
    ("packed-fp64-ops", "arithmetic on pairs of f64"),
    ("packed-u64-ops", "arithmetic on pairs of 64-bit integers"),
    ("gfx1251-gemm-insts", "matrix instructions on f64"),
    ("cube-insts", "the instructions that find the face of a cube map"),
    ("cvt-norm-insts", "conversions to normalized integers"),
    ("lerp-inst", "the instruction v_lerp_u8"),
    ("sad-insts", "sums of absolute differences"),
    ("swmmac-gfx1250-insts", "matrix instructions with a sparse factor"),
    ("setreg-vgpr-msb-fixup", "writing any part of MODE also sets the high bits of VGPR numbers"),
];

/// A set of features.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Features(u64);

impl Features {
    pub const NONE: Features = Features(0);
    pub const WAVE32: Features = Features::of("wavefrontsize32");
    pub const WAVE64: Features = Features::of("wavefrontsize64");
    pub const REAL_TRUE16: Features = Features::of("real-true16");

    /// What a program chooses, where the others say what the hardware has.
    pub const MODES: Features = Features::of("wavefrontsize32 wavefrontsize64 real-true16");
    pub const MATRIX_CORES: Features = Features::of("mai-insts");
    pub const XNACK: Features = Features::of("xnack-support");
    pub const DPP_SCALAR_SOURCE: Features = Features::of("dpp-src1-sgpr");
    pub const UNPACKED_D16: Features = Features::of("unpacked-d16-vmem");
    pub const GFX10_B_ENCODING: Features = Features::of("gfx10_b-encoding");
    pub const GFX950: Features = Features::of("gfx950-insts");
    pub const GFX11_7: Features = Features::of("gfx11-7-insts");
    pub const DPP_64BIT: Features = Features::of("dpp-64bit");
    pub const SETREG_SETS_VGPR_BITS: Features = Features::of("setreg-vgpr-msb-fixup");
    /// The features that are attributes: all before the first fixed one.
    pub const SWITCHABLE: Features = Features(Features::GFX950.0 - 1);

    pub const fn named(name: &str) -> Option<Features> {
        let mut index = 0;
        while index < FEATURES.len() {
            if FEATURES[index].0.eq_ignore_ascii_case(name) {
                return Some(Features(1 << index));
            }
            index += 1;
        }
        None
    }

    /// Names with spaces between them, for constants. A name that is no feature stops the build.
    pub const fn of(names: &str) -> Features {
        if names.is_empty() {
            return Features::NONE;
        }
        let mut end = 0;
        while end < names.len() && names.as_bytes()[end] != b' ' {
            end += 1;
        }
        let (first, rest) = names.split_at(end);
        Features::named(first).expect("not a feature").with(Features::of(rest.trim_ascii()))
    }

    /// The name and description of each.
    pub fn each(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        FEATURES
            .iter()
            .enumerate()
            .filter(move |(bit, _)| self.0 >> bit & 1 == 1)
            .map(|(_, &feature)| feature)
    }

    pub const fn from_bits(bits: u64) -> Features {
        Features(bits)
    }

    pub const fn bits(self) -> u64 {
        self.0
    }

    pub const fn with(self, other: Features) -> Features {
        Features(self.0 | other.0)
    }

    pub const fn without(self, other: Features) -> Features {
        Features(self.0 & !other.0)
    }

    pub const fn within(self, other: Features) -> Features {
        Features(self.0 & other.0)
    }

    pub const fn contains(self, other: Features) -> bool {
        self.0 & other.0 == other.0
    }

    pub const fn intersects(self, other: Features) -> bool {
        self.0 & other.0 != 0
    }
}
