//! The generations whose formats or opcode numbers differ. The build script compiles this file too.

/// In an order that makes ranges useful: CDNA 2 and 3 extend gfx9, so they come before gfx10.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Generation {
    Gfx6,
    Gfx7,
    Gfx8,
    /// Vega, and CDNA 1.
    Gfx9,
    /// CDNA 2.
    Gfx90a,
    /// CDNA 3 and 4.
    Gfx942,
    Gfx10,
    /// RDNA 3 and 3.5, and gfx11.7.
    Gfx11,
    Gfx12,
    Gfx1250,
    Gfx13,
}

impl Generation {
    pub const ALL: [Generation; 11] = {
        use Generation::*;
        [Gfx6, Gfx7, Gfx8, Gfx9, Gfx90a, Gfx942, Gfx10, Gfx11, Gfx12, Gfx1250, Gfx13]
    };

    /// Whether a source can call for a literal of two dwords.
    #[inline]
    pub const fn has_literal64(self) -> bool {
        self as u8 >= Generation::Gfx1250 as u8
    }

    /// Its name in the tables.
    pub const fn name(self) -> &'static str {
        [
            "gfx6", "gfx7", "gfx8", "gfx9", "gfx90a", "gfx942", "gfx10", "gfx11", "gfx12",
            "gfx1250", "gfx13",
        ][self as usize]
    }
}
