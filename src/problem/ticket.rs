//! How seeds and bytes become calls of a problem's generator.

use super::{Choices, Problem, Stop};

/// Sizes up to this are cheap, within any reference's reach, and enough for most bugs.
const SMALL: usize = 8;
/// Sizes up to this are still cheap enough to be common.
const MEDIUM: usize = 32;

/// One call of the generator.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ticket {
    /// The case's number, which is its ChaCha stream.
    pub index: u64,
    /// The size asked for.
    pub size: usize,
}

impl Ticket {
    /// Case number `index` of a search: tiny at first, growing to `largest` within a few hundred
    /// cases, and from then on a mix of all sizes.
    pub fn scheduled(seed: u64, index: u64, largest: usize) -> Self {
        let ramp = match index {
            0..32 => 1 + index as usize / 4,
            _ => SMALL << ((index - 24) / 8).min(24),
        };
        let is_growing = index < 256 && ramp / 8 < largest;
        // A large case costs as much as thousands of small ones. A slow solver gets through few cases
        // and needs its share of large ones early; a fast one would spend all its time on them.
        let rarity = (index.isqrt() as usize / 2).clamp(8, 256) * (1 + largest.isqrt() / 128);
        match is_growing && index % 8 == 7 {
            true => Self { index, size: ramp.min(largest) },
            false => Self::with_rarity(seed, index, ramp.min(largest), rarity),
        }
    }

    /// Any size up to `largest`, mostly a small one.
    pub fn mixed(seed: u64, index: u64, largest: usize) -> Self {
        Self::with_rarity(seed, index, largest, 8)
    }

    /// One in `rarity` of the sizes is above [`MEDIUM`].
    fn with_rarity(seed: u64, index: u64, largest: usize, rarity: usize) -> Self {
        let mut state = seed ^ scramble(index);
        let mut below = |count: usize| {
            state = scramble(state);
            ((u128::from(state) * count as u128) >> 64) as usize
        };
        let size = if largest > MEDIUM && below(rarity) == 0 {
            // The limit itself, or any number of doublings below it.
            let top = largest >> below(1 + (largest / MEDIUM).ilog2() as usize);
            if below(3) == 0 { largest } else { top - below(top / 2) }
        } else if largest > SMALL && below(8) == 0 {
            let width = largest.min(MEDIUM) - SMALL;
            SMALL + 1 + below(width).min(below(width))
        } else {
            1 + below(largest.min(SMALL)).max(below(largest.min(SMALL)))
        };
        Self { index, size }
    }

    /// Appends the ticket's cases: one, unless the user's own generator makes more.
    pub fn generate<P: Problem>(self, problem: &P, seed: u64, cases: &mut Vec<P::Case>) -> Result<(), Stop> {
        problem.generate_into(&mut Choices::seeded(seed, self.index), self.size, cases)
    }
}

/// SplitMix64's finalizer. Sizes are drawn apart from the case's own choices, and written in its
/// id, so that the schedule can change while ids keep their meaning.
fn scramble(word: u64) -> u64 {
    let word = word.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}

/// The case that a fuzzer's bytes stand for. The first byte or two give its size.
pub fn case_from_bytes<P: Problem>(problem: &P, bytes: &[u8]) -> P::Case {
    let choices = &mut Choices::from_bytes(bytes);
    let largest = problem.max_size();
    let size = match choices.below(256) {
        small @ 0..240 => 1 + small % largest.clamp(1, SMALL),
        _ => largest.max(1) - choices.below(largest),
    };
    problem.generate(choices, size)
}

/// A case of any size up to `largest`, for a caller that has its own random numbers.
pub fn case_from_seed<P: Problem>(problem: &P, seed: u64, index: u64, largest: usize) -> P::Case {
    let ticket = Ticket::mixed(seed, index, largest.min(problem.max_size()).max(1));
    problem.generate(&mut Choices::seeded(seed, index), ticket.size)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn the_schedule_starts_tiny_and_reaches_every_size() {
        for largest in [1, 5, 9, 100] {
            let sizes: Vec<_> = (0..500_000).map(|index| Ticket::scheduled(7, index, largest).size).collect();
            assert!(sizes[..8].iter().all(|&size| size <= 2));
            assert!(sizes[..120].contains(&largest));
            assert_eq!(sizes.into_iter().collect::<BTreeSet<_>>(), (1..=largest).collect());
        }
        assert!((0..300).any(|index| Ticket::scheduled(7, index, 200_000).size == 200_000));
    }
}
