//! The features that tell CPUs of one generation apart, by LLVM's names. The build script compiles this file too.

/// Each feature's name, and a model-written line on what it changes. Its place here is its bit.
pub(crate) const FEATURES: &[(&str, &str)] = &[
    ("wavefrontsize32", "32 lanes per wave: a lane mask is one SGPR, such as vcc_lo"),
    ("wavefrontsize64", "64 lanes per wave: a lane mask is a pair of SGPRs, such as vcc"),
    ("real-true16", "16-bit operands name a half of a register, such as v1.h"),
];

/// A set of features.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Features(u64);

impl Features {
    pub const NONE: Features = Features(0);
    pub const WAVE32: Features = Features::of(&["wavefrontsize32"]);
    pub const WAVE64: Features = Features::of(&["wavefrontsize64"]);
    pub const REAL_TRUE16: Features = Features::of(&["real-true16"]);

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

    /// For constants, where a name that is no feature stops the build.
    pub const fn of(names: &[&str]) -> Features {
        match names {
            [] => Features::NONE,
            [first, rest @ ..] => {
                Features::named(first).expect("not a feature").with(Features::of(rest))
            }
        }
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

    pub const fn contains(self, other: Features) -> bool {
        self.0 & other.0 == other.0
    }

    pub const fn intersects(self, other: Features) -> bool {
        self.0 & other.0 != 0
    }
}
