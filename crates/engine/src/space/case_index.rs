//! The index of a generated case, and the size that it is asked to have.

use super::Choices;
use super::split_mix::scramble;

/// Sizes up to this are cheap, within any reference's reach, and enough for most bugs.
pub const SMALL: usize = 8;
/// Sizes up to this are still cheap enough to be common.
const MEDIUM: usize = 32;
/// One case in this many is of medium size, and at most one in this many is larger.
const USUAL_RARITY: usize = 8;
/// By this case the sizes have grown to any limit.
pub const GROWING: u64 = 256;
/// Where larger cases will get their share of the time later, the opening has few above this.
const USUAL_IN_OPENING: usize = 256;

/// One call of the generator. Together with a seed, it names the cases that the call makes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct CaseIndex {
    /// The case's number, which is its ChaCha stream.
    pub index: u64,
    /// The size asked for.
    pub size: usize,
    /// Whether the case also draws on the dictionary. Then no id names it.
    pub uses_dictionary: bool,
}

impl CaseIndex {
    pub fn new(index: u64, size: usize) -> Self {
        Self { index, size, uses_dictionary: false }
    }

    /// Case number `index` of a search: tiny at first, growing to `largest` within a few hundred
    /// cases, and from then on a mix of all sizes.
    pub fn scheduled(seed: u64, index: u64, largest: usize) -> Self {
        let most = ceiling_at(index).min(largest);
        if most == 1 || is_at_the_ceiling(index, largest) {
            return Self::new(index, most);
        }
        Self::new(index, Sizes::new(seed, index).size(most, rarity_at(index, largest)))
    }

    /// Like [`scheduled`](Self::scheduled), with only the few large cases by which a reference shows how far it
    /// reaches.
    pub fn opening(seed: u64, index: u64, largest: usize) -> Self {
        let most = if is_at_the_ceiling(index, largest) { largest } else { largest.min(USUAL_IN_OPENING) };
        Self::scheduled(seed, index, most)
    }

    /// Any size up to `largest`, mostly a small one.
    pub fn mixed(seed: u64, index: u64, largest: usize) -> Self {
        Self::new(index, Sizes::new(seed, index).size(largest, USUAL_RARITY))
    }

    /// A size from `least` to `largest`.
    pub fn between(seed: u64, index: u64, least: usize, largest: usize) -> Self {
        Self::new(index, Sizes::new(seed, index).between(least, largest))
    }
}

/// The choices and the size that a fuzzer's bytes stand for. The first byte or two are the size, mostly
/// a small one.
pub fn decode_bytes(bytes: &[u8], largest: usize) -> (Choices<'_>, usize) {
    let mut choices = Choices::from_bytes(bytes);
    let size = match choices.below(256) {
        byte @ 0..240 => 1 + byte % largest.clamp(1, SMALL),
        _ => largest.max(1) - choices.below(largest),
    };
    (choices, size)
}

/// The largest size that case `index` may have: one more every four cases up to [`SMALL`], and then
/// twice as much every eight.
fn ceiling_at(index: u64) -> usize {
    if index < 32 {
        return 1 + index as usize / 4;
    }
    let doublings = 1 + (index - 32) / 8;
    SMALL << doublings.min(24)
}

/// While the ceiling rises, the last case of each eight is right at it.
fn is_at_the_ceiling(index: u64, largest: usize) -> bool {
    index < GROWING && ceiling_at(index) / 8 < largest && index % 8 == 7
}

/// A large case costs as much as thousands of small ones. A slow solver gets through few cases and needs
/// its share of large ones early; a fast one would spend all its time on them.
fn rarity_at(index: u64, largest: usize) -> usize {
    let by_progress = (index.isqrt() as usize / 2).clamp(USUAL_RARITY, 256);
    let by_cost = 1 + largest.isqrt() / 128;
    by_progress * by_cost
}

/// Sizes are drawn apart from the case's own choices, and written in its id, so that the schedule can
/// change while ids keep their meaning.
struct Sizes(u64);

impl Sizes {
    fn new(seed: u64, index: u64) -> Self {
        Self(seed ^ scramble(index))
    }

    /// One in `rarity` of the sizes is above [`MEDIUM`].
    fn size(&mut self, largest: usize, rarity: usize) -> usize {
        if largest > MEDIUM && self.below(rarity) == 0 {
            self.large(largest)
        } else if largest > SMALL && self.below(USUAL_RARITY) == 0 {
            let width = largest.min(MEDIUM) - SMALL;
            let lower_of_two = self.below(width).min(self.below(width));
            SMALL + 1 + lower_of_two
        } else {
            let width = largest.min(SMALL);
            let higher_of_two = self.below(width).max(self.below(width));
            1 + higher_of_two
        }
    }

    /// The limit itself, or any number of halvings below it.
    fn large(&mut self, largest: usize) -> usize {
        let most_halvings = (largest / MEDIUM).ilog2() as usize;
        let top = largest >> self.below(most_halvings + 1);
        if self.below(3) == 0 { largest } else { top - self.below(top / 2) }
    }

    /// Often the limit itself or about a power of two, and otherwise each doubling as likely as any other.
    fn between(&mut self, least: usize, largest: usize) -> usize {
        let top = largest >> self.below((largest / least).ilog2() as usize + 1);
        let size = match self.below(8) {
            0 => largest,
            1 => (1 << top.ilog2()) - 1 + self.below(3),
            _ => top - self.below(top / 2 + 1),
        };
        size.clamp(least, largest)
    }

    fn below(&mut self, count: usize) -> usize {
        self.0 = scramble(self.0);
        ((u128::from(self.0) * count as u128) >> 64) as usize
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn the_schedule_starts_tiny_and_reaches_every_size() {
        for largest in [1, 5, 9, 100] {
            let sizes: Vec<_> =
                (0..500_000).map(|index| CaseIndex::scheduled(7, index, largest).size).collect();
            assert!(sizes[..8].iter().all(|&size| size <= 2));
            assert!(sizes[..120].contains(&largest));
            assert_eq!(sizes.into_iter().collect::<BTreeSet<_>>(), (1..=largest).collect());
        }
        assert!((0..300).any(|index| CaseIndex::scheduled(7, index, 200_000).size == 200_000));
    }
}
