//! Some of the lanes of a frame.

/// It yields their numbers in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LaneSet(u32);

impl LaneSet {
    pub const NONE: LaneSet = LaneSet(0);
    /// The only lane of a narrow frame.
    pub const FIRST: LaneSet = LaneSet(1);

    /// A lane for each 1 among so many low bits.
    pub fn of_bits(bits: u32, count: usize) -> LaneSet {
        LaneSet(bits & !u32::MAX.unbounded_shl(count as u32))
    }

    pub fn has(self, lane: usize) -> bool {
        self.0 >> lane & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn those(self, holds: impl Fn(usize) -> bool) -> LaneSet {
        LaneSet(self.fold(0, |bits, lane| bits | u32::from(holds(lane)) << lane))
    }
}

impl std::ops::Sub for LaneSet {
    type Output = LaneSet;

    fn sub(self, other: LaneSet) -> LaneSet {
        LaneSet(self.0 & !other.0)
    }
}

impl Iterator for LaneSet {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        let lane = (self.0 != 0).then(|| self.0.trailing_zeros())?;
        self.0 &= self.0 - 1;
        Some(lane as usize)
    }
}
