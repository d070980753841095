//! Every CPU that LLVM 23 names, with its default features. The product names and the order
//! of the common CPUs are model-written.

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
    /// The low byte of an ELF file's flags.
    pub elf_number: u8,
    /// A few, to know it by. `product_table.rs` has the names that work in place of the CPU's.
    pub products: &'static str,
    pub aliases: &'static [&'static str],
    /// What it has beyond its family.
    pub features: Features,
    /// Its place among the CPUs that people meet most often, from 1.
    pub commonness: Option<u8>,
    /// Whether later CPUs decode nearly all of its code.
    pub is_extended: bool,
    /// For a generic CPU, a family that runs its code as well as its own does.
    pub also_runs_on: Option<&'static Family>,
}

const fn family(name: &'static str, generation: Generation, features: &str) -> Family {
    Family { name, generation, features: Features::of(features) }
}

const fn cpu(
    family: &'static Family,
    name: &'static str,
    elf_number: u8,
    products: &'static str,
) -> Row {
    Row {
        family,
        name,
        elf_number,
        products,
        aliases: &[],
        features: Features::NONE,
        commonness: None,
        is_extended: false,
        also_runs_on: None,
    }
}

impl Row {
    const fn common(self, place: u8) -> Row {
        Row { commonness: Some(place), ..self }
    }

    const fn extended(self) -> Row {
        Row { is_extended: true, ..self }
    }

    const fn also_runs_on(self, family: &'static Family) -> Row {
        Row { also_runs_on: Some(family), ..self }
    }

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
    cpu(GCN1, "gfx600", 0x20, "Radeon HD 7970").common(15).extended().alias(&["tahiti", "generic"]),
    cpu(GCN1, "gfx601", 0x21, "Radeon HD 7870, HD 7770").alias(&["pitcairn", "verde"]),
    cpu(GCN1, "gfx602", 0x3a, "Radeon R7 240").alias(&["hainan", "oland"]),
    cpu(GCN2, "gfx700", 0x22, "Kaveri APUs").common(14).alias(&["kaveri", "generic-hsa"]),
    cpu(GCN2, "gfx701", 0x23, "FirePro W9100").alias(&["hawaii"]),
    cpu(GCN2, "gfx702", 0x24, "Radeon R9 290, R9 390"),
    cpu(GCN2, "gfx703", 0x25, "Kabini and Mullins APUs").alias(&["kabini", "mullins"]),
    cpu(GCN2, "gfx704", 0x26, "Radeon HD 7790, R7 260").alias(&["bonaire"]),
    cpu(GCN2, "gfx705", 0x3b, ""),
    cpu(GCN3, "gfx801", 0x28, "Carrizo APUs")
        .alias(&["carrizo"])
        .with("unpacked-d16-vmem xnack-support"),
    cpu(GCN3, "gfx802", 0x29, "Radeon R9 285, R9 380")
        .alias(&["iceland", "tonga"])
        .with("unpacked-d16-vmem"),
    cpu(GCN3, "gfx803", 0x2a, "Radeon R9 Fury, RX 480, RX 580")
        .common(7)
        .extended()
        .alias(&["fiji", "polaris10", "polaris11"])
        .with("unpacked-d16-vmem"),
    cpu(GCN3, "gfx805", 0x3c, "FirePro S7150").alias(&["tongapro"]).with("unpacked-d16-vmem"),
    cpu(GCN3, "gfx810", 0x2b, "Stoney Ridge APUs").alias(&["stoney"]).with("xnack-support"),
    cpu(VEGA, "gfx900", 0x2c, "Radeon RX Vega 64, Instinct MI25")
        .common(6)
        .extended()
        .with("mad-mix-insts"),
    cpu(VEGA, "gfx902", 0x2d, "Ryzen 2200G, 2400G").with("mad-mix-insts"),
    cpu(VEGA, "gfx904", 0x2e, "Radeon Pro Vega 20").with("fma-mix-insts"),
    cpu(VEGA, "gfx906", 0x2f, "Radeon VII, Instinct MI50")
        .common(9)
        .extended()
        .with("fma-mix-insts dl-insts dot1-insts dot2-insts dot7-insts dot10-insts"),
    cpu(VEGA, "gfx909", 0x31, "Raven 2 APUs").with("mad-mix-insts"),
    cpu(VEGA, "gfx90c", 0x32, "Ryzen 4000 and 5000 APUs").with("mad-mix-insts"),
    cpu(VEGA, "gfx9-generic", 0x51, ""),
    cpu(CDNA1, "gfx908", 0x30, "Instinct MI100").common(10).extended(),
    cpu(CDNA2, "gfx90a", 0x3f, "Instinct MI210, MI250").common(5).extended(),
    cpu(CDNA3, "gfx942", 0x4c, "Instinct MI300, MI325X")
        .common(2)
        .with("fp8-insts fp8-conversion-insts xf32-insts"),
    cpu(CDNA3, "gfx950", 0x4f, "Instinct MI350X, MI355X")
        .common(11)
        .with("dot12-insts dot13-insts gfx950-insts fp8-insts fp8-conversion-insts"),
    cpu(CDNA3, "gfx9-4-generic", 0x5f, ""),
    cpu(RDNA1, "gfx1010", 0x33, "Radeon RX 5700").common(8),
    cpu(RDNA1, "gfx1011", 0x34, "Radeon Pro V520")
        .with("dot1-insts dot2-insts dot5-insts dot6-insts dot7-insts dot10-insts"),
    cpu(RDNA1, "gfx1012", 0x35, "Radeon RX 5500")
        .with("dot1-insts dot2-insts dot5-insts dot6-insts dot7-insts dot10-insts"),
    cpu(RDNA1, "gfx1013", 0x42, "BC-250").with("gfx10_a-encoding"),
    cpu(RDNA1, "gfx10-1-generic", 0x52, ""),
    cpu(RDNA2, "gfx1030", 0x36, "Radeon RX 6800, RX 6900 XT").common(3),
    cpu(RDNA2, "gfx1031", 0x37, "Radeon RX 6700 XT"),
    cpu(RDNA2, "gfx1032", 0x38, "Radeon RX 6600"),
    cpu(RDNA2, "gfx1033", 0x39, "Steam Deck"),
    cpu(RDNA2, "gfx1034", 0x3e, "Radeon RX 6500 XT"),
    cpu(RDNA2, "gfx1035", 0x3d, "Radeon 680M"),
    cpu(RDNA2, "gfx1036", 0x45, "Ryzen 7000 desktop graphics"),
    cpu(RDNA2, "gfx10-3-generic", 0x53, ""),
    cpu(RDNA3, "gfx1100", 0x41, "Radeon RX 7900").common(1),
    cpu(RDNA3, "gfx1101", 0x46, "Radeon RX 7800 XT, RX 7700 XT"),
    cpu(RDNA3, "gfx1102", 0x47, "Radeon RX 7600"),
    cpu(RDNA3, "gfx1103", 0x44, "Radeon 780M"),
    cpu(RDNA3, "gfx11-generic", 0x54, "").also_runs_on(RDNA3_5),
    cpu(RDNA3_5, "gfx1150", 0x43, "Radeon 890M"),
    cpu(RDNA3_5, "gfx1151", 0x4a, "Radeon 8060S").common(12),
    cpu(RDNA3_5, "gfx1152", 0x55, "Radeon 860M"),
    cpu(RDNA3_5, "gfx1153", 0x58, ""),
    cpu(RDNA3_5, "gfx1154", 0x57, ""),
    cpu(GFX11_7, "gfx1170", 0x5d, ""),
    cpu(GFX11_7, "gfx1171", 0x5e, ""),
    cpu(GFX11_7, "gfx1172", 0x5c, ""),
    cpu(GFX11_7, "gfx11-7-generic", 0x62, ""),
    cpu(RDNA4, "gfx1200", 0x48, "Radeon RX 9060").common(4),
    cpu(RDNA4, "gfx1201", 0x4e, "Radeon RX 9070"),
    cpu(RDNA4, "gfx12-generic", 0x59, ""),
    cpu(CDNA5, "gfx1250", 0x49, "Instinct MI400 series")
        .common(13)
        .with(CDNA5_EXTRAS)
        .with("setreg-vgpr-msb-fixup"),
    cpu(CDNA5, "gfx1251", 0x5a, "")
        .with(CDNA5_EXTRAS)
        .with("dpp-64bit packed-fp64-ops packed-u64-ops gfx1251-gemm-insts"),
    cpu(CDNA5, "gfx12-5-generic", 0x5b, "").with("setreg-vgpr-msb-fixup"),
    cpu(GFX13, "gfx1310", 0x50, ""),
    cpu(GFX13, "gfx13-generic", 0x63, ""),
];
