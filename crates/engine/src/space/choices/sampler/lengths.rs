//! How long the lists of one case are, and how large its trees.

use std::ops::RangeInclusive;

use crate::space::choices::lists::{FARTHEST_BOUND, USUAL_LONGEST};
use crate::space::split_mix::SplitMix;

/// Vector registers, words and small buffers end at these lengths.
const BOUNDARIES: [usize; 7] = [8, 16, 16, 32, 32, 64, 64];
/// A cubic reference in a debug build is slow at these lengths, so they are rare.
const FAR_BOUNDARIES: [usize; 4] = [128, 128, 128, 256];
const SHORT: usize = 4;
/// One case in this many takes its lists toward the longest that the generator allows.
const LONGEST_RARITY: usize = 256;

pub struct Lengths {
    /// The typical length of a list in this case.
    scale: usize,
    aims_at_longest: bool,
    /// How many more elements and branches the case may have, which is what ends nested lists.
    room: usize,
    /// The number of lists that are being made, and the length of the outermost.
    open: usize,
    outermost: usize,
    /// One in this many nodes is a leaf, while there is room.
    leaf_odds: usize,
    /// The elements that the next list gets beyond its own.
    extra: usize,
}

impl Lengths {
    #[inline]
    pub fn new(random: &mut SplitMix, long: Option<usize>) -> Self {
        let near =
            |random: &mut SplitMix, boundaries: &[usize]| random.pick(boundaries) + random.below(4) - 1;
        let scale = match random.below(100) {
            0..25 => random.below(SHORT + 1),
            25..60 => SHORT + random.below(9),
            60..80 => near(random, &BOUNDARIES),
            80..98 => random.below(101),
            _ => near(random, &FAR_BOUNDARIES),
        };
        let scale = long.unwrap_or(scale);
        Self {
            scale,
            aims_at_longest: long.is_none() && random.one_in(LONGEST_RARITY),
            extra: 0,
            room: 4 * scale + 2 * SHORT,
            open: 0,
            outermost: 0,
            leaf_odds: random.pick(&[2, 3, 8]),
        }
    }

    #[inline]
    pub fn begin_list(&mut self, random: &mut SplitMix, lengths: &RangeInclusive<usize>) -> usize {
        let least = *lengths.start();
        let most = *lengths.end().max(lengths.start());
        let length = match self.open {
            0 => self.outer(random, most),
            // The longest list uses up the room, so a case has only one such.
            _ if self.aims_at_longest && self.room > 0 && random.one_in(2) => {
                self.room = 0;
                near_longest(random, most)
            }
            _ => self.inner(random).min(self.room),
        };
        let length = length + std::mem::take(&mut self.extra);
        // Clamping alone would pile the lengths up at the ends of a narrow range.
        let length = if length < least {
            (least + length).min(most)
        } else if length > most && random.one_in(2) {
            least + random.below(most - least + 1)
        } else {
            length.min(most)
        };
        if self.open == 0 {
            self.outermost = length;
        } else {
            self.room = self.room.saturating_sub(length);
        }
        self.open += 1;
        length
    }

    #[cfg(feature = "arbitrary")]
    pub fn lengthen_next_list(&mut self, elements: usize) {
        self.extra = elements;
    }

    /// The number of lists that are being made.
    #[inline(always)]
    pub fn depth(&self) -> usize {
        self.open
    }

    #[inline]
    pub fn end_list(&mut self) {
        self.open -= 1;
    }

    pub fn branches(&mut self, random: &mut SplitMix) -> bool {
        const ROOM_OF_A_BRANCH: usize = 4;
        let branches = self.room >= ROOM_OF_A_BRANCH && !random.one_in(self.leaf_odds);
        self.room -= if branches { ROOM_OF_A_BRANCH } else { 0 };
        branches
    }

    /// Of two lists, one is often short, as a pattern is beside its text, or both are equally long.
    fn outer(&self, random: &mut SplitMix, most: usize) -> usize {
        if self.aims_at_longest {
            return near_longest(random, most);
        }
        match random.below(8) {
            0..5 => self.scale,
            5 => random.below(self.scale + 1),
            _ => random.below(self.scale.min(2 * SHORT) + 1),
        }
    }

    fn inner(&self, random: &mut SplitMix) -> usize {
        let share = (4 * self.scale / self.outermost.max(1)).min(self.scale);
        if random.one_in(8) { self.scale } else { random.below(share.max(2) + 1) }
    }
}

fn near_longest(random: &mut SplitMix, most: usize) -> usize {
    let most = if most > FARTHEST_BOUND { USUAL_LONGEST } else { most };
    let halvings = random.below(most.max(1).ilog2() as usize + 1);
    most >> random.pick(&[0, halvings, halvings, halvings])
}
