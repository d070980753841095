//! Every CPU that LLVM 23 names, with its default features. The product names are model-written.

use super::feature::Features;
use super::generation::Generation::{self, *};

pub(super) struct Family {
    pub name: &'static str,
    pub generation: Generation,
    /// What every CPU of the family has.
    pub features: Features,
}

pub(super) struct Row {
    pub family: &'static Family,
    pub name: &'static str,
    pub products: &'static str,
    pub aliases: &'static [&'static str],
    /// What it has beyond its family.
    pub features: Features,
}

const fn family(name: &'static str, generation: Generation, features: &str) -> Family {
    Family { name, generation, features: Features::of(features) }
}

const fn cpu(family: &'static Family, name: &'static str, products: &'static str) -> Row {
    Row { family, name, products, aliases: &[], features: Features::NONE }
}

impl Row {
    const fn alias(self, aliases: &'static [&'static str]) -> Row {
        Row { aliases, ..self }
    }

    const fn with(self, features: &str) -> Row {
        Row { features: self.features.with(Features::of(features)), ..self }
    }
}

const GCN1: &Family = &family("GCN 1", Gfx6, "wavefrontsize64");
const GCN2: &Family = &family("GCN 2", Gfx7, "wavefrontsize64");
const GCN3: &Family = &family("GCN 3 and 4", Gfx8, "wavefrontsize64");
const VEGA: &Family = &family("GCN 5 (Vega)", Gfx9, "wavefrontsize64 xnack-support");
const CDNA1: &Family = &family(
    "CDNA 1",
    Gfx9,
    "wavefrontsize64 xnack-support fma-mix-insts dl-insts dot1-insts dot2-insts dot3-insts dot4-insts \
     dot5-insts dot6-insts dot7-insts dot10-insts mai-insts pk-fmac-f16-inst \
     atomic-fadd-no-rtn-insts",
);
const CDNA2: &Family = &family(
    "CDNA 2",
    Gfx90a,
    "wavefrontsize64 xnack-support fma-mix-insts dl-insts dot1-insts dot2-insts dot3-insts dot4-insts \
     dot5-insts dot6-insts dot7-insts dot10-insts mai-insts pk-fmac-f16-inst \
     atomic-fadd-no-rtn-insts dpp-64bit",
);
const CDNA3: &Family = &family(
    "CDNA 3 and 4",
    Gfx942,
    "wavefrontsize64 xnack-support fma-mix-insts dl-insts dot1-insts dot2-insts dot3-insts dot4-insts \
     dot5-insts dot6-insts dot7-insts dot10-insts mai-insts pk-fmac-f16-inst \
     atomic-fadd-no-rtn-insts dpp-64bit",
);
const RDNA1: &Family =
    &family("RDNA 1", Gfx10, "wavefrontsize32 fma-mix-insts dl-insts pk-fmac-f16-inst");
const RDNA2: &Family = &family(
    "RDNA 2",
    Gfx10,
    "wavefrontsize32 fma-mix-insts dl-insts dot1-insts dot2-insts dot5-insts dot6-insts \
     dot7-insts dot10-insts gfx10_a-encoding gfx10_b-encoding gfx10-3-insts pk-fmac-f16-inst",
);
const RDNA3: &Family = &family(
    "RDNA 3",
    Gfx11,
    "wavefrontsize32 real-true16 fma-mix-insts dl-insts dot5-insts dot7-insts dot8-insts \
     dot9-insts dot10-insts dot12-insts gfx10_a-encoding gfx10_b-encoding gfx10-3-insts \
     pk-fmac-f16-inst atomic-fadd-no-rtn-insts",
);
const RDNA3_5: &Family = &family(
    "RDNA 3.5",
    Gfx11,
    "wavefrontsize32 dpp-src1-sgpr real-true16 fma-mix-insts dl-insts dot5-insts dot7-insts dot8-insts \
     dot9-insts dot10-insts dot12-insts gfx10_a-encoding gfx10_b-encoding gfx10-3-insts \
     salu-float pk-fmac-f16-inst atomic-fadd-no-rtn-insts",
);
const GFX11_7: &Family = &family(
    "gfx11.7",
    Gfx11,
    "wavefrontsize32 dpp-src1-sgpr real-true16 fma-mix-insts dl-insts dot7-insts dot8-insts \
     dot9-insts dot10-insts dot11-insts dot12-insts gfx10_a-encoding gfx10_b-encoding gfx10-3-insts \
     salu-float fp8-conversion-insts pk-fmac-f16-inst atomic-fadd-no-rtn-insts gfx11-7-insts",
);
const RDNA4: &Family = &family(
    "RDNA 4",
    Gfx12,
    "wavefrontsize32 dpp-src1-sgpr real-true16 fma-mix-insts dl-insts dot7-insts dot8-insts \
     dot9-insts dot10-insts dot11-insts dot12-insts gfx10_a-encoding gfx10_b-encoding gfx10-3-insts \
     salu-float fp8-conversion-insts pk-fmac-f16-inst atomic-fadd-no-rtn-insts",
);
const CDNA5: &Family = &family(
    "CDNA 5 (gfx12.5)",
    Gfx1250,
    "wavefrontsize32 dpp-src1-sgpr real-true16 fma-mix-insts dl-insts dot7-insts dot8-insts \
     gfx10_a-encoding gfx10_b-encoding gfx10-3-insts salu-float fp8-conversion-insts \
     pk-fmac-f16-inst atomic-fadd-no-rtn-insts",
);
/// What gfx12-5-generic leaves out.
const CDNA5_EXTRAS: &str = "cube-insts cvt-norm-insts lerp-inst sad-insts swmmac-gfx1250-insts";
const GFX13: &Family = &family(
    "gfx13",
    Gfx13,
    "wavefrontsize32 dpp-src1-sgpr fma-mix-insts dl-insts dot7-insts dot8-insts gfx10_a-encoding \
     gfx10_b-encoding gfx10-3-insts salu-float fp8-conversion-insts pk-fmac-f16-inst \
     atomic-fadd-no-rtn-insts",
);

/// Oldest family first.
pub(super) static CPUS: &[Row] = &[
    cpu(GCN1, "gfx600", "Radeon HD 7970").alias(&["tahiti", "generic"]),
    cpu(GCN1, "gfx601", "Radeon HD 7870, HD 7770").alias(&["pitcairn", "verde"]),
    cpu(GCN1, "gfx602", "Radeon R7 240").alias(&["hainan", "oland"]),
    cpu(GCN2, "gfx700", "Kaveri APUs").alias(&["kaveri", "generic-hsa"]),
    cpu(GCN2, "gfx701", "FirePro W9100").alias(&["hawaii"]),
    cpu(GCN2, "gfx702", "Radeon R9 290, R9 390"),
    cpu(GCN2, "gfx703", "Kabini and Mullins APUs").alias(&["kabini", "mullins"]),
    cpu(GCN2, "gfx704", "Radeon HD 7790, R7 260").alias(&["bonaire"]),
    cpu(GCN2, "gfx705", ""),
    cpu(GCN3, "gfx801", "Carrizo APUs").alias(&["carrizo"]).with("unpacked-d16-vmem xnack-support"),
    cpu(GCN3, "gfx802", "Radeon R9 285, R9 380")
        .alias(&["iceland", "tonga"])
        .with("unpacked-d16-vmem"),
    cpu(GCN3, "gfx803", "Radeon R9 Fury, RX 480, RX 580")
        .alias(&["fiji", "polaris10", "polaris11"])
        .with("unpacked-d16-vmem"),
    cpu(GCN3, "gfx805", "FirePro S7150").alias(&["tongapro"]).with("unpacked-d16-vmem"),
    cpu(GCN3, "gfx810", "Stoney Ridge APUs").alias(&["stoney"]).with("xnack-support"),
    cpu(VEGA, "gfx900", "Radeon RX Vega 64, Instinct MI25").with("mad-mix-insts"),
    cpu(VEGA, "gfx902", "Ryzen 2200G, 2400G").with("mad-mix-insts"),
    cpu(VEGA, "gfx904", "Radeon Pro Vega 20").with("fma-mix-insts"),
    cpu(VEGA, "gfx906", "Radeon VII, Instinct MI50")
        .with("fma-mix-insts dl-insts dot1-insts dot2-insts dot7-insts dot10-insts"),
    cpu(VEGA, "gfx909", "Raven 2 APUs").with("mad-mix-insts"),
    cpu(VEGA, "gfx90c", "Ryzen 4000 and 5000 APUs").with("mad-mix-insts"),
    cpu(VEGA, "gfx9-generic", ""),
    cpu(CDNA1, "gfx908", "Instinct MI100"),
    cpu(CDNA2, "gfx90a", "Instinct MI210, MI250"),
    cpu(CDNA3, "gfx942", "Instinct MI300, MI325X")
        .with("fp8-insts fp8-conversion-insts xf32-insts"),
    cpu(CDNA3, "gfx950", "Instinct MI350X, MI355X")
        .with("dot12-insts dot13-insts gfx950-insts fp8-insts fp8-conversion-insts"),
    cpu(CDNA3, "gfx9-4-generic", ""),
    cpu(RDNA1, "gfx1010", "Radeon RX 5700"),
    cpu(RDNA1, "gfx1011", "Radeon Pro V520")
        .with("dot1-insts dot2-insts dot5-insts dot6-insts dot7-insts dot10-insts"),
    cpu(RDNA1, "gfx1012", "Radeon RX 5500")
        .with("dot1-insts dot2-insts dot5-insts dot6-insts dot7-insts dot10-insts"),
    cpu(RDNA1, "gfx1013", "BC-250").with("gfx10_a-encoding"),
    cpu(RDNA1, "gfx10-1-generic", ""),
    cpu(RDNA2, "gfx1030", "Radeon RX 6800, RX 6900 XT"),
    cpu(RDNA2, "gfx1031", "Radeon RX 6700 XT"),
    cpu(RDNA2, "gfx1032", "Radeon RX 6600"),
    cpu(RDNA2, "gfx1033", "Steam Deck"),
    cpu(RDNA2, "gfx1034", "Radeon RX 6500 XT"),
    cpu(RDNA2, "gfx1035", "Radeon 680M"),
    cpu(RDNA2, "gfx1036", "Ryzen 7000 desktop graphics"),
    cpu(RDNA2, "gfx10-3-generic", ""),
    cpu(RDNA3, "gfx1100", "Radeon RX 7900"),
    cpu(RDNA3, "gfx1101", "Radeon RX 7800 XT, RX 7700 XT"),
    cpu(RDNA3, "gfx1102", "Radeon RX 7600"),
    cpu(RDNA3, "gfx1103", "Radeon 780M"),
    cpu(RDNA3, "gfx11-generic", ""),
    cpu(RDNA3_5, "gfx1150", "Radeon 890M"),
    cpu(RDNA3_5, "gfx1151", "Radeon 8060S"),
    cpu(RDNA3_5, "gfx1152", "Radeon 860M"),
    cpu(RDNA3_5, "gfx1153", ""),
    cpu(RDNA3_5, "gfx1154", ""),
    cpu(GFX11_7, "gfx1170", ""),
    cpu(GFX11_7, "gfx1171", ""),
    cpu(GFX11_7, "gfx1172", ""),
    cpu(GFX11_7, "gfx11-7-generic", ""),
    cpu(RDNA4, "gfx1200", "Radeon RX 9060"),
    cpu(RDNA4, "gfx1201", "Radeon RX 9070"),
    cpu(RDNA4, "gfx12-generic", ""),
    cpu(CDNA5, "gfx1250", "Instinct MI400 series").with(CDNA5_EXTRAS),
    cpu(CDNA5, "gfx1251", "")
        .with(CDNA5_EXTRAS)
        .with("dpp-64bit packed-fp64-ops packed-u64-ops gfx1251-gemm-insts"),
    cpu(CDNA5, "gfx12-5-generic", ""),
    cpu(GFX13, "gfx1310", ""),
    cpu(GFX13, "gfx13-generic", ""),
];
