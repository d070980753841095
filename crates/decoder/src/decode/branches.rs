//! Finding where the branches of some code go, without decoding all of it.

use crate::isa::MAX_SIZE;
use crate::tables::branch_patterns;
use crate::{Context, Target};

impl Target {
    /// No branch goes further than this many bytes, either way.
    pub const BRANCH_REACH: usize = (4 << 15) + MAX_SIZE;

    /// The address of each branch among [`instructions`](Self::instructions), and its
    /// [target](crate::Instruction::branch_target). This is many times faster than asking each one.
    pub fn branches(self, bytes: &[u8], context: Context) -> impl Iterator<Item = (u64, u64)> {
        let mut search =
            Search { target: self, bytes, next: 4 * usize::from(context.leftover_dwords) };
        core::iter::from_fn(move || search.next_branch(context.address()))
    }
}

struct Search<'a> {
    target: Target,
    bytes: &'a [u8],
    /// The offset of the first instruction that has not been passed.
    next: usize,
}

impl Search<'_> {
    fn next_branch(&mut self, address: u64) -> Option<(u64, u64)> {
        let patterns = branch_patterns(self.target.generation());
        let mut from = self.next;
        loop {
            let at = from + 4 * first_match(self.bytes.get(from..)?.as_chunks().0, patterns)?;
            let context = Context::at(address.wrapping_add(at as u64));
            let branch = self.target.decode(&self.bytes[at..]).branch_target(context);
            if let Some(target) = branch
                && self.pass(at)
            {
                return Some((context.address(), target));
            }
            from = self.next.max(at + 4);
        }
    }

    /// Moves past the dword at `at`, and says whether it starts an instruction: a literal may
    /// look like a branch.
    fn pass(&mut self, at: usize) -> bool {
        // A dword surely starts an instruction if none before it, read as one, would reach over it.
        let (mut start, mut earlier) = (at, at);
        while earlier > self.next && start - earlier + 4 < MAX_SIZE {
            earlier -= 4;
            if earlier + self.size_at(earlier) > start {
                start = earlier;
            }
        }
        loop {
            self.next = start + self.size_at(start);
            if self.next > at {
                return start == at;
            }
            start = self.next;
        }
    }

    fn size_at(&self, offset: usize) -> usize {
        self.target.decode(&self.bytes[offset..]).bytes().len()
    }
}

/// The index of the first dword that has the value of one of the patterns under its mask.
fn first_match(dwords: &[[u8; 4]], patterns: &[(u32, u32)]) -> Option<usize> {
    /// This many are ruled out side by side, in vector registers.
    const BLOCK: usize = 16;
    let is_match = |dword: &[u8; 4], &(mask, value)| u32::from_le_bytes(*dword) & mask == value;
    let has_none = |block: &&[[u8; 4]; BLOCK]| {
        let has = |pattern| block.iter().fold(false, |any, dword| any | is_match(dword, pattern));
        !patterns.iter().any(has)
    };
    let passed = BLOCK * dwords.as_chunks().0.iter().take_while(has_none).count();
    // Functions are short, so what is left after the blocks matters too.
    if dwords.len() - passed < BLOCK && dwords.last_chunk().is_some_and(|last| has_none(&last)) {
        return None;
    }
    let matches = |dword| patterns.iter().any(|pattern| is_match(dword, pattern));
    Some(passed + dwords[passed..].iter().position(matches)?)
}
