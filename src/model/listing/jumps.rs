//! The branches of a listing, each in a lane of the gutter.

use std::ops::Range;

/// Branches that find no lane of their own share the last.
pub const SHARED_LANE: usize = 6;

/// A branch within the code. Both ends are offsets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Jump {
    pub from: usize,
    pub to: usize,
    /// Lane 0 is the nearest to the text.
    pub lane: usize,
}

/// Lanes are given once for all the code, so that an arrow keeps its own while the listing scrolls.
#[derive(Debug, Default)]
pub struct Jumps {
    /// In the order of their lower ends on the page.
    jumps: Vec<Jump>,
    longest: usize,
    pub lane_count: usize,
}

/// The latest branches in a lane. They have one destination, so their arrows merge.
#[derive(Clone, Copy, Default)]
struct Occupant {
    to: Option<usize>,
    /// The first offset that is free of the branches before them, and of these too.
    free_before: usize,
    free: usize,
}

impl Jump {
    fn top(&self) -> usize {
        self.from.min(self.to)
    }

    fn bottom(&self) -> usize {
        self.from.max(self.to)
    }
}

impl Jumps {
    pub fn new(mut jumps: Vec<Jump>) -> Jumps {
        // A branch comes after those nested in it, and so goes round them.
        jumps.sort_by_key(|jump| (jump.bottom(), usize::MAX - jump.top()));
        let mut lanes = [Occupant::default(); SHARED_LANE];
        let (mut longest, mut lane_count) = (0, 0);
        for jump in &mut jumps {
            let merges =
                |lane: &Occupant| lane.to == Some(jump.to) && lane.free_before <= jump.top();
            let merged = lanes.iter().position(merges);
            let free = || lanes.iter().position(|lane| lane.free <= jump.top());
            jump.lane = merged.or_else(free).unwrap_or(SHARED_LANE);
            if let Some(lane) = lanes.get_mut(jump.lane) {
                let free_before = if merged.is_some() { lane.free_before } else { lane.free };
                *lane = Occupant { to: Some(jump.to), free_before, free: jump.bottom() + 1 };
            }
            longest = longest.max(jump.bottom() - jump.top());
            lane_count = lane_count.max(jump.lane + 1);
        }
        Jumps { jumps, longest, lane_count }
    }

    /// Those that start in, end in or pass these offsets. The cost is bounded by a branch's reach.
    pub fn touching(&self, offsets: Range<usize>) -> impl Iterator<Item = Jump> {
        let Range { start, end } = offsets;
        let later = &self.jumps[self.jumps.partition_point(|jump| jump.bottom() < start)..];
        let near = later.iter().take_while(move |jump| jump.bottom() < end + self.longest);
        near.filter(move |jump| jump.top() < end).copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn jumps(ends: &[(usize, usize)]) -> Jumps {
        Jumps::new(ends.iter().map(|&(from, to)| Jump { from, to, lane: 0 }).collect())
    }

    #[test]
    fn outer_branches_go_round_inner_ones_and_those_to_one_place_merge() {
        let jumps = jumps(&[(0, 40), (8, 16), (20, 32), (24, 32), (48, 44)]);
        let lanes: Vec<_> = jumps.touching(0..99).map(|jump| (jump.from, jump.lane)).collect();
        assert_eq!(lanes, [(8, 0), (24, 0), (20, 0), (0, 1), (48, 0)]);
        assert_eq!(jumps.touching(36..40).map(|jump| jump.from).collect::<Vec<_>>(), [0]);
    }

    #[test]
    fn lanes_run_out() {
        let nested: Vec<_> = (0..20).map(|depth| (depth, 99 - depth)).collect();
        assert_eq!(jumps(&nested).lane_count, SHARED_LANE + 1);
    }
}
