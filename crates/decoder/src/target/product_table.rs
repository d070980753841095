//! Well-known products and chips, by their CPU. The lists are model-written.
//!
//! A name that stands under two CPUs is refused as ambiguous. So is the name of a series, unless it
//! stands here, which says that all of the series has one CPU.

/// The words at the start of a name that people leave out.
pub(super) const BRANDS: &[&str] = &[
    "Radeon", "Instinct", "FirePro", "Ryzen", "PRO", "AI", "HD", "RX", "R7", "R9", "3", "5", "7",
    "9",
];

/// A CPU, and its names with commas between them.
pub(super) static PRODUCTS: &[(&str, &str)] = &[
    ("gfx600", "Radeon HD 7970, Radeon HD 7950, Radeon R9 280X, Radeon R9 280"),
    ("gfx601", "Radeon HD 7870, Radeon HD 7850, Radeon HD 7770, Radeon R9 270X, Cape Verde"),
    ("gfx602", "Radeon R7 240"),
    ("gfx701", "FirePro W9100, FirePro W8100, FirePro S9150"),
    ("gfx702", "Radeon R9 290X, Radeon R9 290, Radeon R9 390X, Radeon R9 390"),
    ("gfx704", "Radeon HD 7790, Radeon R7 260X, Radeon R7 260"),
    ("gfx801", "Bristol Ridge"),
    ("gfx802", "Radeon R9 285, Radeon R9 380X, Radeon R9 380"),
    (
        "gfx803",
        "Radeon RX 580, Radeon RX 590, Radeon RX 570, Radeon RX 560, Radeon RX 550, Radeon RX 480, \
         Radeon RX 470, Radeon RX 460, Radeon R9 Fury X, Radeon R9 Fury, Radeon R9 Nano, \
         Instinct MI8, Instinct MI6, Polaris 10, Polaris 11, Polaris 12, Polaris 20, Polaris, \
         Ellesmere, Baffin",
    ),
    ("gfx805", "FirePro S7150"),
    ("gfx810", "Stoney Ridge"),
    (
        "gfx900",
        "Radeon RX Vega 64, Radeon RX Vega 56, Radeon Vega Frontier Edition, Instinct MI25, Vega 10",
    ),
    (
        "gfx902",
        "Ryzen 5 2400G, Ryzen 3 2200G, Ryzen 5 3400G, Ryzen 3 3200G, Radeon RX Vega 11, \
         Radeon Vega 8, Raven Ridge, Raven, Picasso",
    ),
    ("gfx904", "Radeon PRO Vega 20, Radeon PRO Vega 16, Vega 12"),
    ("gfx906", "Radeon VII, Radeon PRO VII, Instinct MI50, Instinct MI60, Vega 20"),
    ("gfx908", "Instinct MI100, Arcturus"),
    ("gfx909", "Raven 2"),
    ("gfx90a", "Instinct MI250X, Instinct MI250, Instinct MI210, Instinct MI200, Aldebaran"),
    (
        "gfx90c",
        "Ryzen 7 5700G, Ryzen 5 5600G, Ryzen 7 4700G, Radeon Vega 8, Renoir, Cezanne, Lucienne, \
         Barcelo",
    ),
    (
        "gfx942",
        "Instinct MI300X, Instinct MI300A, Instinct MI325X, Instinct MI308X, Instinct MI300, \
         Instinct MI325, Instinct MI308, Aqua Vanjaram",
    ),
    ("gfx950", "Instinct MI355X, Instinct MI350X, Instinct MI355, Instinct MI350"),
    (
        "gfx1010",
        "Radeon RX 5700 XT, Radeon RX 5700, Radeon RX 5600 XT, Radeon RX 5600, Radeon RX 5600M, \
         Radeon PRO W5700, Navi 10",
    ),
    ("gfx1011", "Radeon PRO V520, Radeon PRO 5600M, Navi 12"),
    ("gfx1012", "Radeon RX 5500 XT, Radeon RX 5500, Radeon RX 5300, Radeon PRO W5500, Navi 14"),
    ("gfx1013", "BC-250, Cyan Skillfish"),
    (
        "gfx1030",
        "Radeon RX 6950 XT, Radeon RX 6900 XT, Radeon RX 6900, Radeon RX 6800 XT, Radeon RX 6800, \
         Radeon PRO W6800, Radeon PRO V620, Navi 21, Sienna Cichlid",
    ),
    (
        "gfx1031",
        "Radeon RX 6750 XT, Radeon RX 6700 XT, Radeon RX 6700, Radeon RX 6800M, Radeon RX 6700M, \
         Navi 22, Navy Flounder",
    ),
    (
        "gfx1032",
        "Radeon RX 6650 XT, Radeon RX 6600 XT, Radeon RX 6600, Radeon RX 6600M, Radeon RX 6800S, \
         Radeon RX 6700S, Radeon PRO W6600, Navi 23, Dimgrey Cavefish",
    ),
    ("gfx1033", "Steam Deck, Steam Deck OLED, Van Gogh"),
    (
        "gfx1034",
        "Radeon RX 6500 XT, Radeon RX 6500, Radeon RX 6400, Radeon PRO W6400, Navi 24, Beige Goby",
    ),
    ("gfx1035", "Radeon 680M, Radeon 660M, Rembrandt, Yellow Carp"),
    ("gfx1036", "Raphael, Granite Ridge"),
    (
        "gfx1100",
        "Radeon RX 7900 XTX, Radeon RX 7900 XT, Radeon RX 7900 GRE, Radeon RX 7900, \
         Radeon RX 7900M, Radeon PRO W7900, Radeon PRO W7800, Navi 31",
    ),
    (
        "gfx1101",
        "Radeon RX 7800 XT, Radeon RX 7800, Radeon RX 7700 XT, Radeon RX 7700, Radeon PRO W7700, \
         Radeon PRO V710, Navi 32",
    ),
    (
        "gfx1102",
        "Radeon RX 7600 XT, Radeon RX 7600, Radeon RX 7700S, Radeon RX 7600S, Radeon PRO W7600, \
         Radeon PRO W7500, Navi 33",
    ),
    (
        "gfx1103",
        "Radeon 780M, Radeon 760M, Radeon 740M, Ryzen Z1 Extreme, Ryzen 7 7840U, Ryzen 7 7840HS, \
         Ryzen 7 8700G, Phoenix, Hawk Point",
    ),
    ("gfx1150", "Radeon 890M, Radeon 880M, Ryzen AI 9 HX 370, Ryzen AI 9 365, Strix Point"),
    ("gfx1151", "Radeon 8060S, Radeon 8050S, Ryzen AI Max+ 395, Ryzen AI Max, Strix Halo"),
    ("gfx1152", "Radeon 860M, Ryzen AI 7 350, Krackan Point"),
    ("gfx1200", "Radeon RX 9060 XT, Radeon RX 9060, Navi 44"),
    (
        "gfx1201",
        "Radeon RX 9070 XT, Radeon RX 9070, Radeon RX 9070 GRE, Radeon AI PRO R9700, Navi 48",
    ),
    ("gfx1250", "Instinct MI455X, Instinct MI455, Instinct MI450"),
];

/// Their GPUs are custom ones, and each stands under the CPU that is nearest.
pub(super) static CONSOLES: &[(&str, &str)] =
    &[("gfx700", "PS4, PS4 Pro, PlayStation 4"), ("gfx1013", "PS5, PlayStation 5")];
