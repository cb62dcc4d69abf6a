//! How long the lists of one case are, and how large its trees.

use std::ops::RangeInclusive;

use crate::space::dice::Dice;

/// Vector registers, words and small buffers end at these lengths.
const BOUNDARIES: [usize; 7] = [8, 16, 16, 32, 32, 64, 64];
/// A cubic reference in a debug build is slow at these lengths, so they are rare.
const FAR_BOUNDARIES: [usize; 4] = [128, 128, 128, 256];
const SHORT: usize = 4;
/// One case in this many takes its lists toward the longest that the generator allows.
const STRETCHED: usize = 256;
/// A bound above this only says that there is none.
const FARTHEST_BOUND: usize = 1 << 20;

pub struct Lengths {
    /// The typical length of a list in this case.
    scale: usize,
    is_stretched: bool,
    /// How many more elements and branches the case may have, which is what ends nested lists.
    room: usize,
    /// The number of lists that are being made, and the length of the outermost.
    open: usize,
    outermost: usize,
    /// One in this many nodes is a leaf, while there is room.
    leaf_odds: usize,
}

impl Lengths {
    pub fn new(dice: &mut Dice) -> Self {
        let near = |dice: &mut Dice, boundaries: &[usize]| dice.pick(boundaries) + dice.below(4) - 1;
        let scale = match dice.below(100) {
            0..25 => dice.below(SHORT + 1),
            25..60 => SHORT + dice.below(9),
            60..80 => near(dice, &BOUNDARIES),
            80..98 => dice.below(101),
            _ => near(dice, &FAR_BOUNDARIES),
        };
        Self {
            scale,
            is_stretched: dice.one_in(STRETCHED),
            room: 4 * scale + 2 * SHORT,
            open: 0,
            outermost: 0,
            leaf_odds: dice.pick(&[2, 3, 8]),
        }
    }

    pub fn begin_list(&mut self, dice: &mut Dice, lengths: &RangeInclusive<usize>) -> usize {
        let (least, most) = (*lengths.start(), *lengths.end().max(lengths.start()));
        let length = match self.open {
            0 => self.outer(dice, most),
            // The longest list uses up the room, so a case has only one such.
            _ if self.is_stretched && self.room > 0 && most <= FARTHEST_BOUND && dice.one_in(2) => {
                self.room = 0;
                stretched(dice, most)
            }
            _ => self.inner(dice).min(self.room),
        };
        // Clamping alone would pile the lengths up at the ends of a narrow range.
        let length = if length < least {
            (least + length).min(most)
        } else if length > most && dice.one_in(2) {
            least + dice.below(most - least + 1)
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

    pub fn is_in_a_list(&self) -> bool {
        self.open > 0
    }

    pub fn end_list(&mut self) {
        self.open -= 1;
    }

    pub fn branches(&mut self, dice: &mut Dice) -> bool {
        const ROOM_OF_A_BRANCH: usize = 4;
        let branches = self.room >= ROOM_OF_A_BRANCH && !dice.one_in(self.leaf_odds);
        self.room -= if branches { ROOM_OF_A_BRANCH } else { 0 };
        branches
    }

    /// Of two lists, one is often short, as a pattern is beside its text, or both are equally long.
    fn outer(&self, dice: &mut Dice, most: usize) -> usize {
        if self.is_stretched && most <= FARTHEST_BOUND {
            return stretched(dice, most);
        }
        match dice.below(8) {
            0..5 => self.scale,
            5 => dice.below(self.scale + 1),
            _ => dice.below(self.scale.min(2 * SHORT) + 1),
        }
    }

    fn inner(&self, dice: &mut Dice) -> usize {
        let share = (4 * self.scale / self.outermost.max(1)).min(self.scale);
        if dice.one_in(8) { self.scale } else { dice.below(share.max(2) + 1) }
    }
}

fn stretched(dice: &mut Dice, most: usize) -> usize {
    let halvings = dice.below(most.max(1).ilog2() as usize + 1);
    most >> dice.pick(&[0, halvings, halvings, halvings])
}
